package roster

import (
	"satisfactory/model"
	"satisfactory/protocol"
)

// The codes of this model's issues.
const (
	codeEmptySchedule      = "EmptySchedule"
	codeNoEmployees        = "NoEmployees"
	codeMissingValue       = "MissingValue"
	codeNegativeValue      = "NegativeValue"
	codeDuplicateEmployee  = "DuplicateEmployeeName"
	codeDuplicateShift     = "DuplicateShiftId"
	codeDuplicateContract  = "DuplicateContractName"
	codeUnknownEmployee    = "ShiftUnknownEmployee"
	codeUnknownContract    = "EmployeeUnknownContract"
	codeUnknownShift       = "RequestUnknownShift"
	codeUnknownPeriod      = "LimitUnknownPeriod"
	codeShiftInverted      = "ShiftEndsBeforeStart"
	codeTimeInverted       = "UnavailableTimeEndsBeforeStart"
	codeScheduleInverted   = "ScheduleEndsBeforeStart"
	codeShiftAfterSchedule = "ShiftAfterScheduleEnd"
	codeEmployeeTwice      = "ShiftEmployeeAndEmployees"
	codeHeadCounts         = "ShiftHeadCountsContradict"
	codeContractBounds     = "ContractBoundsContradict"
	codeTooLarge           = "ScheduleTooLarge"
	codeOverflow           = "ScoreOverflow"
	codeUnknownSkill       = "RequiredSkillUnknown"
	codeUnknownType        = "ShiftTypeUnknown"
	codePinsClash          = "PinnedShiftsClash"
)

var issueTypes = []protocol.IssueType{
	fault(codeEmptySchedule, "There are no shifts."),
	fault(codeNoEmployees, "There are no employees."),
	fault(codeMissingValue, "A name, an id or a time that must be given is absent."),
	fault(codeNegativeValue, "A count, a cost or a weight is below 0."),
	fault(codeDuplicateEmployee, "Two employees have the same name."),
	fault(codeDuplicateShift, "Two shifts have the same id."),
	fault(codeDuplicateContract, "Two contracts have the same name."),
	fault(codeUnknownEmployee, "A shift is given to someone who is not among the employees."),
	fault(codeUnknownContract, "An employee's contract is not among the contracts."),
	fault(codeUnknownShift, "A request is for a shift that is not among the shifts."),
	fault(codeUnknownPeriod, "A limit's period is not WEEK, MONTH or SCHEDULE."),
	fault(codeShiftInverted, "A shift does not end after it starts."),
	fault(codeTimeInverted, "An unavailable time ends before it starts."),
	fault(codeScheduleInverted, "The schedule's last day is before its first."),
	fault(codeShiftAfterSchedule, "A shift starts after scheduleEnd."),
	fault(codeEmployeeTwice, "A shift has both employee and employees."),
	fault(codeHeadCounts, "A shift's minimum, preferred and maximum head counts are out of order."),
	fault(codeContractBounds, "A contract has a minimum above its maximum."),
	fault(codeTooLarge, "The problem is past a limit of size."),
	fault(codeOverflow, "Costs and weights are so large that a score might not fit in 64 bits."),
	fault(model.CodeUnknownTimeZone, "The timeZone is not an IANA name."),
	fault(model.CodeMixedOffsets, "Some times have an offset and some do not, and there is no timeZone."),
	warning(codeUnknownSkill, "Nobody has the skill that a shift requires."),
	warning(codeUnknownType, "A rule names a type that no shift has."),
	warning(codePinsClash, "Pinned shifts break a hard rule by themselves."),
}

func fault(code, description string) protocol.IssueType {
	return protocol.IssueType{Code: code, Severity: protocol.SeverityError, Description: description}
}

func warning(code, description string) protocol.IssueType {
	return protocol.IssueType{Code: code, Severity: protocol.SeverityWarning, Description: description}
}
