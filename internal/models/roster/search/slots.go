package search

import (
	"fmt"
	"slices"
)

// slot is the shifts of one day that have the same hours and type, and so are alike to a contract.
type slot struct{ first, end int32 }

// chart says which slots may follow which from one day to the next, under one set of rules on rest and succession.
// It is coarse where a day has too many slots to tell apart, and then allows everything.
type chart struct {
	days []chartDay
	// kinds holds each slot's kind. A day's slots of one kind can follow the same slots, and be followed by the same.
	kinds []uint8
}

type chartDay struct {
	// exits holds each kind's exit: an index of follows, which has the sets of the next day's kinds that may follow.
	exits   []uint8
	follows []uint32
	exact   bool
}

const (
	// mostKinds bounds a day's kinds, since planning a row takes time in their square. mostSlots fits a word.
	mostKinds, mostSlots = 16, 64
	// mostCharts bounds the time and memory that contracts with different rules can take.
	mostCharts = 200
)

// atlas holds the slots, and a chart for each set of rules.
type atlas struct {
	slots []slot
	// slotFrom[d] is the first slot of day d or later.
	slotFrom []int32
	charts   map[string]*chart
	// posts cuts the slots further, by skill.
	posts []slot
	// slotOf and postOf hold each shift's slot and post. crowded says that some slot is too large to go on a menu whole.
	slotOf, postOf []int32
	crowded        bool
}

func newAtlas(t *tables) *atlas {
	a := &atlas{postOf: make([]int32, len(t.shifts)), slotOf: make([]int32, len(t.shifts)), charts: map[string]*chart{}}
	for day := range t.Days {
		a.slotFrom = append(a.slotFrom, int32(len(a.slots)))
		for id := t.dayFrom[day]; id < t.dayFrom[day+1]; id++ {
			if s, before := &t.shifts[id], &t.shifts[id-1]; id == t.dayFrom[day] || s.Span != before.Span || s.shiftType != before.shiftType {
				a.slots = append(a.slots, slot{first: id})
			}
			last := &a.slots[len(a.slots)-1]
			if last.first == id || t.shifts[id].skill != t.shifts[id-1].skill {
				a.posts = append(a.posts, slot{first: id})
			}
			a.posts[len(a.posts)-1].end, a.postOf[id] = id+1, int32(len(a.posts)-1)
			last.end, a.slotOf[id], a.crowded = id+1, int32(len(a.slots)-1), a.crowded || id-last.first >= slotSample
		}
	}
	a.slotFrom = append(a.slotFrom, int32(len(a.slots)))
	return a
}

func (a *atlas) slotsOn(day int) []slot { return a.slots[a.slotFrom[day]:a.slotFrom[day+1]] }

// chartOf gives the chart of a contract, or with none a coarse one, and how much work it was to draw.
func (a *atlas) chartOf(t *tables, terms *terms) (*chart, int) {
	var key []byte
	if terms != nil {
		key = fmt.Append(key, terms.minRest)
		for _, rule := range terms.types {
			key = fmt.Append(key, " ", rule.restAfter, rule.bars)
		}
	}
	if a.charts[string(key)] == nil && len(a.charts) >= mostCharts {
		key, terms = nil, nil
	}
	if known := a.charts[string(key)]; known != nil {
		return known, len(key)
	}
	c := a.draw(t, terms)
	a.charts[string(key)] = c
	return c, len(a.slots) * min(mostSlots, len(a.slots)/t.open.Count()+1)
}

// draw makes the chart of some terms, or with none a chart that is coarse throughout.
func (a *atlas) draw(t *tables, terms *terms) *chart {
	c := &chart{days: make([]chartDay, t.Days), kinds: make([]uint8, len(a.slots))}
	// clashes holds, for each slot, those of the day before and of the day after that it clashes with.
	clashes := make([][2]uint64, len(a.slots))
	for day := range t.Days - 1 {
		today, tomorrow := a.slotsOn(day), a.slotsOn(day+1)
		if c.days[day].exact = terms != nil && max(len(today), len(tomorrow)) <= mostSlots; !c.days[day].exact {
			continue
		}
		for i, first := range today {
			for j, second := range tomorrow {
				if terms.clash(&t.shifts[first.first], &t.shifts[second.first]) {
					clashes[int(a.slotFrom[day])+i][1] |= 1 << j
					clashes[int(a.slotFrom[day+1])+j][0] |= 1 << i
				}
			}
		}
	}
	for day := t.Days - 2; day >= 0; day-- {
		from, end := a.slotFrom[day], a.slotFrom[day+1]
		c.sortDay(day, clashes[from:end], c.kinds[from:end], c.kinds[end:a.slotFrom[day+2]])
	}
	return c
}

// sortDay sorts a day's slots into kinds, once the next day's are. Exit 0 may be followed by anything.
func (c *chart) sortDay(day int, clashes [][2]uint64, kinds, nextKinds []uint8) {
	var known [][2]uint64
	var follows []uint32
	for i, clash := range clashes {
		kind := slices.Index(known, clash)
		if kind < 0 && len(known) < mostKinds {
			kind, known, follows = len(known), append(known, clash), append(follows, 0)
		} else if kind < 0 {
			kind, c.days[day].exact, c.days[max(0, day-1)].exact = mostKinds-1, false, false
		}
		kinds[i] = uint8(kind)
		if clash[1] == 0 {
			follows[kind] = anyKind
			continue
		}
		for j, next := range nextKinds {
			follows[kind] |= uint32(^clash[1]>>j&1) << next
		}
	}
	d := &c.days[day]
	d.follows = []uint32{anyKind}
	for _, set := range follows {
		if !slices.Contains(d.follows, set) {
			d.follows = append(d.follows, set)
		}
		d.exits = append(d.exits, uint8(slices.Index(d.follows, set)))
	}
}

const anyKind = ^uint32(0)
