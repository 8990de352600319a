package search

var (
	listedNeighbours        = 48
	windowedCandidates      = 2
	crowdNeighbours         = 6
	waitAwkwardness         = 0.2
	lateAwkwardness         = 1.0
	triedNeighbours         = 16
	triedWindowedNeighbours = 24
	meanRemoved             = 10.0
	longestString           = 10
	splitChance             = 0.5
	meanSpared              = 3.0
	mostAdopted             = 3
	adoptChance             = 0.5
	strangerChance          = 0.2
	waitingSeedChance       = 0.3
	waitingSeedBoost        = 50.0
	windowedOrderChance     = 0.3
	smallestFirstChance     = 0.2
	prizeFirstChance        = 0.5
	blinkChance             = 0.01
	openChance              = 0.03
	crossChance             = 0.1
	spareCrossChance        = 0.1
	handOverChance          = 0.3
	probeChance             = 0.3
	thoroughVisits          = 5.0
	recklessChance          = 0.2
	cursorStep              = 0.5
	localHeat               = 0.0
	hottest                 = 2.0
	coldest                 = 0.03
	ampleRounds             = 1000.0
	heatPower               = 0.5
	startingToll            = 4.0
	leastToll               = 0.05
	tollStep                = 0.01
	overloadedShare         = 0.2
	settledBy               = 0.9
	strictFrom              = 0.97
	roundWork               = 30
	visitsPerThread         = 200
	routesPerThread         = 5
)
