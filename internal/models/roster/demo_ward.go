package roster

import (
	"math/rand/v2"
	"time"

	"satisfactory/internal/models/roster/rota"
	"satisfactory/model"
)

const wardDays = 28

var (
	wardEarly = demoHours{"Early", 7 * time.Hour, 8 * time.Hour}
	wardLate  = demoHours{"Late", 13*time.Hour + 30*time.Minute, 8 * time.Hour}
	wardNight = demoHours{"Night", 21 * time.Hour, 10 * time.Hour}
)

// ward is a hospital ward: a senior nurse in charge of every shift, and a team whose size follows the day.
func ward() *Input {
	in := &Input{
		TimeZone:    "Europe/London",
		BalanceAlso: []BalanceGroup{{ShiftTypes: []string{"Night"}}, {Weekend: true}},
		Contracts:   []Contract{wardContract("full-time", 134, 156, 5, 6), wardContract("80%", 104, 126, 4, 5), wardContract("60%", 76, 96, 4, 4)},
	}
	random := rand.New(rand.NewPCG(40, 1))
	for i := range 40 {
		in.Employees = append(in.Employees, wardNurse(i, random))
	}
	for day := range wardDays {
		for _, team := range []struct {
			demoHours
			weekday, weekend int64
		}{{wardEarly, 10, 6}, {wardLate, 7, 5}, {wardNight, 3, 3}} {
			lead, shift, size := team.on(day, "-lead"), team.on(day, ""), team.weekday
			if rota.IsWeekend(day) {
				size = team.weekend
			}
			lead.RequiredSkill, lead.Priority = "Senior", new(int64(3))
			shift.RequiredSkill, shift.MinEmployees, shift.PreferredEmployees, shift.MaxEmployees = "Nurse", new(size-1), new(size), new(size+1)
			in.Shifts = append(in.Shifts, lead, shift)
		}
	}
	return in
}

func wardContract(name string, leastHours, mostHours float64, daysInARow, nights int64) Contract {
	return Contract{
		Name: name, MinRest: inHours(11), RestAfter: map[string]model.Duration{"Night": *inHours(46)},
		ForbiddenSuccessions: [][2]string{{"Early", "Night"}},
		MaxConsecutiveDays:   &daysInARow, MinConsecutiveDays: 2, MinConsecutiveDaysOff: 2,
		MaxConsecutiveDaysOfType: map[string]int64{"Night": 3}, MaxWeekends: new(int64(2)),
		Limits: []Limit{
			{Period: "SCHEDULE", MinTime: *inHours(leastHours), MaxTime: inHours(mostHours)},
			{Period: "SCHEDULE", ShiftTypes: []string{"Night"}, MaxShifts: &nights},
			{Period: "WEEK", MaxTime: inHours(float64(daysInARow)*8 + 8)},
		},
	}
}

func wardNurse(i int, random *rand.Rand) Employee {
	nurse := Employee{Name: demoName(i), Skills: []string{"Nurse"}, Contract: "full-time"}
	if i%10 < 3 {
		nurse.Skills = append(nurse.Skills, "Senior")
	}
	switch i % 8 {
	case 3, 5:
		nurse.Contract, nurse.FTEPercent = "80%", new(int64(80))
	case 7:
		nurse.Contract, nurse.FTEPercent = "60%", new(int64(60))
	}
	if i%6 == 4 {
		for day := range 7 {
			nurse.LeaveDates = append(nurse.LeaveDates, demoDate(i/6%4*7+day))
		}
	} else if i%4 == 1 {
		nurse.UnavailableDates = append(nurse.UnavailableDates, demoDate(random.IntN(4)*7+random.IntN(5)))
	}
	days := random.Perm(wardDays)
	nurse.UndesiredDates = append(nurse.UndesiredDates, demoDate(min(days[0], days[1])), demoDate(max(days[0], days[1])))
	for j, wish := range []struct {
		demoHours
		wanted bool
	}{{wardEarly, true}, {wardLate, i%2 == 0}, {wardNight, false}} {
		request := Request{Shift: wish.id(days[2+j], "")}
		if !wish.wanted {
			request.Wanted = new(false)
		}
		nurse.Requests = append(nurse.Requests, request)
	}
	return nurse
}
