package search

import (
	"math"
	"math/bits"
	"slices"

	"satisfactory/internal/wyrand"
)

// outlook is the least that the rest of a row can cost, in four views that differ in the toll on the first gauge.
// Each gives a lower bound, and which is highest depends on how full the gauge is: together they see whether a
// partial row is ahead of its hours, behind them, or past catching up.
type outlook [4]float64

const (
	central = iota
	early
	late
	desperate
)

var hopeless = outlook{math.Inf(1), math.Inf(1), math.Inf(1), math.Inf(1)}

// state is where a partial row stands after a day.
type state struct {
	// run is the length of the run of days that it ends with. on is 1 if those are worked.
	run, weekends int16
	on, exit      uint8
}

// start is the state on the eve of the first open day.
func (pl *planner) start() state {
	eve := &pl.days[0]
	if eve.pinRun > 0 {
		return state{on: 1, run: int16(min(eve.pinRun, pl.onRuns)), weekends: int16(eve.most)}
	}
	return state{run: int16(pl.offRuns), weekends: int16(eve.most)}
}

// mayEnd reports whether a run may be over when a day begins.
func (pl *planner) mayEnd(d *planDay, on uint8, run int) bool {
	return run >= pl.p.minRun[on&1] || !pl.mayNotBeShort(pl.p, d.day-run, d.day)
}

// rest is the state after a day off, and toil that after a day's work, but for its exit.
func (pl *planner) rest(d *planDay, at state) (state, bool) {
	next := state{run: 1, weekends: min(at.weekends, int16(d.most))}
	if at.on == 0 {
		next.run = min(at.run+1, int16(pl.offRuns))
	}
	return next, d.pinRun == 0 && (at.on == 0 || pl.mayEnd(d, 1, int(at.run)))
}

func (pl *planner) toil(d *planDay, at state) (state, bool) {
	next := state{on: 1, run: 1, weekends: min(at.weekends-int16(d.weekend[at.on&1]), int16(d.most))}
	if at.on == 1 {
		next.run = at.run + 1
	} else if !pl.mayEnd(d, 0, int(at.run)) {
		return next, false
	}
	ok := next.weekends >= 0 && (!pl.capped || int(next.run) <= pl.p.maxRun || d.pinRun > pl.p.maxRun)
	next.run = min(next.run, int16(pl.onRuns))
	return next, ok
}

// mayFollow reports whether the chart lets an offer of the ith day come after a state.
func (pl *planner) mayFollow(i int, at state, o *offer) bool {
	return pl.days[i-1].follows[at.exit]>>(o.kind&31)&1 != 0 || o.first == none
}

// outlooks gives a state's outlooks after a day, from the fewest weekends left to the most.
func (pl *planner) outlooks(d *planDay, at state) []outlook {
	width, index := d.most-d.fewest+1, int(at.run)-1+int(at.on)*(pl.offRuns+int(at.exit)*pl.onRuns)
	return d.outlook[index*width:][:width]
}

func (pl *planner) ahead(d *planDay, at state) *outlook {
	return &pl.outlooks(d, at)[max(0, int(at.weekends)-d.fewest)]
}

// lookAhead fills in the outlooks, from the last day back.
func (pl *planner) lookAhead() {
	size := func(d *planDay) int { return (pl.offRuns + len(d.follows)*pl.onRuns) * (d.most - d.fewest + 1) }
	total := 0
	for i := range pl.days {
		total += size(&pl.days[i])
	}
	pl.outlook = slices.Grow(pl.outlook[:0], total)[:total]
	for i, from := 0, 0; i < len(pl.days); i++ {
		d := &pl.days[i]
		d.outlook = pl.outlook[from : from+size(d)]
		from += len(d.outlook)
		pl.levy(i)
	}
	clear(pl.days[len(pl.days)-1].outlook)
	for i := len(pl.days) - 1; i > 0; i-- {
		pl.stepBack(i)
		if i == 1 || pl.closes(&pl.gauges[0], i-1) {
			// A new period starts empty, so the best view of it serves for all.
			earnings := &pl.days[i].earnings
			for j, o := range pl.days[i-1].outlook {
				best := max(o[0]-earnings[0], o[1]-earnings[1], o[2]-earnings[2], o[3]-earnings[3])
				pl.days[i-1].outlook[j] = outlook{best, best, best, best}
			}
		}
	}
}

