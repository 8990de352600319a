package search

import (
	"cmp"
	"context"
	"math"
	"slices"

	"satisfactory/model"
)

// instance is a Task laid out for speed. It never changes, and threads share it. Visits are numbered in the order of
// their places, so that neighbours are near in memory too.
type instance struct {
	legs
	task     *Task
	n        int32 // the number of visits
	visits   []visit
	windows  []window
	vehicles []Vehicle // with the atlas's places
	// The tightest limit is a visit's demand and a route's room. Each has that many others, in otherDemands and otherLimits.
	others                    int
	otherDemands, otherLimits []int64
	rooms                     []int64
	neighbourhood

	timed    bool // there is a deadline
	windowed bool // a visit has a window
	choosy   bool // something beside the tightest limit and time tells one vehicle from another for a visit
	skilled  bool // a visit does not suit every vehicle
	mixed    bool // the vehicles' fixed costs differ
	ranked   bool // the prizes differ
	// perCost turns a soft cost into seconds of driving, which is the unit that the search thinks in.
	perCost             float64
	movePrice           int64
	meanLoad, meanPrize float64
}

type visit struct {
	demand          int64
	bulk            float64 // its demands in every limit, in the unit of the tightest
	prize, dropCost int64
	suits           *Fleet
	remoteness      int64 // from a vehicle's start
	place, had      int32
	index           int32
}

func (v *visit) suitedBy(r int32) bool { return v.suits == nil || v.suits.has(r) }

type window struct{ opens, closes, service int64 }

func newInstance(ctx context.Context, task *Task, start model.Start) (*instance, error) {
	l, err := newLegs(ctx, task, start)
	if err != nil {
		return nil, err
	}
	in := &instance{legs: l, task: task, n: int32(len(task.Visits)), vehicles: slices.Clone(task.Vehicles)}
	// When driving is free it still guides the search, but any other cost outweighs it.
	in.perCost = 4 * float64(in.blocked)
	if task.TravelCost > 0 {
		in.perCost = 1 / float64(task.TravelCost)
	}
	in.movePrice = in.price(task.MoveCost)
	limits := limitsOf(task)
	tightest := limits.tightest()
	in.others = max(0, len(task.Vehicles[0].Room)-1)
	split := func(amounts []int64, others *[]int64) int64 {
		if len(amounts) == 0 {
			return 0
		}
		*others = append(append(*others, amounts[:tightest]...), amounts[tightest+1:]...)
		return amounts[tightest]
	}
	var fixedCosts []int64 // a vehicle with pins has paid its own
	for r := range in.vehicles {
		v := &in.vehicles[r]
		v.Start, v.End = in.number(v.Start), in.number(v.End)
		in.rooms = append(in.rooms, split(v.Room, &in.otherLimits))
		in.timed = in.timed || v.Due != math.MaxInt64
		if len(v.Pinned) == 0 {
			fixedCosts = append(fixedCosts, v.FixedCost)
		}
	}
	in.mixed = len(slices.Compact(fixedCosts)) > 1

	order := make([]int32, in.n)
	for i := range order {
		order[i] = int32(i)
	}
	slices.SortFunc(order, func(a, b int32) int {
		return cmp.Or(cmp.Compare(in.number(task.Visits[a].Place), in.number(task.Visits[b].Place)), cmp.Compare(a, b))
	})
	in.visits, in.windows = make([]visit, in.n), make([]window, in.n)
	for c, i := range order {
		v := &task.Visits[i]
		in.visits[c] = visit{
			demand: split(v.Demand, &in.otherDemands), bulk: limits.bulk(v.Demand, tightest),
			prize: v.Prize, dropCost: v.DropCost, suits: v.Suits,
			place: in.number(v.Place), had: v.Had, index: v.Index, remoteness: in.remoteness(in.number(v.Place)),
		}
		in.windows[c] = window{v.Opens, v.Closes, v.Service}
		in.windowed = in.windowed || v.Closes != math.MaxInt64
		in.skilled, in.ranked = in.skilled || v.Suits != nil, in.ranked || v.Prize != task.Visits[0].Prize
		in.meanPrize += float64(v.Prize) / float64(in.n)
		in.meanLoad += float64(in.visits[c].demand) / float64(in.n)
	}
	in.timed, in.choosy = in.timed || in.windowed, in.skilled || in.others > 0 || task.MoveCost > 0
	return in, in.findNeighbours(ctx, start)
}

func (in *instance) number(place int32) int32 {
	if place < 0 {
		return in.nowhere
	}
	return in.atlas.Number[place]
}

// remoteness is the drive from the nearest of a few vehicles, taken from all over the fleet.
func (in *instance) remoteness(place int32) int64 {
	const sample = 7
	least := in.blocked
	for i := range sample {
		least = min(least, in.leg(in.vehicles[i*len(in.vehicles)/sample].Start, place))
	}
	return least
}

// dearest bounds the prices that guide the search, so that a few of them can be added.
const dearest = 1 << 59

// price is a soft cost in seconds of driving.
func (in *instance) price(cost int64) int64 { return bounded(float64(cost) * in.perCost) }

func bounded(price float64) int64 {
	if price > dearest {
		return dearest
	}
	if price < -dearest {
		return -dearest
	}
	return int64(price)
}

// Each route runs from a start node to an end node, which are numbered after the visits.
func (in *instance) start(route int32) int32 { return in.n + 2*route }
func (in *instance) end(route int32) int32   { return in.n + 2*route + 1 }
