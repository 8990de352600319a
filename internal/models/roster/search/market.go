package search

import (
	"math"

	"satisfactory/internal/models/roster/rota"
)

// market solves the roster's linear relaxation by column generation. Each person holds a blend of legal rows, and
// each shift has a price that rises with its head count: an augmented Lagrangian, which needs no matrix. People move
// weight to their cheapest row, and the planner finds them cheaper ones.
//
// A reward for keeping to what one already does, called resolve, then grows until everyone holds one row.
type market struct {
	*board
	stalls []stall
	// prices holds each shift's present price.
	prices []float64
	// everyone holds each person's trader. traders are those who take part now, and menu the shifts that do.
	everyone []trader
	traders  []*trader
	menu     menu
	curves   []float64
	// stiffness is how much a price rises for a person more, and drift how far an anchor follows it in a sweep.
	stiffness, resolve, drift float64
	// hour and place are the market's own prices of an hour short and of the least open place.
	hour, place float64
	// stake is the cost of what is usually given up to settle a blend.
	stake float64
	// trading is whose turn it is. A sweep is a turn for each.
	trading int
	sweeps  int32
	// stirred says that weight or a price has moved since it was cleared.
	stirred bool
	work    int
	// held and differing are scratch space.
	held      []float64
	differing []int32
}

// stall is a shift in the market. Its cost has corners at three head counts, and these slopes before each.
type stall struct {
	heads, anchor          float64
	least, preferred, most float64
	open, under, over      float64
}

func newMarket(b *board) *market {
	m := &market{board: b, stalls: make([]stall, len(b.shifts)), prices: make([]float64, len(b.shifts)), held: make([]float64, len(b.shifts))}
	// The medium level need only outweigh the soft here, and prices would take long to climb to its full cost.
	unit, weight := marketSwings*b.swing, float64(b.Weights[rota.PreferredEmployees])
	m.hour, m.place = unit, unit
	if b.hour > 0 && b.place > 0 {
		m.hour, m.place = unit*max(1, min(marketRatio, b.hour/b.place)), unit*max(1, min(marketRatio, b.place/b.hour))
	}
	for id := 1; id < len(b.shifts); id++ {
		in := &b.Shifts[b.shifts[id].source]
		s := stall{least: float64(in.Least), preferred: float64(in.Preferred), most: float64(b.most(rota.MaxEmployees, in.Most))}
		s.over = weight * float64(in.OverCost)
		if b.place > 0 {
			s.open = -m.place * b.medium * float64(b.Weights[rota.OpenShift]) * float64(in.Priority) / b.place
		}
		if in.Preferred > in.Least {
			s.under = -weight * float64(in.UnderCost)
		}
		if s.open = min(s.open, s.under); in.Least == 0 {
			s.open = s.under
		}
		m.stalls[id] = s
	}
	for _, p := range b.people {
		m.everyone = append(m.everyone, trader{p: p})
	}
	return m
}

// reprice sets a shift's price: the slope of its cost, with the corners rounded off around the anchor.
func (m *market) reprice(id int32) {
	s := &m.stalls[id]
	switch price := s.anchor + m.stiffness*(s.heads-s.preferred); {
	case price < s.under:
		m.prices[id] = max(s.open, min(s.under, price+m.stiffness*(s.preferred-s.least)))
	case price > s.over:
		m.prices[id] = max(s.over, price-m.stiffness*(s.most-s.preferred))
	default:
		m.prices[id] = price
	}
}

// anchor moves each shift's anchor towards its price, so that a lasting surplus or shortage keeps moving the price.
func (m *market) anchor() {
	for _, id := range m.menu {
		s, price := &m.stalls[id], m.prices[id]
		s.anchor += m.drift * (price - s.anchor)
		if m.reprice(id); math.Abs(m.prices[id]-price) > m.fine/1000 {
			m.stirred = true
		}
	}
	m.sweeps++
	m.work += 10 * len(m.menu)
}

// trade lets the next so many people shift weight between the rows that they have.
func (m *market) trade(turns int) {
	for range turns {
		if m.trading++; m.trading >= len(m.traders) {
			m.trading = 0
			m.anchor()
		}
		if t := m.traders[m.trading]; !t.shopping {
			m.shiftWeight(t)
		}
	}
}

// shiftWeight moves weight from a trader's dearest row to their cheapest, until the two would cost the same.
func (m *market) shiftWeight(t *trader) {
	if m.resolve > 0 {
		t.hold(m.held, 1)
	}
	to, from, work := t.appraise(m.prices, m.resolve, m.held, m.sweeps%idleSweeps == 0 || t.fresh)
	if t.fresh = false; m.resolve > 0 {
		t.hold(m.held, 0)
	}
	if m.work += 20 + work; to == nil || from.price <= to.price {
		return
	}
	m.differing = differences(m.differing[:0], to.shifts, from.shifts)
	step := min(from.weight, (from.price-to.price)/(m.stiffness*float64(len(m.differing))))
	from.weight, to.weight, from.used = from.weight-step, to.weight+step, m.sweeps
	m.stirred = m.stirred || step > 1e-4
	for _, id := range m.differing {
		if id > 0 {
			m.stalls[id].heads += step
		} else {
			id = -id
			m.stalls[id].heads -= step
		}
		m.reprice(id)
	}
	m.work += 6*len(to.shifts) + 8*len(m.differing)
}

// differences lists the shifts that only a has, and negated those that only b has. Both are sorted.
func differences(list, a, b []int32) []int32 {
	for len(a) > 0 && len(b) > 0 {
		switch {
		case a[0] == b[0]:
			a, b = a[1:], b[1:]
		case a[0] < b[0]:
			list, a = append(list, a[0]), a[1:]
		default:
			list, b = append(list, -b[0]), b[1:]
		}
	}
	list = append(list, a...)
	for _, id := range b {
		list = append(list, -id)
	}
	return list
}
