package search

import (
	"math"

	"satisfactory/internal/models/roster/rota"
	"satisfactory/internal/wyrand"
)

// crew is one thread's part of the board: the people whose rows it may change, and the days whose head counts it may.
// Moves between its people that keep head counts are open to it on any day.
type crew struct {
	*board
	random  wyrand.Source
	members []*person
	// qualified lists its people by skill.
	qualified [][]*person
	owns      []bool
	// wanting lists the shifts of its days that are better with another person, and some that no longer are.
	wanting []int32

	// a and b are the move being tried, which is accepted if its price is at most threshold.
	a, b      edit
	threshold float64
	// spreads is the crew's view of each group's sum of squares, and roots holds their roots.
	spreads, roots []float64

	// spent and squares are what its moves have added since the search last collected them.
	spent   cost
	squares []rota.Squares
	dirty   []*person
	mix     mix

	// row and the rest are scratch space for the planner.
	planner      *planner
	row, listed  []int32
	held, slopes []float64
	menu         menu

	// moves were tried and steps accepted. Of those, felt changed the price.
	moves, steps, felt int64
	_                  [64]byte // keeps the next crew off this one's cache lines
}

func newCrew(b *board, seed uint64) *crew {
	const longestMove = 64
	c := &crew{
		board: b, random: wyrand.Source(seed), qualified: make([][]*person, len(b.Skills)), owns: make([]bool, b.Days),
		spreads: make([]float64, b.groups, b.groups+8), roots: make([]float64, b.groups, b.groups+8),
		squares: make([]rota.Squares, b.groups, b.groups+4),
	}
	for _, e := range []*edit{&c.a, &c.b} {
		e.changes, e.flipped = make([]change, 0, longestMove), make([]int32, 0, longestMove)
	}
	c.planner = &planner{tables: b.tables, atlas: b.atlas, latest: map[*terms]*profile{}}
	c.row, c.held = make([]int32, b.Days*b.lanes), make([]float64, len(b.shifts))
	c.mix.reset()
	return c
}

// enlist makes these people the crew's.
func (c *crew) enlist(members []*person) {
	c.members = members
	for skill := range c.qualified {
		c.qualified[skill] = c.qualified[skill][:0]
		if skill == 0 || c.Weights[rota.MissingSkill] == 0 {
			c.qualified[skill] = members
		}
	}
	if c.Weights[rota.MissingSkill] > 0 {
		for _, p := range members {
			for _, skill := range p.source.Skills {
				c.qualified[skill] = append(c.qualified[skill], p)
			}
		}
	}
}

// listWanting finds the shifts of the crew's days that want people.
func (c *crew) listWanting() {
	c.wanting = c.wanting[:0]
	for day, owned := range c.owns {
		for id := c.dayFrom[day]; owned && id < c.dayFrom[day+1]; id++ {
			c.covers[id].listed = false
			c.list(id)
		}
	}
}

func (c *crew) list(id int32) {
	if cover := &c.covers[id]; cover.join < 0 && !cover.listed {
		cover.listed, c.wanting = true, append(c.wanting, id)
	}
}

// gained is the minutes that an edit adds to its person's work in a group.
func (t *tables) gained(e *edit, group int) (minutes int64) {
	for _, ch := range e.changes {
		minutes += t.shifts[ch.in].minutesIn(group) - t.shifts[ch.out].minutesIn(group)
	}
	return minutes
}

// widening is what an edit adds to a group's sum of squares.
func (t *tables) widening(e *edit, group int) float64 {
	minutes := float64(t.gained(e, group))
	return minutes * (2*float64(e.p.surplus[group]) + minutes)
}

// price is what the move costs, but for head counts and contracted hours.
func (c *crew) price(both bool) float64 {
	price := float64(c.a.wishes)
	if both {
		price += float64(c.b.wishes)
	}
	for g, spread := range c.spreads {
		wider := c.widening(&c.a, g)
		if both {
			wider += c.widening(&c.b, g)
		}
		if wider != 0 {
			price += float64(c.Weights[rota.Balance]) * (math.Sqrt(max(0, spread+wider)) - c.roots[g])
		}
	}
	return price
}

// try makes the move in a, or in both a and b, if it is legal and cheap enough. Its head counts cost heads. It is
// priced first as if it made up all hours that its people are short, since most moves fail even so.
func (c *crew) try(heads float64, both bool) bool {
	price, short := heads+c.price(both), c.a.p.short
	if both {
		short += c.b.p.short
	}
	if price-c.hour*float64(short) > c.threshold || !c.apply(&c.a) {
		return false
	}
	if both && !c.apply(&c.b) {
		c.revert(&c.a)
		return false
	}
	if short -= c.a.p.short; both {
		short -= c.b.p.short
	}
	price -= c.hour * float64(short)
	finish := c.commit
	if price > c.threshold {
		finish = c.revert
	}
	if finish(&c.a); both {
		finish(&c.b)
	}
	if price != 0 && price <= c.threshold {
		c.felt++
	}
	return price <= c.threshold
}

// tryAlone tries the move in a, which brings in no shift that it takes out.
func (c *crew) tryAlone() bool {
	heads := 0.0
	for _, ch := range c.a.changes {
		heads += c.covers[ch.in].join + c.covers[ch.out].leave
	}
	if len(c.a.changes) == 0 || math.IsInf(heads, 1) || !c.try(heads, false) {
		return false
	}
	c.recount(&c.a)
	return true
}

// commit books an edit that was applied, all but its head counts.
func (c *crew) commit(e *edit) {
	p := e.p
	for _, ch := range e.changes {
		p.wishes[ch.cell] = ch.wish
	}
	c.spent.soft += e.wishes
	c.spent.medium += c.Weights[rota.PeriodMinimum] * (p.short - e.wasShort)
	for g, before := range p.surplus {
		if minutes := c.gained(e, g); minutes != 0 {
			p.surplus[g] += minutes
			c.squares[g] = c.squares[g].Plus(rota.Square(before + minutes)).Minus(rota.Square(before))
			c.spreads[g] += float64(minutes) * (2*float64(before) + float64(minutes))
			c.roots[g] = math.Sqrt(max(0, c.spreads[g]))
		}
	}
	if !p.dirty {
		p.dirty, c.dirty = true, append(c.dirty, p)
	}
}

// recount books the head counts of an edit.
func (c *crew) recount(e *edit) {
	for _, ch := range e.changes {
		c.leave(ch.out)
		c.join(ch.in)
	}
}

func (c *crew) join(id int32) {
	if id != none {
		cover := &c.covers[id]
		added := c.headCost(id, cover.heads)
		c.spent.medium, c.spent.soft = c.spent.medium+added.medium, c.spent.soft+added.soft
		cover.heads++
		cover.join, cover.leave = c.joining(id, cover.heads), -cover.join
	}
}

func (c *crew) leave(id int32) {
	if id != none {
		cover := &c.covers[id]
		cover.heads--
		saved := c.headCost(id, cover.heads)
		c.spent.medium, c.spent.soft = c.spent.medium-saved.medium, c.spent.soft-saved.soft
		cover.join, cover.leave = c.joining(id, cover.heads), 0
		if cover.heads > 0 {
			cover.leave = -c.joining(id, cover.heads-1)
		}
		c.list(id)
	}
}
