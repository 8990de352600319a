package search

import (
	"math"
	"slices"
)

// setRow gives a person these cells if that is legal, whatever it costs. It may overfill shifts, so that a whole plan
// can be set a row at a time.
func (c *crew) setRow(p *person, cells []int32) bool {
	if !c.editRow(p, cells) || !c.apply(&c.a) {
		return false
	}
	c.commit(&c.a)
	c.recount(&c.a)
	return true
}

// editRow makes a the edit that gives a person these cells. It first moves each shift that they have already to the
// lane that it is in, so that the edit brings in no shift that it takes out.
func (c *crew) editRow(p *person, cells []int32) bool {
	c.a.begin(p)
	for cell, id := range p.cells[:len(p.cells)*min(1, c.lanes-1)] {
		day := cells[cell-cell%c.lanes:][:c.lanes]
		if lane := slices.Index(day, id); id != none && lane >= 0 {
			day[lane], cells[cell] = cells[cell], id
		}
	}
	for cell, id := range cells {
		if p.cells[cell] != id && !c.put(&c.a, cell/c.lanes, cell, id) {
			return false
		}
	}
	return true
}

// load gives someone who has only their pins as much of a row of the input as is legal.
func (c *crew) load(p *person, row []int32) {
	cells, usable := make([]int32, len(p.cells)), make([]int32, 0, len(row))
	for _, source := range row {
		if id := c.numberOf[source]; id != none && c.wish(p, id) != barred && !math.IsInf(c.covers[id].join, 1) {
			usable = append(usable, id)
		}
	}
	if c.spell(cells, usable); c.setRow(p, cells) {
		return
	}
	// Maximums are kept shift by shift. Runs can only be long enough once all are in.
	strict, lenient := p.terms, *p.terms
	lenient.minRun = [2]int{}
	p.terms = &lenient
	for cell, id := range cells {
		c.setCell(p, cell, id)
	}
	for day := c.shortRun(p, strict); day >= 0; day = c.shortRun(p, strict) {
		for lane := range c.lanes {
			c.setCell(p, day*c.lanes+lane, none)
		}
	}
	p.terms = strict
}

func (c *crew) setCell(p *person, cell int, id int32) {
	if c.a.begin(p); p.cells[cell] != id && c.put(&c.a, cell/c.lanes, cell, id) && c.apply(&c.a) {
		c.commit(&c.a)
		c.recount(&c.a)
	}
}

// shortRun finds a run that is too short, and gives a working day in it or after it to clear. It is -1 if none is.
func (c *crew) shortRun(p *person, terms *terms) int {
	for first, end := 0, 0; first <= c.Last; first = end {
		if end = p.on.runEnd(first); end-first < terms.minRun[p.on.bit(first)] && c.mayNotBeShort(p, first, end) {
			if p.on.has(first) {
				return first
			}
			return end
		}
	}
	return -1
}
