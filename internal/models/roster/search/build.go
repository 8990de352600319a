package search

import (
	"cmp"
	"math"
	"slices"

	"satisfactory/internal/wyrand"
)

// builder makes the first plan: it loads the one given, and hands out the places that are left.
type builder struct {
	rows [][]int32
	// loaded counts the rows that are on the board.
	loaded int
	// planned counts the people whom the planner has seen to, where their contract is tight and their row not full.
	planned int
	filling *filling
	// failures counts the shifts in a row that nobody could take.
	failures int
	warm     bool
	// queue holds the shifts that may get another person, in the order of their turns.
	queue  []int32
	queued bool
}

// buildWork is how many cells or candidates a step of construction looks at.
const buildWork = 20_000

// A place goes to the cheapest of a sample of people. If none of them can take it, more are asked, but fewer the more
// often that has been in vain.
const sample, patience = 24, 400

// step builds on, and reports whether the plan is whole.
func (b *builder) step(c *crew) bool {
	for work := 0; work < buildWork; {
		switch {
		case b.loaded < len(b.rows):
			c.load(c.people[b.loaded], b.rows[b.loaded])
			work += c.Days*c.lanes/8 + len(b.rows[b.loaded])
			b.loaded++
		case b.planned < len(b.rows) && !b.warm:
			c.planner.work = 0
			if p := c.people[b.planned]; p.tight() && (p.short > 0 || filled(p.cells) == 0) && c.profiled(p) {
				if b.filling == nil {
					b.filling = newFilling(c.board)
				}
				b.filling.plan(c, p)
			}
			work += 1 + c.planner.work/50
			b.planned++
		case !b.queued && !b.warm:
			b.queue, b.queued = c.scarcestFirst(), true
		case len(b.queue) > 0:
			id := b.queue[0]
			looked, placed := c.place(id, max(sample, patience/(1+b.failures/sample)))
			if b.failures++; placed {
				b.failures /= 2
			}
			if b.queue = b.queue[1:]; placed && c.covers[id].join < 0 {
				b.queue = append(b.queue, id)
			}
			work += 1 + looked
		default:
			return true
		}
	}
	return false
}

// scarcestFirst orders the shifts that want people by what they are worth, and then by how few could work them.
func (c *crew) scarcestFirst() []int32 {
	type class struct {
		price float64
		skill int32
	}
	var classes []class
	var members [][]int32
	numbers, last := map[class]int{}, -1
	for _, id := range c.wanting {
		key := class{c.covers[id].join, c.shifts[id].skill}
		if last < 0 || classes[last] != key {
			if _, known := numbers[key]; !known {
				numbers[key], classes, members = len(classes), append(classes, key), append(members, nil)
			}
			last = numbers[key]
		}
		members[last] = append(members[last], id)
	}
	slices.SortStableFunc(classes, func(a, b class) int {
		return cmp.Or(cmp.Compare(a.price, b.price), len(c.qualified[a.skill])-len(c.qualified[b.skill]))
	})
	queue := make([]int32, 0, len(c.wanting))
	for _, key := range classes {
		wyrand.Shuffle(&c.random, members[numbers[key]])
		queue = append(queue, members[numbers[key]]...)
	}
	return queue
}

// place gives a shift to the cheapest of a sample of those who can take it, and says how many it looked at.
func (c *crew) place(id int32, most int) (looked int, placed bool) {
	people, day := c.qualified[c.shifts[id].skill], int(c.shifts[id].day)
	var best *person
	bestCell, least := 0, -c.covers[id].join
	for from := c.random.Below(len(people)); looked < min(len(people), most) && (best == nil || looked < sample); looked++ {
		p := people[(from+looked)%len(people)]
		cell := day*c.lanes + slices.Index(p.cells[day*c.lanes:][:c.lanes], none)
		if c.a.begin(p); cell < day*c.lanes || !c.put(&c.a, day, cell, id) {
			continue
		}
		if price := c.price(false); price-c.hour*float64(p.short) < least && c.apply(&c.a) {
			if price += c.hour * float64(p.short-c.a.wasShort); price < least {
				best, bestCell, least = p, cell, price
			}
			c.revert(&c.a)
		}
	}
	if best == nil || math.IsInf(c.covers[id].join, 1) {
		return looked, false
	}
	c.setCell(best, bestCell, id)
	return looked, true
}
