package search

import (
	"math"
	"slices"
)

// menu is the shifts that some people's rows are planned from, in order.
type menu []int32

// slotSample is the most shifts of a slot that all go on every menu.
const slotSample = 12

// compose makes the menu of some people: every shift that has room for them, or where slots are large a sample that favours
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
	lacks := ^uint64(0)
	for _, p := range people {
		lacks &= p.lacks
	}
	for _, post := range c.posts {
		if c.shifts[post.first].skillBit&lacks == 0 {
			m = c.sample(m, post, 2+len(people)/8)
		}
	}
	slices.Sort(m)
	c.planner.work += 30 * len(m)
	return slices.DeleteFunc(slices.Compact(m), func(id int32) bool { return id == none })
}

// sample adds so many shifts of a post to a menu: first those that want people, and then any with room.
func (c *crew) sample(m menu, post slot, size int) menu {
	const looksPerShift = 32
	full, looks := len(m)+size, min(int(post.end-post.first), looksPerShift*size)
	from := post.first + int32(c.random.Below(int(post.end-post.first)))
	for _, wanting := range [2]bool{true, false} {
		for id, i := from, 0; i < looks && len(m) < full; i++ {
			if join := c.covers[id].join; join < 0 == wanting && !math.IsInf(join, 1) {
				m = append(m, id)
			}
			if id++; id == post.end {
				id = post.first
			}
			c.planner.work += 2
		}
	}
	return m
}