// levy sets the tolls of the ith day and its offers.
func (pl *planner) levy(i int) {
	d, lead := &pl.days[i], &pl.gauges[0]
	if i > 1 && !pl.closes(lead, i-1) {
		d.tolls, d.earnings = pl.days[i-1].tolls, pl.days[i-1].earnings
	} else {
		k := &lead.tanks[lead.periodOf[d.day]]
		spread := max(viewStrides*k.stride, (viewWishShare*pl.usual+viewTollShare*math.Abs(k.toll)*lead.unit)/lead.unit, 2*lead.curve*lead.unit)
		d.tolls = outlook{central: k.toll, early: k.toll + spread, late: k.toll - spread, desperate: k.toll - 4*spread}
		if k.owed > 0 {
			d.tolls[desperate] = -pl.hour / 60
		}
		for view, toll := range d.tolls {
			_, d.earnings[view] = lead.aim(k, toll, pl.hour)
		}
	}
	for j := range d.offers {
		o := &d.offers[j]
		o.tolls, o.key = 0, uint64(o.lead)*gaugeKey(0)
		for _, draw := range o.draws {
			g := &pl.gauges[draw.gauge]
			if k := &g.tanks[g.periodOf[d.day]]; g.matters(k) {
				o.tolls += k.toll * float64(draw.amount)
				o.key += uint64(draw.amount) * gaugeKey(int(draw.gauge))
			}
		}
	}
}

// matters reports whether partial rows that differ only in this tank are both worth keeping.
func (g *gauge) matters(k *tank) bool { return k.toll != 0 || k.owed > 0 || g.curve > 0 }

func gaugeKey(gauge int) uint64 {
	r := wyrand.Source(gauge)
	return r.Next() | 1
}

// stepBack works out the outlooks of the day before the ith.
func (pl *planner) stepBack(i int) {
	d, eve := &pl.days[i], &pl.days[i-1]
	var costs [mostKinds]outlook
	var exits [mostKinds]uint8
	offered := uint32(0)
	for j := range d.offers {
		o := &d.offers[j]
		if offered>>o.kind&1 == 0 {
			offered, costs[o.kind], exits[o.kind] = offered|1<<o.kind, hopeless, o.exit
		}
		for view, toll := range d.tolls {
			costs[o.kind][view] = min(costs[o.kind][view], o.price+o.tolls+toll*float64(o.lead))
		}
	}
	used := uint32(1) // the exits that a row can leave the eve by
	for j := range eve.offers {
		used |= 1 << eve.offers[j].exit
	}
	for on, runs := range [2]int{pl.offRuns, pl.onRuns} {
		for run := 1; run <= runs; run++ {
			at := state{on: uint8(on), run: int16(run), weekends: math.MaxInt16}
			off, mayRest := pl.rest(d, at)
			next, mayToil := pl.toil(d, at)
			for exit, kinds := range eve.follows[:1+on*(len(eve.follows)-1)] {
				if used>>exit&1 == 0 {
					continue
				}
				at.exit = uint8(exit)
				outlooks := pl.outlooks(eve, at)
				for j := range outlooks {
					if outlooks[j] = hopeless; mayRest {
						off.weekends = int16(min(eve.fewest+j, d.most))
						outlooks[j] = *pl.ahead(d, off)
					}
				}
				if d.pinRun > 0 {
					kinds = anyKind
				}
				for kinds &= offered; mayToil && kinds != 0; kinds &= kinds - 1 {
					kind := bits.TrailingZeros32(kinds)
					next.exit = exits[kind]
					lower(outlooks, pl.outlooks(d, next), &costs[kind], eve.fewest-d.weekend[on], d.fewest)
					pl.work += 6 + 4*len(outlooks)
				}
				pl.work += 10
			}
		}
	}
}

// lower brings outlooks down to a cost plus the next day's outlooks. The first of them would leave so many weekends,
// and the first of the next day's stands for fewest.
func lower(outlooks, next []outlook, cost *outlook, left, fewest int) {
	for j := max(0, -left); j < len(outlooks); j++ {
		o, n := &outlooks[j], &next[min(max(0, left+j-fewest), len(next)-1)]
		o[0], o[1] = min(o[0], cost[0]+n[0]), min(o[1], cost[1]+n[1])
		o[2], o[3] = min(o[2], cost[2]+n[2]), min(o[3], cost[3]+n[3])
	}
}
