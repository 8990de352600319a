package search

import (
	"math"
	"slices"
)

// planner finds a cheap legal row for one person, given a price for each shift.
//
// A first pass goes backward through the days and finds the least that the rest of a row can cost, with runs, rests
// and weekends kept exactly and tolls in place of the gauges. A second goes forward with a beam of partial rows that
// keep every rule, and ranks them by that outlook.
type planner struct {
	*tables
	*atlas
	p *person
	*profile
	// hour is the price of an hour short of the contract.
	hour float64
	// days has an entry for the eve of the first open day, and for each day to plan.
	days    []planDay
	offers  []offer
	draws   []draw
	offered []int32
	picks   []pick
	outlook []outlook
	beam
	// latest holds the last profile made for each contract.
	latest map[*terms]*profile
	// work counts what planning has cost, in units of about a nanosecond.
	work int
}

// profile is what the planner knows of a person.
type profile struct {
	chart  *chart
	gauges []gauge
	// offRuns and onRuns are how many lengths of run are told apart. Longer ones count as that long, or are too long.
	offRuns, onRuns int
	capped          bool
}

// planDay is a day of the row being planned.
type planDay struct {
	day    int
	offers []offer
	// follows is the chart's, and exact says that it and the runs are all that limits tomorrow's choice.
	follows []uint32
	exact   bool
	// pinRun is how many days in a row are pinned, up to this one.
	pinRun int
	// weekend is 1 if working the day uses up a weekend, by whether the day before was off or on.
	weekend [2]int
	// From fewest to most weekends can be left after this day and make a difference.
	fewest, most int
	// outlook is indexed by state, and then by weekends left.
	outlook []outlook
	// tolls are those of the first gauge in each view, and earnings what the gauge earns by them.
	tolls, earnings outlook
}

// mostOutlook bounds a person's table, so that planning a row takes a few milliseconds at worst.
const mostOutlook = 400_000

// newProfile gives nil for someone whose table would be too large.
func (pl *planner) newProfile(p *person) *profile {
	f := &profile{offRuns: max(1, p.minRun[0]), onRuns: max(1, p.minRun[1]), capped: p.maxRun < pl.Days}
	if f.capped {
		f.onRuns = max(1, p.maxRun)
	}
	weekends := 1
	if all := int64(pl.open.Count()/7 + 2); p.blankWeekends < all {
		weekends += int(min(p.blankWeekends, all-p.blankWeekends))
	}
	const usualExits = 3
	if pl.open.Count()*weekends*(f.offRuns+usualExits*f.onRuns) > mostOutlook || len(pl.slots)*pl.lanes > mostOutlook/8 {
		return nil
	}
	// A day of several shifts begins like one kind and ends like another, which a chart cannot say.
	charted := p.terms
	if pl.lanes > 1 && p.perDay > 1 {
		charted = nil
	}
	chart, work := pl.chartOf(pl.tables, charted)
	f.chart, f.gauges = chart, pl.gaugesOf(p)
	pl.work += 8 * work
	// Colleagues on one contract come to much the same tolls, so a newcomer starts from the last one's.
	if peer := pl.latest[p.terms]; peer != nil && len(peer.gauges) == len(f.gauges) {
		for i, g := range peer.gauges {
			for j, k := range g.tanks[:min(len(g.tanks), len(f.gauges[i].tanks))] {
				own := &f.gauges[i].tanks[j]
				own.toll, own.stride = k.toll, min(own.stride, k.stride*2)
			}
		}
	}
	pl.latest[p.terms] = f
	return f
}

// plan writes a row that costs less than ceiling into cells, and gives its cost. It also moves the tolls a step.
func (pl *planner) plan(width int, ceiling float64, cells []int32) (float64, bool) {
	pl.lookAhead()
	cost, found := pl.advance(width, ceiling)
	if found {
		clear(cells)
		pl.trace(cells)
	}
	pl.adjustTolls()
	return cost, found
}

// adjustTolls follows the row that is cheapest by the tolls alone, and moves each toll towards what would have kept it
// within its gauge.
func (pl *planner) adjustTolls() {
	used := slices.Grow(pl.used[:0], len(pl.gauges))[:len(pl.gauges)]
	clear(used)
	at := pl.start()
	for i := 1; i < len(pl.days); i++ {
		d, next, least := &pl.days[i], at, math.Inf(1)
		var taken *offer
		if off, ok := pl.rest(d, at); ok {
			next, least = off, pl.ahead(d, off)[central]
		}
		if on, ok := pl.toil(d, at); ok {
			for j := range d.offers {
				o := &d.offers[j]
				on.exit = o.exit
				if cost := o.price + o.tolls + d.tolls[central]*float64(o.lead) + pl.ahead(d, on)[central]; cost < least && pl.mayFollow(i, at, o) {
					next, least, taken = on, cost, o
				}
			}
		}
		if at = next; taken != nil {
			used[0] += taken.lead
			for _, draw := range taken.draws {
				used[draw.gauge] += draw.amount
			}
		}
		for j := range pl.gauges {
			if g := &pl.gauges[j]; pl.closes(g, i) {
				g.adjust(&g.tanks[g.periodOf[d.day]], int64(used[j]), pl.hour, &pl.scale)
				used[j] = 0
			}
		}
	}
	pl.used = used
	pl.work += 8 * len(pl.offers)
}

// closes reports whether the ith day is the last that is planned of one of a gauge's periods.
func (pl *planner) closes(g *gauge, i int) bool {
	day := pl.days[i].day
	return i == len(pl.days)-1 || g.periodOf[day] != g.periodOf[day+1]
}
