package roster

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"time"

	"satisfactory/model"
	"satisfactory/protocol"
)

var demos = []model.Demo{
	{
		DemoInfo: protocol.DemoInfo{ID: "SMALL", Description: "15 people over 2 weeks, with skills, days away and days they would rather work or not."},
		Input:    func() model.Input { return clinic(15, 2, 3) },
	},
	{
		DemoInfo: protocol.DemoInfo{ID: "LARGE", Description: "50 people over 4 weeks in ten departments."},
		Input:    func() model.Input { return clinic(50, 4, 10) },
	},
	{
		DemoInfo: protocol.DemoInfo{ID: "WARD", Description: "40 nurses over 4 weeks, with contracts, head counts, leave and requests."},
		Input:    func() model.Input { return ward() },
	},
}

// demoMonday is the first day of every demo.
var demoMonday = time.Date(2027, time.February, 1, 0, 0, 0, 0, time.UTC)

func demoDate(day int) model.Date { return model.DateOf(int(demoMonday.Unix()/(24*60*60)) + day) }

// demoName is a different name for each number up to 500.
func demoName(i int) string {
	first := strings.Fields("Ada Ben Cleo Dev Elif Femi Gus Hana Ivo Jun Kira Luis Mira Noor Otto Pia Quin Rosa Sami Tara Uma Vik Wren Yara Zoe")
	last := strings.Fields("Abara Berg Costa Diaz Eze Fox Gill Haas Ito Joshi Kaya Lund Mori Novak Okafor Park Reyes Shah Toth Vega")
	return first[i%len(first)] + " " + last[(i*7+i/100)%len(last)]
}

// demoHours is a type of shift and its place in the day.
type demoHours struct {
	name          string
	start, length time.Duration
}

func (h demoHours) on(day int, suffix string) Shift {
	start := demoMonday.AddDate(0, 0, day).Add(h.start)
	return Shift{ID: h.id(day, suffix), Type: h.name, Start: model.WallTime(start), End: model.WallTime(start.Add(h.length))}
}

func (h demoHours) id(day int, suffix string) string {
	return strings.ToLower(fmt.Sprintf("%s-%s%s", demoDate(day).Time().Format("Jan02"), h.name, suffix))
}

// clinic has shifts for one, in departments that are staffed around the clock or only by day.
func clinic(people, weeks, departments int) *Input {
	random := rand.New(rand.NewPCG(uint64(people), 1))
	in := &Input{
		BalanceAlso: []BalanceGroup{{ShiftTypes: []string{"Night"}}},
		Contracts: []Contract{{
			Name: "standard", MinRest: inHours(11), MaxConsecutiveDays: new(int64(5)), Limits: []Limit{{Period: "WEEK", MaxTime: inHours(48)}},
		}},
	}
	for i := range people {
		employee := Employee{Name: demoName(i), Contract: "standard", Skills: []string{"Nurse"}}
		if i%3 == 0 {
			employee.Skills = []string{"Doctor"}
		} else if i%2 == 0 {
			employee.Skills = append(employee.Skills, "Triage")
		}
		for day := range 7 * weeks {
			lists := []*[]model.Date{&employee.UnavailableDates, &employee.UndesiredDates, &employee.DesiredDates}
			if roll := random.IntN(14); roll < len(lists) {
				*lists[roll] = append(*lists[roll], demoDate(day))
			}
		}
		in.Employees = append(in.Employees, employee)
	}
	const h = time.Hour
	early, late, night, daytime := demoHours{"Early", 6 * h, 8 * h}, demoHours{"Late", 14 * h, 8 * h}, demoHours{"Night", 22 * h, 8 * h}, demoHours{"Day", 9 * h, 8 * h}
	type post struct {
		demoHours
		skill string
	}
	patterns := [][]post{
		{{early, "Triage"}, {late, "Doctor"}, {night, "Nurse"}},
		{{early, "Nurse"}, {daytime, "Doctor"}, {late, "Nurse"}},
		{{early, "Nurse"}, {late, "Nurse"}, {night, "Doctor"}},
	}
	names := strings.Fields("Emergency Outpatients Surgery Cardiology Maternity Oncology Paediatrics Neurology Radiology Geriatrics")
	for day := range 7 * weeks {
		for i, department := range names[:departments] {
			for _, post := range patterns[i%len(patterns)] {
				shift := post.on(day, "-"+department)
				shift.Location, shift.RequiredSkill = department, post.skill
				in.Shifts = append(in.Shifts, shift)
			}
		}
	}
	return in
}

func inHours(hours float64) *model.Duration { return new(model.Duration(hours * 60 * 60)) }
