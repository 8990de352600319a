package search

// longestBlock is the most days that one swap or change takes in: a working week and the days off beside it.
const longestBlock = 8

func (c *crew) anyMember() *person { return c.members[c.random.Below(len(c.members))] }
func (c *crew) anyDay() int        { return c.open.First + c.random.Below(c.open.Count()) }

func (c *crew) anyCell(day int) int {
	if c.lanes == 1 {
		return day
	}
	return day*c.lanes + c.random.Below(c.lanes)
}

// dayNear is a day within a week of another, or now and then any day. Weekly limits favour the first.
func (c *crew) dayNear(day int) int {
	if near := day - 6 + c.random.Below(18); near <= day+6 && near >= c.open.First && near <= c.open.Last {
		return near
	}
	return c.anyDay()
}

// anyQualified is one of the crew who has a shift's skill, or nil.
func (c *crew) anyQualified(id int32) *person {
	people := c.qualified[c.shifts[id].skill]
	if len(people) == 0 {
		return nil
	}
	return people[c.random.Below(len(people))]
}

// pair begins a move between someone and a colleague who could take their shift in a cell, most often a filled one.
func (c *crew) pair() (day, cell int, ok bool) {
	const tries = 4
	p := c.anyMember()
	for range tries {
		day = c.anyDay()
		if cell = c.anyCell(day); p.cells[cell] != none {
			break
		}
	}
	q := c.anyQualified(p.cells[cell])
	c.a.begin(p)
	c.b.begin(q)
	return day, cell, q != nil && q != p
}

// exchange adds the swap of two cells of a day, one of each person's.
func (c *crew) exchange(day, mine, theirs int) bool {
	x, y := c.a.p.cells[mine], c.b.p.cells[theirs]
	return x == y || c.put(&c.b, day, theirs, x) && c.put(&c.a, day, mine, y)
}

// exchangeDays adds the swap of all cells of the days from first up to end.
func (c *crew) exchangeDays(first, end int) bool {
	for day := max(first, c.open.First); day < min(end, c.open.Last+1); day++ {
		for cell := day * c.lanes; cell < (day+1)*c.lanes; cell++ {
			if !c.exchange(day, cell, cell) {
				return false
			}
		}
	}
	return true
}

func (c *crew) trySwap() bool { return len(c.a.changes) > 0 && c.try(0, true) }

// swapShift hands a shift to a colleague, for theirs of that day if they have one.
func (c *crew) swapShift() bool {
	day, cell, ok := c.pair()
	return ok && c.exchange(day, cell, c.anyCell(day)) && c.trySwap()
}

// swapBlock swaps some days in a row.
func (c *crew) swapBlock() bool {
	day, _, ok := c.pair()
	length := 2 + c.random.Below(longestBlock-1)
	first := day - c.random.Below(length)
	return ok && c.exchangeDays(first, first+length) && c.trySwap()
}

// swapTwice swaps a shift, and on another day one that evens out the number that each has.
func (c *crew) swapTwice() bool {
	const tries = 6
	day, cell, ok := c.pair()
	if !ok || !c.exchange(day, cell, c.anyCell(day)) || len(c.a.changes) == 0 {
		return false
	}
	first := c.a.changes[0]
	for range tries {
		other := c.dayNear(day)
		mine, theirs := c.anyCell(other), c.anyCell(other)
		if other != day && (c.a.p.cells[mine] == none) == (first.in == none) && (c.b.p.cells[theirs] == none) == (first.out == none) {
			return c.exchange(other, mine, theirs) && c.trySwap()
		}
	}
	return false
}

// swapBlocks swaps two stretches of days, so that the second can make up for the hours and weekends of the first.
func (c *crew) swapBlocks() bool {
	day, _, ok := c.pair()
	other := c.anyDay()
	first, second := min(day, other), max(day, other)
	return ok && c.exchangeDays(first, min(second, first+1+c.random.Below(longestBlock/2))) &&
		c.exchangeDays(second, second+1+c.random.Below(longestBlock/2)) && c.trySwap()
}
