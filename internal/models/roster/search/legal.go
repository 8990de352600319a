package search

// runsHold checks the runs of days on and off around the days that were flipped.
func (t *tables) runsHold(p *person, flipped []int32) bool {
	from, to := 0, 0 // the days that are known to be in good runs
	for _, flip := range flipped {
		if day := int(flip); day-1 < from || day+1 >= to {
			from = p.on.runStart(day - 1)
			for to = from; to <= day+1; {
				first := to
				if to = p.on.runEnd(first); t.tooLong(p, first, to) || t.tooShort(p, first, to) {
					return false
				}
			}
		}
	}
	return true
}

// tooLong and tooShort judge the run from first up to end. Pins may break the maximum alone, but not with help.
func (t *tables) tooLong(p *person, first, end int) bool {
	return end-first > p.maxRun && p.on.has(first) && !p.pinned.all(first, end)
}

func (t *tables) tooShort(p *person, first, end int) bool {
	return end-first < p.minRun[p.on.bit(first)] && t.mayNotBeShort(p, first, end)
}

func (t *tables) mayNotBeShort(p *person, first, end int) bool {
	return first > t.Settled && end <= t.Last && !p.pinned.any(first-1, end+1)
}

// neighboursHold checks each shift that an edit brought in against the person's others. Wishes have seen to the pins.
func (t *tables) neighboursHold(e *edit) bool {
	p := e.p
	for _, c := range e.changes {
		if c.in == none {
			continue
		}
		s, day := &t.shifts[c.in], int(c.day)
		for cell, end := max(0, day-p.reach)*t.lanes, min(len(p.cells), (day+p.reach+1)*t.lanes); cell < end; cell++ {
			if other := p.cells[cell]; other != none && cell != int(c.cell) && p.clash(&t.shifts[other], s) {
				return false
			}
		}
		if t.lanes > 1 && t.count(p, day) > int(p.days[day].room) || p.hasTypeRuns && !t.typeRunHolds(p, s) {
			return false
		}
	}
	return true
}

func (t *tables) typeRunHolds(p *person, s *shift) bool {
	most, day := p.types[s.rule].maxRun, int(s.day)
	if most >= t.Days || p.hasPinned(day, s.rule) {
		return true
	}
	first, end := day, day+1
	for t.hasType(p, first-1, s.rule) {
		first--
	}
	for t.hasType(p, end, s.rule) {
		end++
	}
	return end-first <= most
}

func (t *tables) hasType(p *person, day int, rule int32) bool {
	for _, id := range p.cells[day*t.lanes : (day+1)*t.lanes] {
		if t.shifts[id].rule == rule {
			return true
		}
	}
	return p.hasPinned(day, rule)
}

func (p *person) hasPinned(day int, rule int32) bool {
	if p.pinned.has(day) {
		pins := p.pinsOn(day, day)
		for i := range pins {
			if pins[i].rule == rule {
				return true
			}
		}
	}
	return false
}
