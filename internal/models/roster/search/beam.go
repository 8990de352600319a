package search

import (
	"math"
	"slices"
)

// label is a partial row.
type label struct {
	// cost is what it costs so far. tolls is what it has paid in the open periods of all gauges but the first, less what
	// those gauges earn from here on.
	cost, tolls float64
	// key is a hash of the gauges that matter.
	key uint64
	state
	parent int32
	// offer is what it takes on the day, or -1, and last is its latest shift.
	offer, last int32
	// It ends with ruleRun days of the type rule.
	rule, ruleRun int32
}

// sprout is a label that may make the beam: a parent, and an offer or -1 for a day off.
type sprout struct {
	bound         float64
	key           uint64
	parent, offer int32
	state
}

// beam is the forward pass's memory.
type beam struct {
	// labels holds those of all days. The latest day's start at from, and used holds their gauges, label by label.
	labels     []label
	from       int
	used, next []int32
	sprouts    []sprout
	bounds     []float64
	// seen finds a sprout by its key. An entry counts if its stamp is the day's.
	seen   [1 << seenBits]struct{ stamp, sprout int32 }
	stamp  int32
	winner int
}

const (
	seenBits = 11
	// widestBeam is where a wider beam stops finding better rows.
	widestBeam = 48
)

// advance runs a beam of so many labels through the days, and gives the least cost under ceiling that it finds.
func (pl *planner) advance(width int, ceiling float64) (float64, bool) {
	root := label{state: pl.start(), parent: -1}
	if eve := &pl.days[0]; eve.pinRun > 0 {
		for root.rule = eve.offers[0].rule; pl.p.hasPinned(eve.day-int(root.ruleRun), root.rule); {
			root.ruleRun++
		}
	}
	first, last := pl.days[1].day, pl.days[len(pl.days)-1].day
	for i := range pl.gauges {
		g := &pl.gauges[i]
		for period := range g.tanks {
			if k := &g.tanks[period]; int32(period) < g.periodOf[first] || int32(period) > g.periodOf[last] {
				root.cost += g.cost(k, 0, pl.hour)
			} else if i > 0 {
				_, earnings := g.aim(k, k.toll, pl.hour)
				root.tolls -= earnings
			}
		}
	}
	pl.labels, pl.from = append(pl.labels[:0], root), 0
	pl.used = append(pl.used[:0], make([]int32, len(pl.gauges))...)
	for i := 1; i < len(pl.days) && pl.from < len(pl.labels); i++ {
		pl.sprouts = pl.sprouts[:0]
		pl.stamp++
		cut := ceiling
		for parent := pl.from; parent < len(pl.labels); parent++ {
			pl.branch(i, parent, cut)
			if len(pl.sprouts) > 3*width {
				cut = pl.thin(width)
			}
		}
		pl.thin(width)
		pl.grow(i)
	}
	pl.winner = -1
	for i := pl.from; i < len(pl.labels); i++ {
		if pl.labels[i].cost < ceiling {
			pl.winner, ceiling = i, pl.labels[i].cost
		}
	}
	return ceiling, pl.winner >= 0
}

// bound is the least that a row can cost beyond its cost and tolls, with so much in its first gauge.
func (d *planDay) bound(o *outlook, lead int32) float64 {
	used := float64(lead)
	return max(o[0]+d.tolls[0]*used-d.earnings[0], o[1]+d.tolls[1]*used-d.earnings[1],
		o[2]+d.tolls[2]*used-d.earnings[2], o[3]+d.tolls[3]*used-d.earnings[3])
}

// branch sprouts each way for a label to spend the ith day that may come in under cut.
func (pl *planner) branch(i, parent int, cut float64) {
	d, l := &pl.days[i], &pl.labels[parent]
	used, base := pl.used[(parent-pl.from)*len(pl.gauges):], l.cost+l.tolls
	if off, ok := pl.rest(d, l.state); ok {
		if bound := base + d.bound(pl.ahead(d, off), used[0]); bound < cut {
			key := l.key
			if l.last != none && d.day-int(pl.shifts[l.last].day) < pl.p.reach {
				key += uint64(pl.shifts[l.last].End) * 0x9e3779b97f4a7c15
			}
			pl.plant(sprout{bound: bound, key: key, parent: int32(parent), offer: -1, state: off})
		}
	}
	pl.work += 25
	on, ok := pl.toil(d, l.state)
	if !ok {
		return
	}
	lead := &pl.gauges[0]
	room := int32(lead.tanks[lead.periodOf[d.day]].most) - used[0]
	width := d.most - d.fewest + 1
	outlooks, stride := d.outlook[(pl.offRuns+int(on.run)-1)*width+max(0, int(on.weekends)-d.fewest):], pl.onRuns*width
	pl.work += 7 * len(d.offers)
	for j := range d.offers {
		o := &d.offers[j]
		if !pl.mayFollow(i, l.state, o) || o.lead > room {
			continue
		}
		bound := base + o.price + o.tolls + d.bound(&outlooks[int(o.exit)*stride], used[0]+o.lead)
		if bound >= cut || !o.fits(used) || !pl.days[i-1].exact && !pl.suits(d, l, o) {
			continue
		}
		key := l.key + o.key
		if on.exit = o.exit; !d.exact {
			key += uint64(j+1)*0x9e3779b97f4a7c15 + uint64(pl.ruleRun(l, o))<<50
		}
		pl.plant(sprout{bound: bound, key: key, parent: int32(parent), offer: int32(j), state: on})
	}
}

func (o *offer) fits(used []int32) bool {
	for _, draw := range o.draws {
		if used[draw.gauge]+draw.amount > draw.most {
			return false
		}
	}
	return true
}

