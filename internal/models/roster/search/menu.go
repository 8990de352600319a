package search

import (
	"math"
	"slices"
)

// menu is the shifts that some people's rows are planned from, in order.
type menu []int32

// slotSample is the most shifts of a slot that all go on every menu.
const slotSample = 12

// compose makes the menu of some people: every shift that has room for them, or of a large slot a sample that favours
// those that want people. The work of planning a row then does not grow with the size of the roster.
func (c *crew) compose(m menu, people []*person) menu {
	m = m[:0]
	if !c.crowded {
		for id := 1; id < len(c.shifts); id++ {
			m = append(m, int32(id))
		}
		return m
	}
	for _, p := range people {
		m = append(m, p.cells...)
		for _, ask := range p.asks {
			if ask.cost < 0 && !math.IsInf(c.covers[ask.shift].join, 1) {
				m = append(m, ask.shift)
			}
		}
	}
	for _, slot := range c.slots {
		count, size := int(slot.end-slot.first), 2+len(people)/4
		from, looks, full := c.random.below(count), min(count, 32*size), len(m)+size
		if count <= slotSample {
			full = len(m) + count
		}
		// The first pass takes only shifts that want people. The second takes any with room.
		for _, dearest := range [2]float64{0, math.Inf(1)} {
			for i := 0; i < looks && len(m) < full; i++ {
				id := slot.first + int32((from+i)%count)
				if join := c.covers[id].join; join < dearest && (dearest == 0 || join >= 0) && (len(people) > 1 || c.shifts[id].skillBit&people[0].lacks == 0) {
					m = append(m, id)
				}
			}
		}
		c.planner.work += 4 * looks
	}
	slices.Sort(m)
	c.planner.work += 30 * len(m)
	return slices.DeleteFunc(slices.Compact(m), func(id int32) bool { return id == none })
}
