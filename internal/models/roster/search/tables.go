package search

import (
	"cmp"
	"context"
	"slices"

	"satisfactory/internal/models/roster/rota"
)

// none is the shift that an empty cell holds. It has no length and costs nothing.
const none = 0

// maxCells bounds people × days × lanes. Only the number of lanes gives way to it.
const maxCells = 24_000_000

// shift is what a move needs to know of a shift that is not pinned. These are numbered from 1, by day and time.
type shift struct {
	rota.Span
	// skillBit and typeBit are 0 for the skills and types past the first 64.
	skillBit, typeBit, groups uint64
	day, length               int32
	// today and tomorrow are its minutes on the day that it starts and on the next.
	today, tomorrow int32
	// source is its number in the input, and rule its type if a contract names that, or else 0.
	source, shiftType, rule, skill int32
	// next is a shift like it on the next day.
	next int32
	// odd says that the bits and the two days above are not the whole story.
	odd bool
}

// minutesIn is what the shift adds to a balance group.
func (s *shift) minutesIn(group int) int64 { return int64(s.groups>>(group&63)&1) * int64(s.length) }

// tables holds what never changes during a search.
type tables struct {
	*rota.Problem
	shifts []shift
	// numberOf turns a shift's number in the input into its number here, which is none if it is pinned.
	numberOf []int32
	// dayFrom[d] is the first shift of day d or later. open spans the days that have any.
	dayFrom []int32
	open    rota.Days
	// lanes is how many cells each person has for each day.
	lanes int
	// groups is how many of the problem's groups count: all of them or none.
	groups int
	// rates is the cost of a minute on a day, by whether that is undesired and desired.
	rates [4]int64
	// overhang is the most minutes from the start of a day to the end of one of its shifts.
	overhang int64
	scale
}

func newTables(ctx context.Context, p *rota.Problem) (*tables, error) {
	t := &tables{Problem: p, numberOf: make([]int32, len(p.Shifts)), open: rota.Days{First: p.Days, Last: -1}}
	if p.Weights[rota.Balance] > 0 {
		t.groups = len(p.Groups)
	}
	t.rates[undesired], t.rates[desired] = p.Weights[rota.UndesiredDay], -p.Weights[rota.DesiredDay]
	t.rates[undesired|desired] = t.rates[undesired] + t.rates[desired]
	byDay, skew := make([][]int32, p.Days), int64(0)
	for i := range p.Shifts {
		s := &p.Shifts[i]
		t.overhang, skew = max(t.overhang, s.End-p.Midnights[s.Day]), max(skew, -s.Skew)
		if !s.Pinned {
			byDay[s.Day] = append(byDay[s.Day], int32(i))
			t.open = rota.Days{First: min(t.open.First, s.Day), Last: max(t.open.Last, s.Day)}
		}
	}
	t.overhang += skew
	t.shifts = make([]shift, 1, len(p.Shifts)+1)
	for _, sources := range byDay {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		t.addDay(sources)
	}
	t.dayFrom = append(t.dayFrom, int32(len(t.shifts)))
	t.lanes = t.countLanes()
	return t, nil
}

func (t *tables) addDay(sources []int32) {
	slices.SortFunc(sources, func(i, j int32) int {
		a, b := &t.Shifts[i], &t.Shifts[j]
		if a.Start != b.Start {
			return cmp.Compare(a.Start, b.Start)
		}
		return cmp.Or(cmp.Compare(a.End, b.End), a.Type-b.Type, a.Skill-b.Skill, int(i-j))
	})
	t.dayFrom = append(t.dayFrom, int32(len(t.shifts)))
	for _, source := range sources {
		t.numberOf[source] = int32(len(t.shifts))
		t.shifts = append(t.shifts, t.describe(source))
	}
	if day := len(t.dayFrom) - 1; day > 0 && len(sources) > 0 {
		t.link(t.shifts[t.dayFrom[day-1]:t.dayFrom[day]], t.dayFrom[day])
	}
}

func (t *tables) describe(source int32) shift {
	in := &t.Shifts[source]
	s := shift{
		Span: in.Span, skillBit: 1 << in.Skill, typeBit: 1 << t.ruleOf(in), day: int32(in.Day), length: int32(in.Length()),
		today: int32(t.MinutesOn(in, in.Day)), tomorrow: int32(t.MinutesOn(in, in.Day+1)),
		source: source, shiftType: int32(in.Type), rule: t.ruleOf(in), skill: int32(in.Skill),
	}
	s.odd = s.skillBit == 0 || in.LastDay > in.Day+1 || s.today == 0
	for g := range t.groups {
		if t.Groups[g].Holds(in) {
			s.groups |= 1 << g
		}
	}
	return s
}

func (t *tables) ruleOf(s *rota.Shift) int32 {
	if s.Type < t.RuledTypes {
		return int32(s.Type)
	}
	return 0
}

// link points each of yesterday's shifts to one of today's, which start at from: where it can, to one of the same
// type and skill, and no two to the same.
func (t *tables) link(yesterday []shift, from int32) {
	alike, today := map[[2]int32][]int32{}, t.shifts[from:]
	for i := range today {
		key := [2]int32{today[i].shiftType, today[i].skill}
		alike[key] = append(alike[key], from+int32(i))
	}
	for i := range yesterday {
		s := &yesterday[i]
		key := [2]int32{s.shiftType, s.skill}
		if queue := alike[key]; len(queue) > 0 {
			s.next, alike[key] = queue[0], append(queue[1:], queue[0])
		} else {
			s.next = from + int32(i*len(today)/len(yesterday))
		}
	}
}

// countLanes finds the most shifts that anyone could work on one day.
func (t *tables) countLanes() int {
	allowed, possible := int64(1), int64(1)
	for i := range t.People {
		allowed = max(allowed, t.most(rota.ShiftsPerDay, t.People[i].Contract.ShiftsPerDay))
	}
	for day := range t.Days {
		shifts, apart, free := t.shifts[t.dayFrom[day]:t.dayFrom[day+1]], int64(0), int64(rota.NoLimit)
		for i := len(shifts) - 1; i >= 0; i-- {
			if shifts[i].End <= free || t.Weights[rota.Overlap] == 0 {
				apart, free = apart+1, shifts[i].Start
			}
		}
		possible = max(possible, apart)
	}
	return int(max(1, min(allowed, possible, 255, int64(maxCells/(len(t.People)*t.Days)))))
}

// most is a maximum, unless its constraint is turned off.
func (t *tables) most(constraint int, limit int64) int64 {
	if t.Weights[constraint] == 0 {
		return rota.NoLimit
	}
	return limit
}
