package search

import (
	"cmp"
	"math"
	"slices"

	"satisfactory/internal/models/roster/rota"
)

// The marks of a person's day.
const (
	undesired = 1 << iota
	desired
	away
	// asked says that some shift of the day is among the person's asks.
	asked
	// awkward says that a pin or an unavailable time may rule out a shift that starts on the day.
	awkward
)

// barred is the wish for a shift that the person may not work, whatever else they do.
const barred = math.MaxInt64

// person is someone's row of the roster, and all that pricing a change to it needs.
type person struct {
	// cells holds their shifts that are not pinned, in lanes for each day. wishes holds what each costs.
	cells  []int32
	wishes []int64
	days   []personDay
	// lacks has the skillBit of each skill that they do not have.
	lacks, barredTypes uint64
	*terms
	// surplus is their minutes over their share, by group.
	surplus []int64
	// short is the hours that they are short of their contract, and weekends how many more they may work.
	short, weekends int64
	// on holds the days worked, and pinned those with a pinned shift.
	on, pinned bitset
	meters     []meter
	asks       []ask
	// pins holds their pinned shifts, by day.
	pins []shift
	// awayTimes is sorted, and no two overlap.
	awayTimes []rota.Span
	// blank, blankSurplus and blankWeekends are the meters, surplus and weekends of the row with only its pins.
	blank         []meter
	blankSurplus  []int64
	blankWeekends int64
	// profile is nil until the person is examined, and after that if the planner cannot plan their row.
	profile  *profile
	examined bool
	source   *rota.Person
	number   int32
	// dirty says that the row may differ from the best plan's.
	dirty bool
}

type personDay struct {
	marks uint8
	// room is how many shifts may be added to the day's pins.
	room uint8
	// askFrom is the first of the asks for this day.
	askFrom int32
}

// ask is what working a shift adds to the cost of requests and disruption.
type ask struct {
	shift int32
	cost  int64
}

// meter is what is left of a limit in one period. Where pins are over the limit, nothing is.
type meter struct{ minutes, shifts, owed int64 }

// lined makes a slice that shares no cache line with another, so that threads can write to neighbours.
func lined[T int32 | int64 | uint64 | meter](n int) []T { return make([]T, n, (n+15)&^15) }

// newPerson makes a row that has the pins and nothing else.
func (t *tables) newPerson(number int, terms *terms) *person {
	in := &t.People[number]
	p := &person{
		cells: lined[int32](t.Days * t.lanes), wishes: lined[int64](t.Days * t.lanes), days: make([]personDay, t.Days),
		lacks: ^uint64(1), barredTypes: terms.barredTypes, terms: terms, surplus: lined[int64](t.groups),
		on: lined[uint64](t.Days/64 + 1), pinned: newBitset(t.Days), meters: lined[meter](terms.meters), source: in, number: int32(number),
	}
	for _, skill := range in.Skills {
		p.lacks &^= 1 << skill
	}
	if t.Weights[rota.MissingSkill] == 0 {
		p.lacks = 0
	}
	t.markDays(p)
	t.gatherAsks(p)
	t.placePins(p)
	t.setMeters(p)
	p.blank, p.blankSurplus, p.blankWeekends = slices.Clone(p.meters), slices.Clone(p.surplus), p.weekends
	return p
}

func (p *person) mark(days rota.Days, mark uint8) {
	for day := max(0, days.First); day <= min(days.Last, len(p.days)-1); day++ {
		p.days[day].marks |= mark
	}
}

