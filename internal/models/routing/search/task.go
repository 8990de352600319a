// Package search improves routes. It is ruin and recreate under simulated annealing, after Christiaens and Vanden
// Berghe's slack induction by string removals (2020), with exchanges of route tails and with capacity as a price
// rather than a wall. It sees only numbers, and reads no clock.
package search

import (
	"satisfactory/internal/models/routing/travel"
	"satisfactory/model"
)

// Task is what is left to decide once the pinned visits are set aside. Times are in seconds, and costs are weighted.
type Task struct {
	Roads      *travel.Map
	LongestLeg int64
	// NeedsRoads forbids a leg that has no road. Otherwise such a leg takes no time.
	NeedsRoads bool
	Vehicles   []Vehicle
	Visits     []Visit
	// TravelCost is the cost of a second of driving, and MoveCost that of a visit on another vehicle than it Had.
	TravelCost, MoveCost int64
	// PinsAlone is the score of the plan that makes only the pinned visits.
	PinsAlone model.Score
}

// Vehicle is a vehicle as its pinned visits leave it.
type Vehicle struct {
	// Pinned leads its row of every plan.
	Pinned []int32
	// Closed says that it takes nothing more.
	Closed bool
	// Start and End are places. End is negative on an open route.
	Start, End int32
	// Due is math.MaxInt64 if it may end at any time.
	Leaves, Due int64
	// Room has one amount for each of a Visit's Demand.
	Room []int64
	// FixedCost is paid if it makes a visit. If it makes none, it drives IdleLeg and pays IdleHard on the hard level.
	FixedCost, IdleLeg, IdleHard int64
}

// Visit is a visit that is free to move.
type Visit struct {
	// Index is its number in a plan.
	Index, Place int32
	// Service starts at Opens or later, and ends by Closes. An open end is the least or the greatest int64.
	Opens, Closes, Service int64
	Demand                 []int64
	// Suits is nil if any vehicle may make it.
	Suits *Fleet
	// Had is its vehicle in the input, or negative.
	Had int32
	// Leaving it unassigned costs Prize on the medium level and DropCost on the soft.
	Prize, DropCost int64
}

// Fleet is a set of vehicles. The zero value is empty.
type Fleet []uint64

// With adds a vehicle, in the manner of append.
func (f Fleet) With(vehicle int32) Fleet {
	if missing := int(vehicle>>6) + 1 - len(f); missing > 0 {
		f = append(f, make(Fleet, missing)...)
	}
	f[vehicle>>6] |= 1 << (vehicle & 63)
	return f
}

// Within is the vehicles that are in both sets.
func (f Fleet) Within(other Fleet) Fleet {
	both := make(Fleet, min(len(f), len(other)))
	for i := range both {
		both[i] = f[i] & other[i]
	}
	return both
}

func (f Fleet) has(vehicle int32) bool {
	return int(vehicle>>6) < len(f) && f[vehicle>>6]>>(vehicle&63)&1 != 0
}
