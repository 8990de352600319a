package routing

import (
	"fmt"
	"maps"
	"slices"

	"satisfactory/model"
)

// compiler holds what is needed only while an input is checked.
type compiler struct {
	*problem
	issues                   *model.Issues
	vehicleIndex, visitIndex map[string]int32
	places                   map[model.Point]int32
	matrixRows               map[model.Point]int32
	shapedBy                 field // the first amount, which sets the dimensions
	earliest, latest         int64 // of all the input's times
}

// field is a place in the input, which is spelt out only when there is something to say about it.
type field struct {
	list  string
	index int
	name  string
}

func (f field) String() string {
	if f.list == "" {
		return f.name
	}
	return fmt.Sprintf("%s[%d].%s", f.list, f.index, f.name)
}

// Compile checks the input and turns it into a problem.
func (in *Input) Compile(weights model.Weights, issues *model.Issues) model.Problem {
	c := in.read(weights, issues)
	if issues.HasErrors() {
		return nil
	}
	if c.checkSums(); issues.HasErrors() {
		return nil
	}
	c.freezeRoutes()
	c.warn()
	return c.problem
}

func (in *Input) read(weights model.Weights, issues *model.Issues) *compiler {
	c := &compiler{
		problem: &problem{input: in, weights: weights, clock: model.NewClock(in.TimeZone, issues)},
		issues:  issues, earliest: never, latest: always,
		vehicleIndex: make(map[string]int32, len(in.Vehicles)),
		visitIndex:   make(map[string]int32, len(in.Visits)),
		places:       make(map[model.Point]int32, len(in.Visits)),
	}
	if len(in.Vehicles) == 0 {
		issues.Errorf(codeNoVehicles, "vehicles", "there are no vehicles. Add at least one")
	}
	if len(in.Visits) == 0 {
		issues.Errorf(codeEmptyPlan, "visits", "there are no visits to plan. Add at least one")
	}
	c.readTravel()
	c.vehicles, c.visits = make([]vehicle, len(in.Vehicles)), make([]visit, len(in.Visits))
	for i := range in.Vehicles {
		c.readVehicle(i)
	}
	for i := range in.Visits {
		c.readVisit(i)
	}
	c.freeze = c.instant(in.FreezeTime, always, field{name: "freezeTime"})
	c.readRoutes()
	return c
}

func (c *compiler) readVehicle(i int) {
	at := func(name string) field { return field{"vehicles", i, name} }
	v := &c.vehicles[i]
	v.Vehicle = &c.input.Vehicles[i]
	c.identify(c.vehicleIndex, v.ID, codeDuplicateVehicle, at("id"))
	c.checkAmount(v.Capacity, at("capacity"))
	v.home = c.place(v.HomeLocation, at("homeLocation"))
	switch {
	case v.OpenRoute:
		v.end = none
	case v.EndLocation != nil:
		v.end = c.place(*v.EndLocation, at("endLocation"))
	default:
		v.end = v.home
	}
	if v.DepartureTime.IsZero() {
		c.issues.Errorf(codeNoDeparture, at("departureTime").String(), "vehicle %q has no time to leave", v.ID)
	}
	v.leaves, v.due = c.instant(v.DepartureTime, always, at("departureTime")), c.instant(v.MaxEndTime, never, at("maxEndTime"))
	if v.due < v.leaves {
		c.issues.Errorf(codeWindowInverted, at("maxEndTime").String(), "%s is before the departureTime, %s", v.MaxEndTime, v.DepartureTime)
	}
	v.mostVisits = valueOr(v.MaxVisits, unlimited)
	v.skills = slices.Compact(slices.Sorted(slices.Values(v.Skills)))
	c.checkSign(v.mostVisits, at("maxVisits"))
	c.checkSign(v.FixedCost, at("fixedCost"))
	c.checkSign(v.PinnedVisits, at("pinnedVisits"))
	if v.pinned = int(v.PinnedVisits); v.pinned > len(v.Visits) {
		c.issues.Errorf(codeTooManyPinned, at("pinnedVisits").String(), "%d visits are pinned, but the route has %d", v.pinned, len(v.Visits))
	}
}

