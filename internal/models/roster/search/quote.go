package search

import (
	"math"
	"slices"
)

// offer is a way to work a day: the cheapest shift of a slot, with those of later slots where a day may have several.
// A pinned day has one offer, of nothing more.
type offer struct {
	price, tolls float64
	key          uint64
	shifts       []int32
	// first and last are the first and the last of shifts, or none.
	first, last, rule int32
	// lead is what it adds to the first gauge, and draws what it adds to the others.
	lead       int32
	draws      []draw
	kind, exit uint8
}

type draw struct{ gauge, amount, most int32 }

// pick is the cheapest shift of a slot.
type pick struct {
	id    int32
	price float64
}

// quote reads the prices of a menu for a person, and lays out the days. A shift at an infinite price is not on offer.
// curves holds the price of a square minute off a fair share, by group.
func (pl *planner) quote(p *person, m menu, prices func(id int32) float64, hour float64, curves []float64) {
	pl.p, pl.profile, pl.hour = p, p.profile, hour
	for i := range pl.gauges {
		if g := &pl.gauges[i]; g.group >= 0 {
			g.curve = curves[g.group]
		}
	}
	pl.days, pl.offers, pl.draws, pl.offered = pl.days[:0], pl.offers[:0], pl.draws[:0], pl.offered[:0]
	pl.work += 10 * len(m)
	last := min(pl.Last, pl.open.Last+max(pl.offRuns, pl.onRuns)+1)
	for day := pl.open.First - 1; day <= last; day++ {
		charted := &pl.chart.days[day]
		d, from := planDay{day: day, follows: charted.follows, exact: charted.exact && p.reach == 1 && !p.hasTypeRuns}, len(pl.offers)
		count, _ := slices.BinarySearch(m, pl.dayFrom[day+1])
		if p.pinned.has(day) {
			d.pinRun = day + 1 - p.pinned.runStart(day)
			pl.offers = append(pl.offers, offer{rule: p.pinsOn(day, day)[0].rule})
		}
		if p.days[day].room > 0 {
			pl.pickShifts(m[:count], prices)
			pl.offerPicks(day)
		}
		d.offers, m = pl.offers[from:], m[count:]
		pl.days = append(pl.days, d)
	}
	pl.countWeekends()
}

func (pl *planner) pickShifts(m menu, prices func(id int32) float64) {
	pl.picks = pl.picks[:0]
	for _, id := range m {
		wish := pl.wish(pl.p, id)
		if wish == barred {
			continue
		}
		switch price, last := prices(id)+float64(wish), len(pl.picks)-1; {
		case math.IsInf(price, 1):
		case last < 0 || pl.slotOf[pl.picks[last].id] != pl.slotOf[id]:
			pl.picks = append(pl.picks, pick{id, price})
		case price < pl.picks[last].price:
			pl.picks[last] = pick{id, price}
		}
	}
}

// offerPicks offers each pick alone and then, while the day has room, with the cheapest later one that fits.
func (pl *planner) offerPicks(day int) {
	for i := range pl.picks {
		from, price := len(pl.offered), 0.0
		for next := i; next >= 0; {
			pl.offered, price = append(pl.offered, pl.picks[next].id), price+pl.picks[next].price
			shifts := pl.offered[from:]
			if pl.addOffer(day, shifts, price); len(shifts) >= int(pl.p.days[day].room) {
				break
			}
			next = pl.cheapestAfter(next, shifts)
		}
	}
}

func (pl *planner) cheapestAfter(i int, shifts []int32) int {
	const lookAhead = 32
	best := -1
	for j := i + 1; j < min(len(pl.picks), i+lookAhead); j++ {
		clashes := func(id int32) bool { return pl.p.clash(&pl.shifts[id], &pl.shifts[pl.picks[j].id]) }
		if (best < 0 || pl.picks[j].price < pl.picks[best].price) && !slices.ContainsFunc(shifts, clashes) {
			best = j
		}
		pl.work += 8
	}
	return best
}

func (pl *planner) addOffer(day int, shifts []int32, price float64) {
	o, from := offer{price: price, shifts: shifts, first: shifts[0], last: shifts[len(shifts)-1]}, len(pl.draws)
	o.rule, o.kind = pl.shifts[o.last].rule, pl.chart.kinds[pl.slotOf[o.first]]
	o.exit = pl.chart.days[day].exits[o.kind]
	for i := range pl.gauges {
		g, amount := &pl.gauges[i], int32(0)
		for _, id := range shifts {
			amount += g.amount(&pl.shifts[id])
		}
		if i == 0 {
			o.lead = amount
		} else if amount > 0 {
			pl.draws = append(pl.draws, draw{int32(i), amount, int32(g.tanks[g.periodOf[day]].most)})
		}
	}
	o.draws = pl.draws[from:]
	pl.offers = append(pl.offers, o)
	pl.work += 30 + 6*len(pl.gauges)
}

// countWeekends marks the days that use up a weekend. One that has a pin is counted already.
func (pl *planner) countWeekends() {
	total := 0
	for i := range pl.days[1:] {
		d := &pl.days[i+1]
		weekday := d.day % 7
		other := d.day + 11 - 2*weekday
		if weekday >= 5 && d.pinRun == 0 && (other < pl.First || !pl.p.pinned.has(other)) {
			d.weekend = [2]int{1, 1}
			if weekday == 6 && i > 0 {
				d.weekend[1] = 0
			}
			total += d.weekend[1]
		}
	}
	allowed, past := int(min(pl.p.blankWeekends, int64(total))), 0
	for i := range pl.days {
		d := &pl.days[i]
		if allowed == total {
			d.weekend = [2]int{}
			continue
		}
		past += d.weekend[1]
		// After a Saturday off, its Sunday is still to come.
		d.most = min(allowed, total-past+d.weekend[1])
		d.fewest = min(d.most, max(0, allowed-past))
	}
}
