package roster

import (
	"slices"

	"satisfactory/model"
)

// Input is a rostering problem as it is written. With people filled in, it is the output too.
type Input struct {
	_             struct{}       `ignore:"score,solverStatus"`
	TimeZone      string         `json:"timeZone,omitzero" doc:"The IANA zone of calendar days, and of times that have no offset."`
	ScheduleStart model.Date     `json:"scheduleStart,omitzero" doc:"The first day to plan; by default the first that has a shift. Shifts before it are history."`
	ScheduleEnd   model.Date     `json:"scheduleEnd,omitzero" doc:"The last day to plan; by default the last that has a shift."`
	FreezeTime    model.DateTime `json:"freezeTime,omitzero" doc:"Shifts that start before this are past, and keep their people."`
	BalanceAlso   []BalanceGroup `json:"balanceAlso,omitempty" limit:"63" doc:"Kinds of shift, such as nights, that are each shared out fairly as well."`
	Contracts     []Contract     `json:"contracts,omitempty" doc:"Working rules, which employees refer to by name."`
	Employees     []Employee     `json:"employees" required:"true" limit:"10000" doc:"The people who can be given shifts."`
	Shifts        []Shift        `json:"shifts" required:"true" limit:"500000" doc:"The work to be covered."`
}

// BalanceGroup picks shifts that are shared out fairly on their own.
type BalanceGroup struct {
	ShiftTypes []string `json:"shiftTypes,omitempty" doc:"Only shifts of these types."`
	Weekend    bool     `json:"weekend,omitzero" doc:"Only shifts that start on a Saturday or a Sunday."`
}

// Employee is someone who can be given shifts.
type Employee struct {
	Name             string       `json:"name" required:"true" key:"true" doc:"Unique among employees."`
	Skills           []string     `json:"skills,omitempty" doc:"Matched exactly against a shift's requiredSkill."`
	Contract         string       `json:"contract,omitzero" doc:"The name of a contract. Without one: a shift a day at most, and 10 hours of rest."`
	FTEPercent       *int64       `json:"ftePercent,omitzero" default:"100" doc:"The size of the post, which sets the person's fair share of the work."`
	UnavailableDates []model.Date `json:"unavailableDates,omitempty" doc:"Days that no shift of the person's may touch."`
	UndesiredDates   []model.Date `json:"undesiredDates,omitempty" doc:"Days that the person would rather have off."`
	DesiredDates     []model.Date `json:"desiredDates,omitempty" doc:"Days that the person would like to work."`
	LeaveDates       []model.Date `json:"leaveDates,omitempty" doc:"Unavailable days that also lower the fair share and the contract's minTime."`
	UnavailableTimes []TimeSpan   `json:"unavailableTimes,omitempty" doc:"Times that no shift of the person's may touch."`
	Requests         []Request    `json:"requests,omitempty" doc:"Wishes for or against single shifts."`
}

// TimeSpan is a stretch of time.
type TimeSpan struct {
	Start model.DateTime `json:"start" required:"true" doc:"When it begins."`
	End   model.DateTime `json:"end" required:"true" doc:"When it is over."`
}

// Request is a wish to work a shift, or not to.
type Request struct {
	Shift  string `json:"shift" required:"true" doc:"The id of a shift."`
	Wanted *bool  `json:"wanted,omitzero" default:"true" doc:"False asks not to work it."`
	Weight *int64 `json:"weight,omitzero" default:"480" doc:"The cost of not granting it."`
}

// Shift is a stretch of work for some number of people.
type Shift struct {
	ID                 string         `json:"id" required:"true" key:"true" doc:"Unique among shifts."`
	Start              model.DateTime `json:"start" required:"true" doc:"When it begins. It is worked on that day."`
	End                model.DateTime `json:"end" required:"true" doc:"When it is over."`
	Location           string         `json:"location,omitzero" doc:"Where it is worked; shown, and not planned by."`
	RequiredSkill      string         `json:"requiredSkill,omitzero" doc:"What everyone on it must have."`
	Type               string         `json:"type,omitzero" doc:"A label, such as Night, for contracts and balanceAlso to refer to."`
	MinEmployees       *int64         `json:"minEmployees,omitzero" default:"1" doc:"With fewer people than this, it has open places."`
	PreferredEmployees *int64         `json:"preferredEmployees,omitzero" doc:"The ideal head count; by default minEmployees."`
	MaxEmployees       *int64         `json:"maxEmployees,omitzero" doc:"The most people; by default preferredEmployees, and at least 1."`
	UnderCost          *int64         `json:"underCost,omitzero" default:"1000" doc:"The cost of each person fewer than preferred."`
	OverCost           *int64         `json:"overCost,omitzero" default:"1000" doc:"The cost of each person more than preferred."`
	Priority           *int64         `json:"priority,omitzero" default:"1" doc:"Multiplies the cost of its open places."`
	Employee           *model.Ref     `json:"employee,omitzero" excludes:"employees" doc:"Who works it, on a shift for one."`
	Employees          []model.Ref    `json:"employees,omitzero" excludes:"employee" doc:"Who works it, on a shift for several."`
	Pinned             bool           `json:"pinned,omitzero" doc:"Keep exactly the people listed, even if that is nobody."`
}