func (c *compiler) readVisit(i int) {
	at := func(name string) field { return field{"visits", i, name} }
	v := &c.visits[i]
	v.Visit, v.had = &c.input.Visits[i], none
	c.identify(c.visitIndex, v.ID, codeDuplicateVisit, at("id"))
	v.place = c.place(v.Location, at("location"))
	if len(v.Demand) != 1 || v.Demand[0] != 0 {
		c.checkAmount(v.Demand, at("demand"))
	}
	v.opens, v.closes = c.instant(v.MinStartTime, always, at("minStartTime")), c.instant(v.MaxEndTime, never, at("maxEndTime"))
	if v.closes < v.opens {
		c.issues.Errorf(codeWindowInverted, at("maxEndTime").String(), "%s is before the minStartTime, %s", v.MaxEndTime, v.MinStartTime)
	}
	if !c.input.FreezeTime.IsZero() {
		v.arrived = c.instant(v.ArrivalTime, always, at("arrivalTime"))
	}
	v.priority = valueOr(v.Priority, 1)
	c.checkSign(v.priority, at("priority"))
	c.checkSign(int64(v.ServiceDuration), at("serviceDuration"))
	for j, id := range v.AllowedVehicles {
		index, known := c.vehicleIndex[id]
		if !known {
			c.issues.Errorf(codeUnknownVehicle, fmt.Sprintf("%s[%d]", at("allowedVehicles"), j),
				"no vehicle has the id %q.%s", id, c.issues.Suggest(id, maps.Keys(c.vehicleIndex)))
		}
		v.allowed = append(v.allowed, index)
	}
	slices.Sort(v.allowed)
}

func (c *compiler) readRoutes() {
	c.given = make(model.Plan, len(c.vehicles))
	for i, v := range c.vehicles {
		for j, id := range v.Visits {
			path := func() string { return fmt.Sprintf("vehicles[%d].visits[%d]", i, j) }
			switch index, known := c.visitIndex[string(id)]; {
			case !known:
				c.issues.Errorf(codeUnknownInRoute, path(), "no visit has the id %q.%s", id, c.issues.Suggest(string(id), maps.Keys(c.visitIndex)))
			case c.visits[index].had != none:
				c.issues.Errorf(codeRoutedTwice, path(), "visit %q is already on the route of %q. Keep it in one place", id, c.vehicles[c.visits[index].had].ID)
			default:
				c.visits[index].had, c.given[i] = int32(i), append(c.given[i], index)
			}
		}
	}
}

func (c *compiler) identify(index map[string]int32, id, code string, at field) {
	if first, taken := index[id]; taken {
		c.issues.Errorf(code, at.String(), "%q is also the id of %s[%d]. Give each its own", id, at.list, first)
		return
	}
	index[id] = int32(at.index)
}

func (c *compiler) instant(t model.DateTime, absent int64, at field) int64 {
	if t.IsZero() {
		return absent
	}
	c.clock.Check(t, c.issues, at.String)
	instant := c.clock.Instant(t)
	c.earliest, c.latest = min(c.earliest, instant), max(c.latest, instant)
	return instant
}

func (c *compiler) checkSign(value int64, at field) {
	if value < 0 {
		c.issues.Errorf(codeNegative, at.String(), "%d is below zero", value)
	}
}

func (c *compiler) checkAmount(amount model.Amount, at field) {
	if len(amount) == 0 {
		return
	}
	if c.dimensions == 0 {
		c.dimensions, c.shapedBy = len(amount), at
	}
	if len(amount) != c.dimensions {
		c.issues.Errorf(codeAmountShape, at.String(), "it has %s, but %s has %d. Give every capacity and demand the same shape",
			plural(len(amount), "number"), c.shapedBy, c.dimensions)
	}
	c.checkSign(slices.Min(amount), at)
}
