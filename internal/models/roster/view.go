package roster

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"satisfactory/internal/models/roster/rota"
	"satisfactory/model"
)

// Tables shows people by days, then what the grid's codes stand for, then each person's hours.
func (p *problem) Tables(plan model.Plan) []model.Table {
	codes, key := p.codes()
	return []model.Table{p.grid(plan, codes, key), *key, p.hoursTable(plan)}
}

func (p *problem) inOrder(row []int32) []int32 {
	return slices.SortedFunc(slices.Values(row), p.Earlier)
}

// grid also adds to the key the marks that it uses for days away.
func (p *problem) grid(plan model.Plan, codes []string, key *model.Table) model.Table {
	grid := model.Table{Title: "Roster", Grid: true, Columns: []model.Column{{Name: "Employee"}}}
	schedule := rota.Days{First: p.First, Last: p.Last}
	for day := p.First; day <= p.Last; day++ {
		date := p.Date(day).Time()
		name := date.Format("Mon")[:2] + date.Format(" 2")
		if day == p.First || date.Day() == 1 {
			name += date.Format(" Jan")
		}
		grid.Columns = append(grid.Columns, model.Column{Name: name, Shaded: rota.IsWeekend(day)})
	}
	const awayMark = "×"
	anyAway := false
	for person, row := range plan {
		cells := make([]string, 1+schedule.Count())
		for _, id := range p.inOrder(row) {
			if shift := &p.Shifts[id]; !shift.History {
				cell := &cells[1+shift.Day-p.First]
				*cell = strings.TrimPrefix(*cell+"+"+codes[id], "+")
			}
		}
		for _, day := range schedule.Among(p.People[person].Away) {
			cells[1+day-p.First], anyAway = cmp.Or(cells[1+day-p.First], awayMark), true
		}
		cells[0] = p.name(person)
		grid.Rows = append(grid.Rows, cells)
	}
	if anyAway {
		key.Rows = append(key.Rows, []string{awayMark, "unavailable or on leave"})
	}
	return grid
}

func decimalHours(minutes int64) string {
	return strings.TrimSuffix(strconv.FormatFloat(float64(minutes)/60, 'f', 1, 64), ".0")
}

func (p *problem) hoursTable(plan model.Plan) model.Table {
	table := model.Table{Title: "Hours", Columns: []model.Column{
		{Name: "Employee"}, {Name: "Shifts", Numeric: true}, {Name: "Weekends", Numeric: true}, {Name: "Hours", Numeric: true}, {Name: "Fair share", Numeric: true, Goal: true},
	}}
	for i := 1; i < len(p.Groups); i++ {
		name := p.groupName(&p.Groups[i])
		table.Columns = append(table.Columns, model.Column{Name: strings.Replace(name, "weekend", "Weekend", 1), Numeric: true})
	}
	for person, row := range plan {
		shifts, weekends := 0, map[int]bool{}
		for _, id := range row {
			if shift := &p.Shifts[id]; !shift.History {
				if shifts++; rota.IsWeekend(shift.Day) {
					weekends[shift.Day/7] = true
				}
			}
		}
		cells := []string{p.name(person), strconv.Itoa(shifts), strconv.Itoa(len(weekends))}
		for i := range p.Groups {
			if cells = append(cells, decimalHours(p.minutes(&p.Groups[i], row))); i == 0 {
				cells = append(cells, decimalHours(p.Groups[0].Shares[person]))
			}
		}
		table.Rows = append(table.Rows, cells)
	}
	return table
}

// Records has a row for each assignment and each open place, in order of time. A shift with nobody always has one.
func (p *problem) Records(plan model.Plan) model.Table {
	table := model.Table{Title: "Assignments", Columns: []model.Column{
		{Name: "shift"}, {Name: "employee"}, {Name: "start"}, {Name: "end"}, {Name: "hours", Numeric: true},
		{Name: "type"}, {Name: "location"}, {Name: "requiredSkill"}, {Name: "status"},
	}}
	staff := p.staff(plan)
	for _, id := range p.allInOrder() {
		in, people := &p.input.Shifts[id], staff[id]
		add := func(employee, status string) {
			table.Rows = append(table.Rows, []string{
				in.ID, employee, in.Start.String(), in.End.String(), decimalHours(p.Shifts[id].Length()), in.Type, in.Location, in.RequiredSkill, status,
			})
		}
		status := "assigned"
		if p.Shifts[id].Pinned {
			status = "pinned"
		}
		for _, person := range people {
			add(p.name(person), status)
		}
		// A shift may ask for billions. Past the number of people there are, more rows say nothing.
		open := min(p.open(id, int64(len(people))), int64(len(p.People)))
		for range open {
			add("", "open")
		}
		if open == 0 && len(people) == 0 {
			add("", "empty")
		}
	}
	return table
}

func (p *problem) allInOrder() []int32 {
	ids := make([]int32, len(p.Shifts))
	for i := range ids {
		ids[i] = int32(i)
	}
	slices.SortFunc(ids, p.Earlier)
	return ids
}

func (p *problem) Tracks(plan model.Plan) []model.Track {
	track := func(name string, row []int32) model.Track {
		track := model.Track{Name: name, Floating: p.clock.Floating()}
		for _, id := range p.inOrder(row) {
			in := &p.input.Shifts[id]
			start, end := p.times(id)
			track.Entries = append(track.Entries, model.Entry{ID: in.ID, Title: cmp.Or(in.Type, in.RequiredSkill, in.ID), Place: in.Location, Start: start, End: end})
		}
		return track
	}
	tracks := make([]model.Track, 0, len(plan)+1)
	for person, row := range plan {
		tracks = append(tracks, track(p.name(person), row))
	}
	var open []int32
	for id, heads := range p.heads(plan) {
		if p.open(int32(id), heads) > 0 {
			open = append(open, int32(id))
		}
	}
	return append(tracks, track("", open))
}
