package search

// Every number that steers the search. They are the same for all problems: distances among them are multiples of a
// problem's own spacing or stride.
const (
	// Neighbours. Ruin walks the whole list to find other routes; insertion seldom gains from more than the first few.

	listedNeighbours        = 48
	firstNeighbours         = 7
	triedNeighbours         = 20
	triedWindowedNeighbours = 30
	// The neighbours after the first are tried if they are nearer than this much of the best price and of the spacing.
	reachPerPrice   = 1.0
	reachPerSpacing = 0.3
	// With windows, this many times as many visits are ranked, with waiting and lateness counted at these rates.
	windowedCandidates = 2
	waitAwkwardness    = 0.2
	lateAwkwardness    = 1.0
	// A visit knows this many of the visits at any one address.
	crowdNeighbours = 6

	// Savings build the first plan from this many visits on.

	savingsFrom = 1500
	// A link saves this share of two trips to the depot, less its leg. Counting them in full makes rings around the depot.
	savedTrip = 0.55
	// A visit is offered to this many neighbours, and an end that is left over to this many other ends.
	savingNeighbours = 20
	savingEnds       = 16

	// Ruin.

	// The number of strings is drawn from between these and rounded down. Windows call for shorter ones.
	leastStrings          = 2.0
	mostStrings           = 5.0
	longestString         = 7
	longestWindowedString = 6
	// A split string spares a middle part. A long one takes both ends of a route, which frees room where it is cheap.
	splitChance = 0.5
	meanSpared  = 18.0
	// The seeds advance by this much in each round.
	cursorStep = 1.0

	// The mix of rounds.

	// A probe exchanges two legs, at a tenth of the cost of a rebuild.
	probeChance = 0.62
	// Of that, this much goes to trying a route on a few other vehicles.
	swapChance = 0.03
	swapDraws  = 8
	// A rebuild may reconnect two of its routes, or one with an empty one, or let two vehicles swap routes.
	crossChance         = 0.35
	windowedCrossChance = 0.8
	spareCrossChance    = 0.05
	handOverChance      = 0.3
	// Up to this many visits that their new vehicle cannot take are then put back with the rest.
	mostShed = 4
	// It may start a new route, which never looks cheapest for one visit alone.
	openChance = 0.04
	// About this many rebuilds in each sweep of the visits try every position, and some of those never give up early.
	thoroughVisits = 6.0
	recklessChance = 0.2
	// With windows, it may put visits back by their times.
	windowedOrderChance = 0.4
	// It may empty a route that has a fixed cost, with this many times that cost to spend, falling to none by then.
	dissolveChance = 0.002
	dissolveCredit = 3.0
	dissolveUntil  = 0.5

	// Unassigned visits.

	// A waiting visit is this many times as likely to be the seed as another, up to this share of all rounds.
	waitingSeedBoost  = 50.0
	waitingSeedChance = 0.25
	// A rebuild takes on a few of those that it meets, and sometimes one from anywhere.
	mostAdopted    = 3
	adoptChance    = 0.5
	strangerChance = 0.2
	// Small visits first serves more of them, and great prizes first the right ones.
	smallestFirstChance = 0.2
	prizeFirstChance    = 0.5
	// In the first part of a pass, a visit of the mean prize may bid this many spacings for room, and no toll is so
	// low that a visit of the mean demand pays less than this share of that.
	biddingUntil = 0.4
	visitWorth   = 500.0
	biddingToll  = 0.3
	// While the fleet has the room for more prizes than it has won, the mean demand counts as this many spacings, so
	// that small visits take the place of large ones. The room that this frees is crammed with a few more in each batch.
	loadWorth     = 120.0
	mostCrams     = 8.0
	crammingUntil = 0.6
	// Each limit weighs in a visit's bulk by this power of how tight it is.
	tightnessPower = 8.0
	// Holding takes over from bidding once less than this share of the room is free. A waiting visit then ousts one of
	// its like, near or far, and few rounds trade freely.
	packedShare   = 0.005
	holdingFrom   = 0.08
	farOustChance = 0.4
	tradeChance   = 0.01
	// Full routes can change only by overloading one another, so tolls start at this share of the usual, and at first
	// hardly rise. They rise ever faster, by this step at firmFrom, and drive each overload on until it meets room.
	heldToll       = 0.18
	heldTollStep   = 0.0018
	heldTollGrowth = 9.0
	// A pass with fewer moves than this for each visit takes larger steps.
	heldMoves = 1500.0
	// From here, an overloaded plan takes on no more load.
	sparingFrom = 0.35
	// From the first of these there stays no overload once there is none, and at the second it is taken off by force.
	firmFrom = 0.7
	firmBy   = 0.92
	// For most of a pass, service counts like driving, so that short visits are preferred where time is scarce.
	servicePrice = 1.0
	serviceUntil = 0.8

	// Tolls, in spacings for an overload by the mean demand.

	startingToll = 4.0
	leastToll    = 0.25 // of the starting toll
	tripToll     = 2.0  // more, of the cost of the way there and back for each unit of capacity
	// Tolls move slowly, since one that swings about heats the plan, but up to this much faster under a large overload.
	tollStep     = 0.005
	greatestRise = 8.0
	// They settle where a route is overloaded for this share of the time, which falls to none. Then none may be.
	overloadedShare = 0.13
	settledBy       = 0.8
	strictFrom      = 0.97
	// Where fixed costs differ, the vehicles in use are nearly full, and routes pass from one size to another only by
	// way of much overload.
	mixedOverloadedShare = 0.6
	mixedTripToll        = 0.3

	// Temperature.

	// A pass of ampleMoves for each visit starts at hottest spacings. A longer one starts a little hotter, and one
	// that is far shorter much cooler. Windows rule out most small changes, and so need more heat.
	hottest      = 0.48
	ampleMoves   = 500.0
	briefHeat    = 1.7
	briefPower   = 0.5
	lengthyPower = 0.06
	windowedHeat = 5.0
	// A full fleet, whose routes are cheap to overload, needs less.
	heldWindowedHeat = 2.5
	// It cools to coldest strides, and to nothing in its last part.
	coldest     = 0.06
	quenchShare = 0.1
	// This share of the temperature follows the spacing around the seed, so that town and country cool together.
	localHeat = 0.3
	// A pass gains little from more moves than this for each pair of visits. Every other repeat is a mild one.
	movesPerPair = 60.0
	leastPass    = 50_000.0
	mildHeat     = 0.35

	// Regions.

	// A cycle with more than this many moves for each visit keeps some for regions, the more the longer it is.
	refiningMoves = 3000.0
	refiningPower = 0.33
	leastWhole    = 0.25
	// A full fleet with no more visits to gain turns to regions sooner. It needs larger ones to move its load about in.
	heldRefiningMoves = 800.0
	heldRegionGrowth  = 1.8
	// A region has this many visits, give or take this share, on whole routes. It may open a few more.
	regionVisits      = 80.0
	regionSpread      = 0.4
	leastRegionRoutes = 3
	spareRegionRoutes = 2
	linkingNeighbours = 10
	// It cools in this many moves for each visit, and in at least this many stages, from well below a pass's heat.
	regionMoves     = 350.0
	regionStages    = 40
	leastRegionHeat = 0.2
	mostRegionHeat  = 0.5
	// If there is time to cover the plan more often than this, some regions get more moves, and this power more visits.
	regionSweeps = 40.0
	regionGrowth = 0.25

	// Work.

	// A batch of this much is about a millisecond. A round counts this much beside the nodes that it looks at.
	batchWork = 100_000
	roundWork = 30
	// A thread needs this much of a plan to make good rounds in.
	visitsPerThread = 200
	routesPerThread = 5
	// Routes are divided among threads by where about this many of their visits lie.
	centreSample = 8
)
