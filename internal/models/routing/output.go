package routing

import (
	"encoding/json"
	"math/big"
	"slices"

	"satisfactory/model"
	"satisfactory/protocol"
)

// Output is the input with a plan's routes and times. A load that is on board and ends unassigned is no longer in a
// route to say where it is, so its allowedVehicles does.
func (p *problem) Output(plan model.Plan) model.Input {
	out := *p.input
	out.Vehicles, out.Visits = slices.Clone(out.Vehicles), slices.Clone(out.Visits)
	var absent model.DateTime
	for i := range out.Visits {
		v := &out.Visits[i]
		v.Vehicle, v.ArrivalTime, v.StartServiceTime, v.DepartureTime = "", absent, absent, absent
	}
	var t trip
	for i, route := range plan {
		v, written := &p.vehicles[i], &out.Vehicles[i]
		t = p.walk(v, route, t)
		written.Visits, written.EndTime = make([]model.Ref, len(route)), absent
		for j, s := range t.stops {
			made := &out.Visits[route[j]]
			written.Visits[j], made.Vehicle = model.Ref(s.ID), model.Ref(v.ID)
			made.ArrivalTime, made.StartServiceTime, made.DepartureTime = p.write(v, s.arrival), p.write(v, s.start), p.write(v, s.departure)
		}
		if len(route) > 0 {
			written.EndTime = p.write(v, t.end)
		}
	}
	for i := range p.visits {
		if v := &p.visits[i]; v.onBoard && out.Visits[i].Vehicle == "" {
			out.Visits[i].AllowedVehicles = []string{p.vehicles[v.had].ID}
		}
	}
	return &out
}

// write gives an instant the way that a vehicle's departure is written.
func (p *problem) write(v *vehicle, instant int64) model.DateTime {
	if instant > lastInstant {
		return model.DateTime{}
	}
	return p.clock.Write(instant, v.DepartureTime)
}

// KPIs sums a plan up.
func (p *problem) KPIs(plan model.Plan) protocol.Figures {
	var assigned, late, used, routed, kept int
	var driving int64
	var t trip
	for i, route := range plan {
		t = p.walk(&p.vehicles[i], route, t)
		assigned, used, driving = assigned+len(route), used+min(1, len(route)), driving+t.driving()
		routed += len(p.given[i])
		for _, s := range t.stops {
			if s.late() {
				late++
			}
			if s.had == int32(i) {
				kept++
			}
		}
	}
	return protocol.Figures{
		"assignedVisits": model.Count(assigned), "unassignedVisits": model.Count(len(p.visits) - assigned),
		"totalDrivingTimeSeconds": model.Count(driving), "lateVisits": model.Count(late), "usedVehicles": model.Count(used),
		"disruptionPercentage": model.Percent(routed-kept, routed),
	}
}

// Metrics sums the input up. Demand and capacity are those of the first dimension.
func (p *problem) Metrics() protocol.Figures {
	var demand int64
	for i := range p.visits {
		demand += p.visits[i].demand(0)
	}
	var capacity big.Int // capacities are never added in a score, so nothing bounds their sum
	for _, v := range p.vehicles {
		if len(v.Capacity) > 0 {
			capacity.Add(&capacity, big.NewInt(v.Capacity[0]))
		}
	}
	return protocol.Figures{
		"vehicles": model.Count(len(p.vehicles)), "visits": model.Count(len(p.visits)),
		"totalDemand": model.Count(demand), "totalCapacity": json.Number(capacity.String()),
	}
}