// Contract holds the rules for a person's shifts.
type Contract struct {
	Name                     string                    `json:"name" required:"true" key:"true" doc:"Unique among contracts."`
	MinRest                  *model.Duration           `json:"minRest,omitzero" default:"PT10H" doc:"The least time between shifts that are worked on different days."`
	MaxShiftsPerDay          *int64                    `json:"maxShiftsPerDay,omitzero" default:"1" doc:"The most shifts that start on one day."`
	RestAfter                map[string]model.Duration `json:"restAfter,omitempty" doc:"By shift type: the rest that takes the place of minRest before a shift of another type."`
	ForbiddenSuccessions     [][2]string               `json:"forbiddenSuccessions,omitempty" doc:"Pairs of shift types. The second is not worked on the day after the first."`
	MaxConsecutiveDays       *int64                    `json:"maxConsecutiveDays,omitzero" doc:"The most working days in a row."`
	MinConsecutiveDays       int64                     `json:"minConsecutiveDays,omitzero" doc:"The fewest working days in a row."`
	MinConsecutiveDaysOff    int64                     `json:"minConsecutiveDaysOff,omitzero" doc:"The fewest days off in a row."`
	MaxConsecutiveDaysOfType map[string]int64          `json:"maxConsecutiveDaysOfType,omitempty" doc:"By shift type: the most days in a row with such a shift."`
	MaxWeekends              *int64                    `json:"maxWeekends,omitzero" doc:"The most weekends with any work, in the whole schedule."`
	Limits                   []Limit                   `json:"limits,omitempty" limit:"1000" doc:"Bounds on hours and shifts."`
}

// Limit bounds a person's work in each period.
type Limit struct {
	Period     string          `json:"period" required:"true" enum:"WEEK,MONTH,SCHEDULE" doc:"What it counts over. A week starts on Monday."`
	ShiftTypes []string        `json:"shiftTypes,omitempty" doc:"Count only shifts of these types."`
	MinTime    model.Duration  `json:"minTime,omitzero" doc:"The time to reach in each period that lies wholly in the schedule."`
	MaxTime    *model.Duration `json:"maxTime,omitzero" doc:"The most time."`
	MaxShifts  *int64          `json:"maxShifts,omitzero" doc:"The most shifts."`
}

// Reconcile drops the assignments of employees, and the requests for shifts, that a patch removed. A name that was
// never there stays, for Compile to refuse. A shift that loses someone loses its pin, which would hold the place open.
// One that is past stays as it is without a pin.
func (in *Input) Reconcile(before model.Input) {
	old, ok := before.(*Input)
	if !ok {
		return
	}
	left := model.Removed(old.Employees, in.Employees, func(e *Employee) model.Ref { return model.Ref(e.Name) })
	for i := range in.Shifts {
		shift := &in.Shifts[i]
		if shift.Employee != nil && left[*shift.Employee] {
			shift.Employee, shift.Pinned = nil, false
		}
		heads := len(shift.Employees)
		shift.Employees = slices.DeleteFunc(shift.Employees, func(name model.Ref) bool { return left[name] })
		shift.Pinned = shift.Pinned && len(shift.Employees) == heads
	}
	cancelled := model.Removed(old.Shifts, in.Shifts, func(s *Shift) string { return s.ID })
	for i := range in.Employees {
		employee := &in.Employees[i]
		employee.Requests = slices.DeleteFunc(employee.Requests, func(r Request) bool { return cancelled[r.Shift] })
	}
}

// or is the value of an optional field.
func or[T any](field *T, absent T) T {
	if field == nil {
		return absent
	}
	return *field
}
