package search

import "satisfactory/internal/models/roster/rota"

// change puts one shift in place of another in a cell. Either may be none.
type change struct {
	cell, day, out, in int32
	// wish is the person's wish for in.
	wish int64
}

// edit is a set of changes to one person's row, each to a different cell.
type edit struct {
	p       *person
	changes []change
	// wishes is what the changes add to the person's wishes.
	wishes int64
	// flipped holds the days that apply turned on or off, and wasShort the person's short before that.
	flipped  []int32
	wasShort int64
}

func (e *edit) begin(p *person) {
	e.p, e.changes, e.wishes = p, e.changes[:0], 0
}

// put adds a change, unless the shift is barred to the person.
func (t *tables) put(e *edit, day, cell int, in int32) bool {
	wish := t.wish(e.p, in)
	if wish == barred {
		return false
	}
	e.changes = append(e.changes, change{cell: int32(cell), day: int32(day), out: e.p.cells[cell], in: in, wish: wish})
	e.wishes += wish - e.p.wishes[cell]
	return true
}

// apply makes the changes to the row if they leave it legal. Then commit or revert must follow.
func (t *tables) apply(e *edit) bool {
	p := e.p
	for _, c := range e.changes {
		p.cells[c.cell] = c.in
	}
	e.flipped, e.wasShort = e.flipped[:0], p.short
	for _, c := range e.changes {
		if day := int(c.day); t.works(p, day, c.in) != p.on.has(day) {
			p.flip(day, t.First)
			e.flipped = append(e.flipped, c.day)
		}
	}
	if p.weekends < 0 || p.hasRuns && !t.runsHold(p, e.flipped) || !t.neighboursHold(e) {
		t.unwrite(e)
		return false
	}
	if len(p.meters) > 0 && !t.meterChanges(e, 1) {
		t.revert(e)
		return false
	}
	return true
}

// revert undoes apply.
func (t *tables) revert(e *edit) {
	if len(e.p.meters) > 0 {
		t.meterChanges(e, -1)
	}
	t.unwrite(e)
}

func (t *tables) unwrite(e *edit) {
	for _, c := range e.changes {
		e.p.cells[c.cell] = c.out
	}
	for _, day := range e.flipped {
		e.p.flip(int(day), t.First)
	}
}

// works reports whether a person has any shift on a day, one of whose cells holds this.
func (t *tables) works(p *person, day int, held int32) bool {
	return held != none || p.pinned.has(day) || t.lanes > 1 && t.count(p, day) > 0
}

// count is how many of a person's cells are filled on a day.
func (t *tables) count(p *person, day int) int { return filled(p.cells[day*t.lanes:][:t.lanes]) }

func filled(cells []int32) (count int) {
	for _, id := range cells {
		if id != none {
			count++
		}
	}
	return count
}

// flip turns a day on or off, and counts the weekends from the schedule's first day.
func (p *person) flip(day, first int) {
	p.on.flip(day)
	if weekday := uint(day) % 7; weekday >= 5 && day >= first {
		if other := day + 11 - 2*int(weekday); other < first || !p.on.has(other) {
			p.weekends += 1 - 2*int64(p.on.bit(day))
		}
	}
}

// meterChanges counts an edit into the person's meters, or with a sign of -1 out of them again. It reports whether
// all limits are kept.
func (t *tables) meterChanges(e *edit, sign int64) bool {
	var left int64
	for _, c := range e.changes {
		if c.out != none {
			e.p.meter(&t.shifts[c.out], -sign)
		}
	}
	for _, c := range e.changes {
		if c.in != none {
			left |= e.p.meter(&t.shifts[c.in], sign)
		}
	}
	return left >= 0
}

// meter counts a shift in or out. The result is negative if a limit is passed.
func (p *person) meter(s *shift, sign int64) (left int64) {
	minutes := sign * int64(s.length)
	for _, i := range p.types[s.rule].limits {
		l := &p.limits[i]
		m := &p.meters[l.base+l.periodOf[s.day]]
		if l.floor {
			p.short += rota.StartedHours(m.owed-minutes) - rota.StartedHours(m.owed)
			m.owed -= minutes
		}
		m.minutes -= minutes
		m.shifts -= sign
		left |= m.minutes | m.shifts
	}
	return left
}