// suits checks what the chart does not: long rests, coarse kinds and runs of one type.
func (pl *planner) suits(d *planDay, l *label, o *offer) bool {
	if run := int(pl.ruleRun(l, o)); run > pl.p.types[o.rule].maxRun && run > d.pinRun {
		return false
	}
	return l.last == none || o.first == none || !pl.p.clash(&pl.shifts[l.last], &pl.shifts[o.first])
}

// ruleRun is how many days of its type an offer would make in a row, where that is limited.
func (pl *planner) ruleRun(l *label, o *offer) int32 {
	if l.on == 1 && l.rule == o.rule && pl.p.types[o.rule].maxRun < pl.Days {
		return l.ruleRun + 1
	}
	return 1
}

// plant adds a sprout, unless a better one has the same future.
func (pl *planner) plant(s sprout) {
	s.key += (uint64(s.run) | uint64(s.weekends)<<16 | uint64(s.on)<<32 | uint64(s.exit)<<40) * 0xd6e8feb86659fd93
	entry := &pl.seen[s.key*0x9e3779b97f4a7c15>>(64-seenBits)]
	pl.work += 15
	if entry.stamp == pl.stamp && pl.sprouts[entry.sprout].key == s.key {
		if twin := &pl.sprouts[entry.sprout]; s.bound < twin.bound {
			*twin = s
		}
		return
	}
	entry.stamp, entry.sprout = pl.stamp, int32(len(pl.sprouts))
	pl.sprouts = append(pl.sprouts, s)
}

// thin keeps the best sprouts, and gives the bound that another must beat.
func (pl *planner) thin(width int) float64 {
	if len(pl.sprouts) <= width {
		return math.Inf(1)
	}
	pl.bounds = pl.bounds[:0]
	for i := range pl.sprouts {
		pl.bounds = append(pl.bounds, pl.sprouts[i].bound)
	}
	cut, ties, kept := nth(pl.bounds, width-1), 0, 0
	for _, bound := range pl.bounds[:width] {
		if bound == cut {
			ties++
		}
	}
	pl.stamp++
	for _, s := range pl.sprouts {
		if s.bound == cut {
			ties--
		}
		if s.bound < cut || s.bound == cut && ties >= 0 {
			entry := &pl.seen[s.key*0x9e3779b97f4a7c15>>(64-seenBits)]
			entry.stamp, entry.sprout, pl.sprouts[kept] = pl.stamp, int32(kept), s
			kept++
		}
	}
	pl.work += 20 * len(pl.sprouts)
	pl.sprouts = pl.sprouts[:kept]
	return cut
}

// nth reorders values so that none before the nth is larger and none after it smaller, and gives it.
func nth(values []float64, n int) float64 {
	for low, high := 0, len(values)-1; low < high; {
		pivot, i, j := values[n], low, high
		for i <= j {
			for values[i] < pivot {
				i++
			}
			for values[j] > pivot {
				j--
			}
			if i <= j {
				values[i], values[j] = values[j], values[i]
				i, j = i+1, j-1
			}
		}
		if j < n {
			low = i
		}
		if n < i {
			high = j
		}
	}
	return values[n]
}

// grow turns the sprouts into the labels of the ith day, and settles the periods that end with it.
func (pl *planner) grow(i int) {
	d, count, from := &pl.days[i], len(pl.gauges), len(pl.labels)
	pl.next = slices.Grow(pl.next[:0], len(pl.sprouts)*count)[:len(pl.sprouts)*count]
	for j, s := range pl.sprouts {
		parent, used := &pl.labels[s.parent], pl.next[j*count:][:count]
		copy(used, pl.used[(int(s.parent)-pl.from)*count:])
		l := label{cost: parent.cost, tolls: parent.tolls, key: parent.key, state: s.state, parent: s.parent, offer: s.offer, last: parent.last}
		if s.offer >= 0 {
			o := &d.offers[s.offer]
			l.cost, l.tolls, l.key = l.cost+o.price, l.tolls+o.tolls, l.key+o.key
			l.last, l.rule, l.ruleRun = max(l.last, o.last), o.rule, pl.ruleRun(parent, o)
			used[0] += o.lead
			for _, draw := range o.draws {
				used[draw.gauge] += draw.amount
			}
		}
		pl.labels = append(pl.labels, l)
	}
	pl.from, pl.used, pl.next = from, pl.next, pl.used
	pl.work += 25 * len(pl.sprouts)
	for j := range pl.gauges {
		if pl.closes(&pl.gauges[j], i) {
			pl.settleGauge(j, d.day)
		}
	}
}

func (pl *planner) settleGauge(j, day int) {
	g := &pl.gauges[j]
	k := &g.tanks[g.periodOf[day]]
	_, earnings := g.aim(k, k.toll, pl.hour)
	for i := range pl.labels[pl.from:] {
		l, used := &pl.labels[pl.from+i], &pl.used[i*len(pl.gauges)+j]
		if l.cost += g.cost(k, int64(*used), pl.hour); j > 0 {
			l.tolls += earnings - k.toll*float64(*used)
		}
		if j == 0 || g.matters(k) {
			l.key -= uint64(*used) * gaugeKey(j)
		}
		*used = 0
	}
}

// trace writes the winner's shifts into some cells.
func (pl *planner) trace(cells []int32) {
	l := &pl.labels[pl.winner]
	for i := len(pl.days) - 1; i > 0; i, l = i-1, &pl.labels[l.parent] {
		if d := &pl.days[i]; l.offer >= 0 {
			copy(cells[d.day*pl.lanes:], d.offers[l.offer].shifts)
		}
	}
}
