package roster

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"satisfactory/internal/models/roster/rota"
	"satisfactory/model"
	"satisfactory/protocol"
)

// What may stand between a person and an open place, besides a hard constraint.
const (
	isFree = rota.MaxEmployees + iota
	isOnIt
	causeCount
)

// obstacles words each cause, for one person and for several. Where many apply, the first counts.
var obstacles = []struct {
	cause     int
	one, many string
}{
	{isOnIt, "is on it", "are on it"},
	{rota.MissingSkill, "lacks the skill", "lack the skill"},
	{rota.Unavailable, "is away", "are away"},
	{rota.ShiftsPerDay, "works that day", "work that day"},
	{rota.Overlap, "works at that time", "work at that time"},
	{rota.MinimumRest, "would rest too little", "would rest too little"},
	{rota.Succession, "has a shift that may not be next to it", "have a shift that may not be next to it"},
	{rota.PeriodMaximum, "would pass a limit of their contract", "would pass a limit of their contract"},
	{rota.Weekends, "would work too many weekends", "would work too many weekends"},
	{rota.ConsecutiveDays, "would have too long or short a run of days", "would have too long or short a run of days"},
	{isFree, "could take it", "could take it"},
}

// inquiry asks the plain scorer why people cannot take shifts. Shifts at the same hours meet a contract alike, so it
// asks once for them all.
type inquiry struct {
	*scorer
	plan   model.Plan
	people []int
	// before holds the hard costs of each of people's contracts as the plan stands.
	before   [][rota.MaxEmployees]int64
	verdicts map[hoursOfWork][]int8
	trial    []int32
}

type hoursOfWork struct {
	rota.Span
	day, shiftType int
}

// Unassigned counts, for each shift with an open place, the people whom each rule keeps from it.
func (p *problem) Unassigned(plan model.Plan) []protocol.Unassigned {
	var open []int32
	staff, q := p.staff(plan), inquiry{scorer: p.scorer(), plan: plan, verdicts: map[hoursOfWork][]int8{}}
	for shift, people := range staff {
		if id := int32(shift); p.open(id, int64(len(people))) > 0 {
			open, q.verdicts[p.hoursOf(id)] = append(open, id), nil
		}
	}
	if len(open) == 0 {
		return nil
	}
	q.tally = p.tally()
	q.choosePeople(len(open))
	unassigned := make([]protocol.Unassigned, len(open))
	for i, id := range open {
		unassigned[i] = q.explain(id, staff[id])
	}
	return unassigned
}

func (p *problem) hoursOf(id int32) hoursOfWork {
	return hoursOfWork{p.Shifts[id].Span, p.Shifts[id].Day, p.Shifts[id].Type}
}

// choosePeople takes everyone, or an even sample where that would take seconds.
func (q *inquiry) choosePeople(open int) {
	const budget, perGlance = 20_000_000, 4 // in units of scoring one day
	work := 0
	for person, row := range q.plan {
		contract := q.People[person].Contract
		work += open*perGlance + len(q.verdicts)*(q.Days+len(row)*(4+len(contract.Limits)))
	}
	for person := 0; person < len(q.People); person += 1 + work/budget {
		q.people, q.before = append(q.people, person), append(q.before, q.hardCosts(person, q.plan[person]))
	}
}

func (q *inquiry) hardCosts(person int, row []int32) (costs [rota.MaxEmployees]int64) {
	q.tally.Reset()
	q.contract(person, row)
	for constraint := range costs {
		costs[constraint] = q.tally.Cost(constraint)
	}
	return costs
}

// cause is what keeps the nth of people from a shift that they are not on.
func (q *inquiry) cause(nth int, id int32, verdicts []int8) int {
	person := q.people[nth]
	q.tally.Reset()
	if q.skill(person, id); q.tally.Cost(rota.MissingSkill) > 0 {
		return rota.MissingSkill
	}
	if q.availability(person, id); q.tally.Cost(rota.Unavailable) > 0 {
		return rota.Unavailable
	}
	if verdicts[nth] == 0 {
		q.trial = append(append(q.trial[:0], q.plan[person]...), id)
		after := q.hardCosts(person, q.trial)
		for _, obstacle := range obstacles {
			if cause := obstacle.cause; cause == isFree || cause < isFree && after[cause] > q.before[nth][cause] {
				verdicts[nth] = int8(cause)
				break
			}
		}
	}
	return int(verdicts[nth])
}

func (q *inquiry) explain(id int32, staff []int) protocol.Unassigned {
	text := fmt.Sprintf("%s is %s short", q.shiftName(id), several(q.open(id, int64(len(staff))), "person"))
	if q.Shifts[id].Pinned {
		return protocol.Unassigned{ID: q.id(id), Text: text + ", and is pinned that way", Causes: []protocol.Cause{}}
	}
	if q.verdicts[q.hoursOf(id)] == nil {
		q.verdicts[q.hoursOf(id)] = make([]int8, len(q.people))
	}
	var counts [causeCount]int
	verdicts := q.verdicts[q.hoursOf(id)]
	for nth, person := range q.people {
		if _, onIt := slices.BinarySearch(staff, person); onIt {
			counts[isOnIt]++
		} else {
			counts[q.cause(nth, id, verdicts)]++
		}
	}
	causes, phrases := []protocol.Cause{}, []string{}
	for _, obstacle := range obstacles {
		switch count := counts[obstacle.cause]; count {
		case 0:
			continue
		case 1:
			phrases = append(phrases, "1 "+obstacle.one)
		default:
			phrases = append(phrases, fmt.Sprint(count, " ", obstacle.many))
		}
		if obstacle.cause < isFree {
			causes = append(causes, protocol.Cause{Constraint: constraints[obstacle.cause].Key, Count: counts[obstacle.cause]})
		}
	}
	slices.SortStableFunc(causes, func(a, b protocol.Cause) int { return cmp.Compare(b.Count, a.Count) })
	among := several(len(q.people), "person")
	if len(q.people) < len(q.People) {
		among = fmt.Sprintf("a sample of %d of the %d people", len(q.people), len(q.People))
	}
	return protocol.Unassigned{ID: q.id(id), Text: fmt.Sprintf("%s: of %s, %s", text, among, strings.Join(phrases, ", ")), Causes: causes}
}
