package search

import (
	"cmp"
	"slices"
)

// trader is a person in the market.
type trader struct {
	p       *person
	columns []column
	// misses counts the planner's failures in a row to find them a cheaper row.
	misses int
	// fresh says that a row was added since all were last priced, and shopping that the planner is looking for one.
	fresh, shopping bool
}

// column is a legal row.
type column struct {
	shifts []int32
	// plain is what it costs the person but for balance, and own with it. price adds the prices of its shifts.
	plain, own, price float64
	weight            float64
	// used is the last sweep in which it had weight.
	used int32
}

// hold writes a trader's blend into held, or with a factor of 0 wipes it.
func (t *trader) hold(held []float64, factor float64) {
	for i := range t.columns {
		if c := &t.columns[i]; c.weight > 0 {
			for _, id := range c.shifts {
				held[id] = factor * (held[id] + c.weight)
			}
		}
	}
}

// appraise prices a trader's rows, or only those in the blend. It gives the cheapest, and the dearest in the blend.
func (t *trader) appraise(prices []float64, resolve float64, held []float64, all bool) (cheapest, dearest *column, work int) {
	for i := range t.columns {
		c := &t.columns[i]
		if !all && c.weight == 0 {
			continue
		}
		price, kept := c.own, 0.0
		for _, id := range c.shifts {
			price, kept = price+prices[id], kept+held[id]
		}
		if c.price = price + resolve*(float64(len(c.shifts))/2-kept); cheapest == nil || c.price < cheapest.price {
			cheapest = c
		}
		if c.weight > 0 && (dearest == nil || c.price > dearest.price) {
			dearest = c
		}
		work += 10 + 2*len(c.shifts)
	}
	return cheapest, dearest, work
}

// enter makes a trader hold the row that they have on the board. Their other rows stay on hand if the menu has all
// their shifts.
func (m *market) enter(c *crew, t *trader) {
	t.columns = slices.DeleteFunc(t.columns, func(old column) bool {
		return m.crowded && slices.ContainsFunc(old.shifts, func(id int32) bool { _, on := slices.BinarySearch(m.menu, id); return !on })
	})
	for i := range t.columns {
		t.columns[i].weight = 0
		m.weigh(t.p, &t.columns[i])
	}
	m.add(c, t, t.p.cells, m.sweeps).weight = 1
	t.misses = 0
}

// weigh works out what a row costs its person with balance.
func (m *market) weigh(p *person, c *column) {
	c.own = c.plain
	for g, surplus := range p.blankSurplus {
		for _, id := range c.shifts {
			surplus += m.shifts[id].minutesIn(g)
		}
		c.own += m.curves[g] * float64(surplus) * float64(surplus)
	}
}

// add gives a trader a row, unless it is not legal. It takes the place of the one longest unused if there are many.
func (m *market) add(c *crew, t *trader, cells []int32, sweep int32) *column {
	short := c.shortOf(t.p, cells)
	if short < 0 {
		return nil
	}
	c.listed = slices.DeleteFunc(append(c.listed[:0], cells...), func(id int32) bool { return id == none })
	slices.Sort(c.listed)
	var spare *column
	idle := 0
	for i := range t.columns {
		old := &t.columns[i]
		if slices.Equal(old.shifts, c.listed) {
			return old
		}
		if old.weight == 0 {
			if idle++; spare == nil || old.used < spare.used {
				spare = old
			}
		}
	}
	if idle < mostIdle {
		t.columns = append(t.columns, column{})
		spare = &t.columns[len(t.columns)-1]
	}
	*spare = column{shifts: append(spare.shifts[:0], c.listed...), plain: m.hour * float64(short), used: sweep}
	for _, id := range spare.shifts {
		spare.plain += float64(m.wish(t.p, id))
	}
	m.weigh(t.p, spare)
	t.fresh = true
	return spare
}

// shop has the planner look for a row that is cheaper than any that a trader has. It changes nothing but the trader.
// A narrow beam finds most such rows, so it widens only after a miss.
func (m *market) shop(c *crew, t *trader, prices []float64, sweep int32) {
	held := c.held
	t.hold(held, 1)
	cheapest, _, work := t.appraise(prices, m.resolve, held, true)
	c.planner.quote(t.p, m.menu, func(id int32) float64 { return prices[id] + m.resolve*(0.5-held[id]) }, m.hour, m.curves)
	t.hold(held, 0)
	c.planner.work += work + 50*len(c.row)
	_, found := c.planner.plan(min(widestBeam, shoppingBeam<<min(t.misses, 4)), cheapest.price-m.fine/100, c.row)
	if found && m.add(c, t, c.row, sweep) != nil {
		t.misses = max(0, t.misses-1)
	} else {
		t.misses = min(t.misses+1, 4)
	}
}

// heaviest is the row of which a trader holds the most.
func (t *trader) heaviest() column {
	return slices.MaxFunc(t.columns, func(a, b column) int { return cmp.Compare(a.weight, b.weight) })
}

// spell writes a list of shifts into cells.
func (t *tables) spell(cells, shifts []int32) {
	clear(cells)
	for _, id := range shifts {
		day := cells[int(t.shifts[id].day)*t.lanes:][:t.lanes]
		if lane := slices.Index(day, none); lane >= 0 {
			day[lane] = id
		}
	}
}
