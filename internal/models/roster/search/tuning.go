package search

// The annealer. Temperatures are shares of a problem's own scale.
const (
	// hotShare of the usual wish lets most wishes be undone, and coldShare of the finest difference almost none.
	hotShare  = 0.25
	coldShare = 0.1
	// polishShare is the most heat after a dive. More would melt what the dive found.
	polishShare = 0.25
	// mediumHeat multiplies the heat while places are open, so that wishes do not stand in their way.
	mediumHeat = 20.0
	// movesPerCell is how many moves for each person and day it takes to cool from full heat.
	movesPerCell = 1000.0
)

// How a cycle is divided. A round is one plan for each person in a dive.
const (
	// With fewer than looseRounds for everyone, annealing does better where contracts are not tight.
	looseRounds = 30.0
	// A short dive of everyone beats long dives of a few, down to fewestRounds. Past fullRounds, another dive gains
	// more than a longer one.
	fewestRounds = 4.0
	fullRounds   = 150.0
	// Later dives take about partShare of the staff, for partRounds.
	partShare  = 0.4
	partRounds = 60.0
	// wholeShare of them take everyone again, which can leave a deep rut.
	wholeShare = 0.17
	// openingShare of a cycle is annealed first while places are open.
	openingShare = 0.2
	// tradingShare of a dive is spent in the market, and relaxedShare of that before resolve sets in.
	tradingShare = 0.85
	relaxedShare = 0.3
)

// The market.
const (
	// Resolve grows from firstResolve of the finest difference to lastResolve of the stake. Stiffness stays above
	// it, or people would all jump at once.
	firstResolve        = 0.1
	lastResolve         = 0.3
	stiffnessPerResolve = 2.0
	// anchorDrift is how far an anchor follows its price in a sweep. Faster, and prices swing between plans.
	anchorDrift = 0.02
	// tradesPerPlan turns of trading cost a quarter of a plan, and keep the blends close to their best.
	tradesPerPlan = 50
	// A trader keeps mostIdle rows that have no weight, and prices them once in idleSweeps.
	mostIdle   = 12
	idleSweeps = 4
	// The least cost on the medium level is priced at marketSwings, and an open place at up to marketRatio hours.
	marketSwings = 3.0
	marketRatio  = 8.0
	// Where places are open, stiffness starts at rushStakes, so that their prices get to their level in time.
	rushStakes = 2.0
	// hoursAtStake is how many hours someone may fall short by when a blend is settled.
	hoursAtStake = 4.0
)

// The planner.
const (
	// The narrowest beams, for a row among many in the market and for one that goes straight on the board.
	shoppingBeam = 3
	replanBeam   = 4
	// A toll's stride grows and shrinks by these factors, down to leastStride of the finest difference.
	strideGrowth = 1.3
	strideShrink = 0.5
	leastStride  = 0.1
	// The early and late views differ from the central one by the largest of some strides, and shares of a wish
	// and of the toll.
	viewStrides   = 2.0
	viewWishShare = 0.5
	viewTollShare = 0.1
	// In construction an empty shift is firstRowSwings cheaper than a full one.
	firstRowSwings = 1.0
)
