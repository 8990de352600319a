// Package routing is the vehicle-routing model: its input, validation, plain scorer, explanations and views. The fast
// search is in the package search, which sees only numbers.
package routing

import (
	"satisfactory/model"
	"satisfactory/protocol"
)

// The constraints, by their index in a Tally.
const (
	vehicleCapacity = iota
	serviceLate
	vehicleEndsLate
	unsuitableVehicle
	maxVisits
	noRoad
	visitsAssigned
	travelTime
	vehicleFixedCost
	disruption
)

// droppedDisruption is how many times as disruptive it is to drop a visit as to hand it to another vehicle.
const droppedDisruption = 100

var constraints = []protocol.Constraint{
	vehicleCapacity:   rule("vehicleCapacity", "Vehicle capacity", protocol.Hard, "A unit of load over a vehicle's capacity, in any dimension."),
	serviceLate:       rule("serviceFinishedAfterMaxEndTime", "Visit ends late", protocol.Hard, "A started minute that service ends after the visit's maxEndTime."),
	vehicleEndsLate:   rule("vehicleEndsLate", "Route ends late", protocol.Hard, "A started minute that a route ends after the vehicle's maxEndTime."),
	unsuitableVehicle: rule("unsuitableVehicle", "Unsuitable vehicle", protocol.Hard, "A visit whose vehicle lacks a skill or is not allowed."),
	maxVisits:         rule("maxVisits", "Too many visits", protocol.Hard, "A visit over a vehicle's maxVisits."),
	noRoad:            rule("noRoad", "No road", protocol.Hard, "A leg that the matrix gives as null."),
	visitsAssigned:    rule("maximizeVisitsAssigned", "Unassigned visits", protocol.Medium, "A point of priority of a visit that no vehicle makes."),
	travelTime:        rule("minimizeTravelTime", "Driving time", protocol.Soft, "A second of driving."),
	vehicleFixedCost:  rule("vehicleFixedCost", "Vehicle fixed cost", protocol.Soft, "A unit of the fixedCost of a vehicle that is used."),
	disruption: {
		Key: "disruption", Name: "Disruption", Level: protocol.Soft, ReplanWeight: 600,
		Description: "A visit that the input had on another vehicle. One that it had on a vehicle and is now unassigned counts 100.",
	},
}

func rule(key, name string, level protocol.Level, unit string) protocol.Constraint {
	return protocol.Constraint{Key: key, Name: name, Level: level, Description: unit, DefaultWeight: 1}
}

// Model describes vehicle routing.
func Model() *model.Model {
	return &model.Model{
		ModelInfo: protocol.ModelInfo{
			Name: "vehicle-routing", Version: "v1", Entity: "route-plans",
			Description: "Orders visits into routes, within capacities, time windows and skills, with the least driving.",
		},
		Constraints: constraints,
		KPIs: []protocol.FigureInfo{
			{Key: "assignedVisits", Name: "Assigned visits"},
			{Key: "unassignedVisits", Name: "Unassigned visits"},
			{Key: "totalDrivingTimeSeconds", Name: "Driving time (s)"},
			{Key: "lateVisits", Name: "Late visits"},
			{Key: "usedVehicles", Name: "Vehicles used"},
			{Key: "disruptionPercentage", Name: "Disruption (%)"},
		},
		InputMetrics: []protocol.FigureInfo{
			{Key: "vehicles", Name: "Vehicles"},
			{Key: "visits", Name: "Visits"},
			{Key: "totalDemand", Name: "Total demand"},
			{Key: "totalCapacity", Name: "Total capacity"},
		},
		IssueTypes: issueTypes,
		Demos:      demos,
		NewInput:   func() model.Input { return &Input{} },
	}
}
