package search

import (
	"math"
	"slices"
	"sync/atomic"

	"satisfactory/model"
)

// gather starts the market for some people, with everyone else's rows as they are. A bold market plays for the
// medium level, if that has a cost, and is coarser about the soft.
func (m *market) gather(c *crew, people []*person, bold bool) {
	m.traders, m.menu, m.curves = m.traders[:0], c.compose(m.menu, people), c.curves(m.curves)
	for _, p := range people {
		m.traders = append(m.traders, &m.everyone[p.number])
	}
	m.stake = max(m.head, m.usual)
	switch {
	case !bold:
	case slices.ContainsFunc(m.menu, m.fillable):
		m.stake = m.place
	case slices.ContainsFunc(people, func(p *person) bool { return p.short > 0 }):
		m.stake = m.hour * hoursAtStake
	}
	m.pace(0)
	for _, id := range m.menu {
		m.stalls[id].heads = float64(m.covers[id].heads)
		m.reprice(id)
	}
}

// fillable reports whether a shift has an open place that a higher price might fill.
func (m *market) fillable(id int32) bool {
	s := &m.stalls[id]
	return float64(m.covers[id].heads) < s.least && s.anchor > 0.99*s.open && s.open < 0
}

// pace sets the market's rates for a point in its trading, from 0 to 1.
func (m *market) pace(progress float64) {
	m.resolve = 0
	if progress > relaxedShare {
		first, last := firstResolve*m.fine, lastResolve*m.stake
		m.resolve = first * math.Pow(last/first, (progress-relaxedShare)/(1-relaxedShare))
	}
	supple := math.Sqrt(m.fine * m.head)
	m.stiffness = max(supple, stiffnessPerResolve*m.resolve)
	m.drift = anchorDrift * supple / m.stiffness
	if rush := rushStakes * m.stake; progress < relaxedShare && m.stake > max(m.head, m.usual) {
		m.stiffness = rush * math.Pow(supple/rush, progress/relaxedShare)
	}
}

// trade has the next few traders shop, while the others trade.
func (s *Search) trade(pace model.Pace) {
	const calmEnough = 3
	d := s.diver
	if d.next == 0 && !slices.ContainsFunc(d.traders, func(t *trader) bool { return t.p.profile != nil }) {
		d.unplannable, d.to = true, pace.Progress
	}
	if pace.Progress >= d.to || d.calm >= calmEnough && d.resolved() {
		d.phase, d.next = adopting, 0
		return
	}
	d.pace((pace.Progress - d.from) / (d.to - d.from))
	count := 1
	if len(s.crews) > 1 {
		// Those who shop at once see the same prices, so with many of them too many go for the same shifts.
		const sharesAtOnce = 16
		count = max(1, min(len(d.traders)/sharesAtOnce, len(s.crews)*(2+int(stepWork/d.planWork))))
	}
	shoppers := d.traders[d.next:min(len(d.traders), d.next+count)]
	s.shopAndTrade(shoppers, pace)
	work := s.collectWork()
	d.work = work
	d.planWork += (float64(work)/float64(len(shoppers)) - d.planWork) * min(0.2, float64(len(shoppers))/50)
	if d.next += len(shoppers); d.next == len(d.traders) {
		if d.next, d.calm = 0, d.calm+1; d.stirred {
			d.stirred, d.calm = false, 0
		}
	}
}

func (s *Search) shopAndTrade(shoppers []*trader, pace model.Pace) {
	d := s.diver
	if len(shoppers) == 1 {
		if shoppers[0].p.profile != nil {
			d.shop(s.whole, shoppers[0], d.prices, d.sweeps)
		}
		d.shiftWeight(shoppers[0])
		d.trade(tradesPerPlan)
		return
	}
	if d.quoted == nil {
		d.quoted = make([]float64, len(d.prices))
	}
	for _, id := range d.menu {
		d.quoted[id] = d.prices[id]
	}
	for _, t := range shoppers {
		t.shopping = true
	}
	var taken atomic.Int64
	sweep := d.sweeps
	pace.Together(func(thread int) {
		if thread == 0 {
			d.trade(tradesPerPlan * len(shoppers))
		}
		for i := int(taken.Add(1)) - 1; i < len(shoppers); i = int(taken.Add(1)) - 1 {
			if shoppers[i].p.profile != nil {
				d.shop(s.crews[thread], shoppers[i], d.quoted, sweep)
			}
		}
	})
	for _, t := range shoppers {
		t.shopping = false
		d.shiftWeight(t)
	}
}

// resolved reports whether everyone holds one row.
func (m *market) resolved() bool {
	return !slices.ContainsFunc(m.traders, func(t *trader) bool { return t.heaviest().weight < 0.99 })
}
