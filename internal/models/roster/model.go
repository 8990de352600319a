// Package roster is the employee-scheduling model: its input, validation, plain scorer, explanations and views. A
// plan's rows are employees and its items are shifts. The search is in the package below, and nothing here does I/O.
package roster

import (
	"satisfactory/internal/models/roster/rota"
	"satisfactory/model"
	"satisfactory/protocol"
)

// Model describes employee scheduling.
func Model() *model.Model {
	return &model.Model{
		ModelInfo: protocol.ModelInfo{
			Name: "employee-scheduling", Version: "v1", Entity: "schedules",
			Description: "Gives shifts to people, within their contracts, fairly and as they wish.",
		},
		Constraints: constraints,
		KPIs: []protocol.FigureInfo{
			{Key: "assignedShifts", Name: "Shifts covered"},
			{Key: "unassignedShifts", Name: "Shifts with open places"},
			{Key: "workingTimeFairnessPercentage", Name: "Fairness of hours, %"},
			{Key: "disruptionPercentage", Name: "Assignments changed, %"},
		},
		InputMetrics: []protocol.FigureInfo{
			{Key: "employees", Name: "Employees"},
			{Key: "shifts", Name: "Shifts"},
			{Key: "pinnedShifts", Name: "Pinned shifts"},
			{Key: "locations", Name: "Locations"},
		},
		IssueTypes: issueTypes,
		Demos:      demos,
		NewInput:   func() model.Input { return &Input{} },
	}
}

var constraints = []protocol.Constraint{
	rota.MissingSkill:    rule(protocol.Hard, "missingRequiredSkill", "Missing skill", "A person on a shift whose skill they lack."),
	rota.Overlap:         rule(protocol.Hard, "overlappingShift", "Overlapping shifts", "A minute that two shifts of one person share."),
	rota.MinimumRest:     rule(protocol.Hard, "minimumRest", "Minimum rest", "A minute of rest missing between shifts on different days."),
	rota.ShiftsPerDay:    rule(protocol.Hard, "maxShiftsPerDay", "Shifts per day", "A shift too many on one person's day."),
	rota.Unavailable:     rule(protocol.Hard, "unavailableEmployee", "Unavailable employee", "A minute worked while unavailable or on leave."),
	rota.Succession:      rule(protocol.Hard, "forbiddenSuccession", "Forbidden succession", "A shift on the day after one that it may not follow."),
	rota.ConsecutiveDays: rule(protocol.Hard, "consecutiveDays", "Consecutive days", "A day by which a run of days on or off is too long or too short."),
	rota.Weekends:        rule(protocol.Hard, "maxWeekends", "Weekends", "A weekend too many."),
	rota.PeriodMaximum:   rule(protocol.Hard, "periodMaximum", "Period maximum", "A minute or a shift over a contract's limit."),
	rota.MaxEmployees:    rule(protocol.Hard, "maxEmployees", "Too many people", "A person more than a shift may have."),
	rota.OpenShift: {
		Key: "openShift", Name: "Open shift", Level: protocol.Medium, DefaultWeight: 100,
		Description: "A shift's first open place, times its priority. The second counts twice, the third three times.",
	},
	rota.PeriodMinimum:      rule(protocol.Medium, "periodMinimum", "Contracted hours", "An hour, or part of one, short of a contract's minimum."),
	rota.PreferredEmployees: rule(protocol.Soft, "preferredEmployees", "Preferred head count", "A unit of a shift's underCost or overCost."),
	rota.UndesiredDay:       rule(protocol.Soft, "undesiredDayForEmployee", "Undesired day", "A minute worked on an undesired date."),
	rota.DesiredDay:         rule(protocol.Soft, "desiredDayForEmployee", "Desired day", "A minute worked on a desired date, as a reward."),
	rota.ShiftRequest:       rule(protocol.Soft, "shiftRequest", "Shift request", "A unit of the weight of a request that is not granted."),
	rota.Balance:            rule(protocol.Soft, "balanceEmployeeShiftAssignments", "Fair shares", "A minute of the root of the summed squares of everyone's distance from their fair share."),
	rota.Disruption: {
		Key: "disruption", Name: "Disruption", Level: protocol.Soft, ReplanWeight: 1000,
		Description: "An assignment of the input that is gone.",
	},
}

func rule(level protocol.Level, key, name, unit string) protocol.Constraint {
	return protocol.Constraint{Key: key, Name: name, Description: unit, Level: level, DefaultWeight: 1}
}
