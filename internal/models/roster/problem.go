package roster

import (
	"context"
	"slices"
	"time"

	"satisfactory/internal/models/roster/rota"
	"satisfactory/internal/models/roster/search"
	"satisfactory/model"
	"satisfactory/protocol"
)

// problem is a compiled input, with the names and the clock that explain it.
type problem struct {
	rota.Problem
	input *Input
	clock *model.Clock
}

// Patience grows with the number of places to fill, and is longer where contracts leave few legal rosters.
func (in *Input) Patience() time.Duration {
	const (
		least, most       = time.Second, 2 * time.Minute
		perPlace          = 8 * time.Millisecond
		perPlaceWhenTight = 25 * time.Millisecond
	)
	each := perPlace
	if slices.ContainsFunc(in.Contracts, func(c Contract) bool { return c.tight() }) {
		each = perPlaceWhenTight
	}
	patience := least
	for i := range in.Shifts {
		if shift := &in.Shifts[i]; !shift.Pinned {
			places := or(shift.PreferredEmployees, or(shift.MinEmployees, 1))
			patience = min(most, patience+each*time.Duration(max(1, min(places, int64(len(in.Employees))))))
		}
	}
	return patience.Round(100 * time.Millisecond)
}

func (c *Contract) tight() bool {
	return c.MinConsecutiveDays > 1 || c.MinConsecutiveDaysOff > 1 || slices.ContainsFunc(c.Limits, func(l Limit) bool { return l.MinTime > 0 })
}

func (p *problem) Search(ctx context.Context, start model.Start) (model.Search, error) {
	pins := p.tally()
	p.Score(p.pins(), pins)
	return search.New(ctx, &p.Problem, start, pins.Score())
}

func (p *problem) Given() model.Plan {
	plan := make(model.Plan, len(p.People))
	for i := range p.People {
		plan[i] = p.People[i].Given
	}
	return plan.Clone()
}

func (p *problem) Names() (rows, items []string) {
	rows, items = make([]string, len(p.People)), make([]string, len(p.Shifts))
	for i := range rows {
		rows[i] = p.name(i)
	}
	for i := range items {
		items[i] = p.id(int32(i))
	}
	return rows, items
}

func (p *problem) name(person int) string { return p.input.Employees[person].Name }
func (p *problem) id(shift int32) string  { return p.input.Shifts[shift].ID }

// heads counts the people on each shift.
func (p *problem) heads(plan model.Plan) []int64 {
	heads := make([]int64, len(p.Shifts))
	for _, row := range plan {
		for _, shift := range row {
			heads[shift]++
		}
	}
	return heads
}

// staff lists the people on each shift.
func (p *problem) staff(plan model.Plan) [][]int {
	staff := make([][]int, len(p.Shifts))
	for person, row := range plan {
		for _, shift := range row {
			staff[shift] = append(staff[shift], person)
		}
	}
	return staff
}

// open is how many places of a shift this head count leaves open. The past has none.
func (p *problem) open(shift int32, heads int64) int64 {
	if p.Shifts[shift].Past {
		return 0
	}
	return max(0, p.Shifts[shift].Least-heads)
}

func (p *problem) Output(plan model.Plan) model.Input {
	output := *p.input
	output.Shifts = slices.Clone(output.Shifts)
	for i, people := range p.staff(plan) {
		output.Shifts[i].Employee, output.Shifts[i].Employees = p.written(int32(i), people)
	}
	return &output
}

// forOne reports whether the output names a shift's people as employee rather than as employees.
func (p *problem) forOne(shift int32, heads int) bool { return p.Shifts[shift].Most == 1 && heads <= 1 }

// written is how the output names a shift's people.
func (p *problem) written(shift int32, people []int) (one *model.Ref, several []model.Ref) {
	several = make([]model.Ref, len(people))
	for i, person := range people {
		several[i] = model.Ref(p.name(person))
	}
	switch {
	case !p.forOne(shift, len(people)):
		return nil, several
	case len(people) == 1:
		return &several[0], nil
	default:
		return new(model.Ref), nil
	}
}

func (p *problem) Metrics() protocol.Figures {
	pinned, locations := 0, map[string]bool{}
	for i := range p.Shifts {
		if p.Shifts[i].Pinned {
			pinned++
		}
		locations[p.input.Shifts[i].Location] = true
	}
	delete(locations, "")
	return protocol.Figures{
		"employees": model.Count(len(p.People)), "shifts": model.Count(len(p.Shifts)),
		"pinnedShifts": model.Count(pinned), "locations": model.Count(len(locations)),
	}
}

// KPIs leave out history. Fairness is the part of all minutes that would stay put if everyone got their share of them.
func (p *problem) KPIs(plan model.Plan) protocol.Figures {
	assigned, unassigned := 0, 0
	for shift, heads := range p.heads(plan) {
		switch {
		case p.open(int32(shift), heads) > 0:
			unassigned++
		case heads > 0 && !p.Shifts[shift].History:
			assigned++
		}
	}
	s, given, gone := p.scorer(), 0, 0
	var worked, shared float64
	for person, row := range plan {
		worked, shared = worked+float64(p.minutes(&p.Groups[0], row)), shared+float64(p.Groups[0].Shares[person])
		s.eachGiven(person, row, func(_ int32, kept bool) {
			if given++; !kept {
				gone++
			}
		})
	}
	fair := 1.0
	if worked > 0 && shared > 0 {
		fair = 0
		for person, row := range plan {
			fair += min(float64(p.minutes(&p.Groups[0], row))/worked, float64(p.Groups[0].Shares[person])/shared)
		}
	}
	return protocol.Figures{
		"assignedShifts": model.Count(assigned), "unassignedShifts": model.Count(unassigned),
		"workingTimeFairnessPercentage": model.Percent(fair, 1), "disruptionPercentage": model.Percent(gone, given),
	}
}
