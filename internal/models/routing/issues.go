package routing

import (
	"satisfactory/model"
	"satisfactory/protocol"
)

const (
	codeEmptyPlan          = "EmptyPlan"
	codeNoVehicles         = "NoVehicles"
	codeDuplicateVehicle   = "DuplicateVehicleId"
	codeDuplicateVisit     = "DuplicateVisitId"
	codeUnknownInRoute     = "VisitUnknownInRoute"
	codeRoutedTwice        = "VisitRoutedTwice"
	codeWindowInverted     = "TimeWindowInverted"
	codeNotInMatrix        = "LocationNotInMatrix"
	codeUnknownVehicle     = "AllowedVehicleUnknown"
	codeTooManyPinned      = "PinnedVisitsOverRoute"
	codeAmountShape        = "AmountShapeMismatch"
	codeNegative           = "NegativeValue"
	codeLocationOutOfRange = "LocationOutOfRange"
	codeTravelInvalid      = "TravelInvalid"
	codeMatrixShape        = "MatrixShapeMismatch"
	codeNoDeparture        = "DepartureTimeMissing"
	codeOverflow           = "SumTooLarge"

	codeOverAnyCapacity = "DemandOverAnyCapacity"
	codeWindowTooShort  = "WindowShorterThanService"
	codeFarAway         = "LocationFarFromTheRest"
	codeUnknownSkill    = "RequiredSkillUnknown"
)

var issueTypes = []protocol.IssueType{
	fault(codeEmptyPlan, "There are no visits."),
	fault(codeNoVehicles, "There are no vehicles."),
	fault(codeDuplicateVehicle, "Two vehicles have one id."),
	fault(codeDuplicateVisit, "Two visits have one id."),
	fault(codeUnknownInRoute, "A vehicle's route names a visit that does not exist."),
	fault(codeRoutedTwice, "A visit is on two routes, or twice on one."),
	fault(codeWindowInverted, "A maxEndTime is before the visit's minStartTime, or the vehicle's departureTime."),
	fault(codeNotInMatrix, "A location is not among the matrix's locations."),
	fault(codeUnknownVehicle, "A visit's allowedVehicles names a vehicle that does not exist."),
	fault(codeTooManyPinned, "A vehicle pins more visits than its route has."),
	fault(codeAmountShape, "A capacity or a demand has another number of dimensions than the rest."),
	fault(codeNegative, "An amount, a count, a cost, a priority or a time in the matrix is below zero."),
	fault(codeLocationOutOfRange, "A latitude is beyond 90 degrees, or a longitude beyond 180."),
	fault(codeTravelInvalid, "The speed is not above zero, or travel has a field that belongs to another type."),
	fault(codeMatrixShape, "The matrix does not have a row and a column for each of its locations."),
	fault(codeNoDeparture, "A vehicle has no departureTime."),
	fault(codeOverflow, "A time, a load or the score could pass 64 bits."),
	fault(model.CodeUnknownTimeZone, "timeZone is not an IANA time zone."),
	fault(model.CodeMixedOffsets, "With no timeZone, some times have an offset and others do not."),
	warning(codeOverAnyCapacity, "No vehicle can carry a visit's demand."),
	warning(codeWindowTooShort, "A visit's service does not fit in its window."),
	warning(codeFarAway, "A location is far from all the others, perhaps with latitude and longitude swapped."),
	warning(codeUnknownSkill, "No vehicle has a skill that a visit requires."),
}

func fault(code, description string) protocol.IssueType {
	return protocol.IssueType{Code: code, Severity: protocol.SeverityError, Description: description}
}

func warning(code, description string) protocol.IssueType {
	return protocol.IssueType{Code: code, Severity: protocol.SeverityWarning, Description: description}
}