func (t *tables) markDays(p *person) {
	for _, day := range p.source.Undesired {
		p.days[day].marks |= undesired
	}
	for _, day := range p.source.Desired {
		p.days[day].marks |= desired
	}
	if t.Weights[rota.Unavailable] == 0 {
		return
	}
	for _, day := range p.source.Away {
		p.days[day].marks |= away
	}
	for _, span := range slices.SortedFunc(slices.Values(p.source.AwayTimes), func(a, b rota.Span) int { return cmp.Compare(a.Start, b.Start) }) {
		if last := len(p.awayTimes) - 1; last >= 0 && span.Start <= p.awayTimes[last].End {
			p.awayTimes[last].End = max(p.awayTimes[last].End, span.End)
		} else if span.Length() > 0 {
			p.awayTimes = append(p.awayTimes, span)
		}
	}
	for _, span := range p.awayTimes {
		first, _ := slices.BinarySearch(t.Midnights, span.Start-t.overhang)
		last, _ := slices.BinarySearch(t.Midnights, span.End)
		p.mark(rota.Days{First: first, Last: last + 1}, awkward)
	}
}

func (t *tables) gatherAsks(p *person) {
	add := func(source int32, cost int64) {
		if id := t.numberOf[source]; id != none && cost != 0 {
			p.asks = append(p.asks, ask{id, cost})
		}
	}
	for _, request := range p.source.Requests {
		if request.Wanted {
			request.Weight = -request.Weight
		}
		add(request.Shift, request.Weight*t.Weights[rota.ShiftRequest])
	}
	for _, source := range p.source.Given {
		add(source, -t.Weights[rota.Disruption])
	}
	slices.SortFunc(p.asks, func(a, b ask) int { return int(a.shift - b.shift) })
	for i, ask := range slices.Backward(p.asks) {
		day := &p.days[t.shifts[ask.shift].day]
		day.marks, day.askFrom = day.marks|asked, int32(i)
	}
}

func (t *tables) placePins(p *person) {
	for g := range p.surplus {
		p.surplus[g] = -t.Groups[g].Shares[p.number]
	}
	for _, source := range p.source.Given {
		if t.Shifts[source].Pinned {
			p.pins = append(p.pins, t.describe(source))
		}
	}
	slices.SortStableFunc(p.pins, func(a, b shift) int { return int(a.day - b.day) })
	p.weekends = p.maxWeekends
	for _, pin := range p.pins {
		if day := int(pin.day); !p.pinned.has(day) {
			p.pinned.flip(day)
			p.flip(day, t.First)
			p.mark(rota.Days{First: day - p.reach, Last: day + p.reach}, awkward)
		}
		for g := range p.surplus {
			p.surplus[g] += pin.minutesIn(g)
		}
	}
	p.weekends = max(0, p.weekends)
	for day := range p.days {
		room := p.perDay
		if p.pinned.has(day) {
			room -= int64(len(p.pinsOn(day, day)))
		}
		p.days[day].room = uint8(max(0, min(room, int64(t.lanes))))
		if room <= 0 {
			p.days[day].marks |= awkward
		}
	}
}

// pinsOn gives the pinned shifts from one day to another.
func (p *person) pinsOn(first, last int) []shift {
	from, _ := slices.BinarySearchFunc(p.pins, first, func(pin shift, day int) int { return int(pin.day) - day })
	to := from
	for to < len(p.pins) && int(p.pins[to].day) <= last {
		to++
	}
	return p.pins[from:to]
}

func (t *tables) setMeters(p *person) {
	for _, l := range p.limits {
		meters := p.meters[l.base:][:len(t.Periods[l.Period])]
		for period := range meters {
			meters[period] = meter{minutes: l.maxTime, shifts: l.maxShifts}
			if l.floor {
				meters[period].owed = t.Owed(p.source, l.Limit, period)
			}
		}
		for _, pin := range p.pins {
			if l.Counts(&t.Shifts[pin.source]) {
				m := &meters[l.periodOf[pin.day]]
				*m = meter{minutes: max(0, m.minutes-int64(pin.length)), shifts: max(0, m.shifts-1), owed: m.owed - int64(pin.length)}
			}
		}
		for _, m := range meters {
			p.short += rota.StartedHours(m.owed)
		}
	}
}
