package search

// anyShift is one of a day's shifts, or none.
func (c *crew) anyShift(day int) int32 {
	from := c.dayFrom[day]
	count := int(c.dayFrom[day+1] - from)
	if pick := c.random.Below(count + 1 + count/4); pick < count {
		return from + int32(pick)
	}
	return none
}

// anyWanting is a shift that is better with another person, or none.
func (c *crew) anyWanting() int32 {
	for len(c.wanting) > 0 {
		i, last := c.random.Below(len(c.wanting)), len(c.wanting)-1
		id := c.wanting[i]
		if c.covers[id].join < 0 {
			return id
		}
		c.covers[id].listed, c.wanting[i], c.wanting = false, c.wanting[last], c.wanting[:last]
	}
	return none
}

// set adds a change of head counts to a, if it is one and the crew may make it.
func (c *crew) set(day, cell int, in int32) bool {
	return c.a.p.cells[cell] == in || c.owns[day] && c.put(&c.a, day, cell, in)
}

// changeShift gives someone another shift on a day, or the day off.
func (c *crew) changeShift() bool {
	day := c.anyDay()
	c.a.begin(c.anyMember())
	return c.set(day, c.anyCell(day), c.anyShift(day)) && c.tryAlone()
}

// changeBlock gives someone a run of like shifts, or of days off.
func (c *crew) changeBlock() bool {
	first := c.anyDay()
	id, lane := c.anyShift(first), c.anyCell(0)
	c.a.begin(c.anyMember())
	for day, end := first, min(c.open.Last+1, first+2+c.random.Below(longestBlock/2)); day < end; day++ {
		if !c.set(day, day*c.lanes+lane, id) {
			return false
		}
		id = c.shifts[id].next
	}
	return c.tryAlone()
}

// moveShift moves a day or two of someone's work to other days.
func (c *crew) moveShift() bool {
	from := c.anyDay()
	to, length, lane := c.dayNear(from), 1+c.random.Below(3)/2, c.anyCell(0)
	id := c.anyShift(to)
	c.a.begin(c.anyMember())
	if max(from-to, to-from) < length || max(from, to)+length > c.open.Last+1 || c.a.p.cells[from*c.lanes+lane] == none {
		return false
	}
	for i := range length {
		if !c.set(to+i, (to+i)*c.lanes+lane, id) || !c.set(from+i, (from+i)*c.lanes+lane, none) {
			return false
		}
		id = c.shifts[id].next
	}
	return c.tryAlone()
}

// fill gives a shift that wants people to someone who, if need be, gives up another. That one goes to a colleague or
// is left to want people in its turn.
func (c *crew) fill() bool {
	id := c.anyWanting()
	p := c.anyQualified(id)
	if id == none || p == nil {
		return false
	}
	day := int(c.shifts[id].day)
	cell := c.anyCell(day)
	if c.a.begin(p); p.cells[cell] == id || !c.put(&c.a, day, cell, id) {
		return false
	}
	if p.cells[cell] == none {
		if c.tryAlone() {
			return true
		}
		day = c.dayNear(day)
		if cell = c.anyCell(day); p.cells[cell] == none || p.cells[cell] == id {
			return false
		}
		c.put(&c.a, day, cell, none)
	}
	return c.passOn(id, day, p.cells[cell]) || c.owns[day] && c.tryAlone()
}

// passOn tries the move in a, which takes one shift and gives up another, with each of a few colleagues taking that.
func (c *crew) passOn(taken int32, day int, given int32) bool {
	const tries = 4
	for range tries {
		q, cell := c.anyQualified(given), c.anyCell(day)
		if q == c.a.p || q.cells[cell] != none {
			continue
		}
		if c.b.begin(q); c.put(&c.b, day, cell, given) && c.try(c.covers[taken].join, true) {
			c.join(taken)
			return true
		}
	}
	return false
}
