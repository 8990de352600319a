// Package rota is a rostering problem once it is compiled: numbers in place of names, minutes in place of times. The
// plain scorer and the search both read it, and neither changes it.
package rota

import (
	"math"
	"slices"

	"satisfactory/model"
)

// The constraints, by their index in a Tally and in Weights.
const (
	MissingSkill = iota
	Overlap
	MinimumRest
	ShiftsPerDay
	Unavailable
	Succession
	ConsecutiveDays
	Weekends
	PeriodMaximum
	MaxEmployees
	OpenShift
	PeriodMinimum
	PreferredEmployees
	UndesiredDay
	DesiredDay
	ShiftRequest
	Balance
	Disruption
)

// NoLimit stands for a maximum that was not given.
const NoLimit = math.MaxInt64

// Problem is who there is, what there is to do, and the rules. People and shifts are numbered as in the input.
type Problem struct {
	Calendar
	People    []Person
	Shifts    []Shift
	Contracts []Contract
	// Groups are shared out fairly, each on its own. The first is every shift of the schedule.
	Groups  []Group
	Weights model.Weights
	// Types and Skills hold the names by number; 0 is none. Only the first RuledTypes types are named by a contract.
	Types, Skills []string
	RuledTypes    int
}

// Span is a stretch of time, in minutes since 1970.
type Span struct{ Start, End int64 }

// Length is in minutes.
func (s Span) Length() int64 { return s.End - s.Start }

// Shared is how many minutes two spans have in common.
func (s Span) Shared(other Span) int64 {
	return max(0, min(s.End, other.End)-max(s.Start, other.Start))
}

// Shift is a stretch of work for some number of people.
type Shift struct {
	Span
	// Day is the day that it starts on, and LastDay the last that it touches.
	Day, LastDay int
	// Skew is how many minutes after the Calendar's its own midnights are, where each time has its own offset.
	Skew                          int64
	Type, Skill                   int
	Least, Preferred, Most        int64
	UnderCost, OverCost, Priority int64
	// History implies Past, and Past implies Pinned.
	History, Past, Pinned bool
}

// Short is the cost of the places left open by this head count, before weighting.
func (s *Shift) Short(heads int64) int64 {
	k := max(0, s.Least-heads)
	if k%2 == 0 {
		return k / 2 * s.Priority * (k + 1)
	}
	return (k/2 + 1) * s.Priority * k
}

// OffPreferred is the cost of this head count not being the preferred one, before weighting.
func (s *Shift) OffPreferred(heads int64) int64 {
	return max(0, s.Preferred-max(heads, s.Least))*s.UnderCost + max(0, heads-s.Preferred)*s.OverCost
}

// Person is an employee. Lists of numbers are sorted and have no repeats.
type Person struct {
	Contract *Contract
	Skills   []int
	// Away holds the days that are unavailable or leave.
	Away, Leave, Undesired, Desired []int
	AwayTimes                       []Span
	// Requests leaves out those for past shifts.
	Requests []Request
	// Given holds the shifts that the input gives the person, in order of time.
	Given []int32
}

// Has reports whether the person has a skill. Everyone has skill 0.
func (p *Person) Has(skill int) bool {
	_, found := slices.BinarySearch(p.Skills, skill)
	return found || skill == 0
}

// Request is a wish to work a shift, or not to.
type Request struct {
	Shift  int32
	Wanted bool
	Weight int64
}

// Group is a set of shifts whose minutes are shared out fairly.
type Group struct {
	Types   TypeSet
	Weekend bool
	// Shares holds each person's fair number of minutes.
	Shares []int64
}

// Holds reports whether a shift belongs to the group.
func (g *Group) Holds(s *Shift) bool {
	return !s.History && (!g.Weekend || IsWeekend(s.Day)) && g.Types.Holds(s.Type)
}

// TypeSet is a sorted list of shift types. The empty set stands for all of them.
type TypeSet []int

// Holds reports whether the set covers a type.
func (t TypeSet) Holds(shiftType int) bool {
	_, found := slices.BinarySearch(t, shiftType)
	return found || len(t) == 0
}

// Earlier orders two shifts by their start, and then as the input lists them.
func (p *Problem) Earlier(a, b int32) int {
	if gap := p.Shifts[a].Start - p.Shifts[b].Start; gap != 0 {
		return int(max(-1, min(1, gap)))
	}
	return int(a - b)
}
