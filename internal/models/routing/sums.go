package routing

import (
	"math"
	"slices"

	"satisfactory/model"
)

// checkSums refuses an input in which some plan's times, loads or score could pass 64 bits.
func (c *compiler) checkSums() {
	fits := func(sum model.Bound, path, what, advice string) (int64, bool) {
		value, ok := sum.Value()
		if !ok {
			c.issues.Errorf(codeOverflow, path, "%s could pass 2^63. %s", what, advice)
		}
		return value, ok
	}
	visits := int64(len(c.visits))
	legs := visits + min(visits, int64(len(c.vehicles)))

	c.longestLeg = math.MaxInt64
	if longest := c.roads.Longest(); longest < math.MaxInt64 {
		c.longestLeg = int64(longest)
	}
	var driving, span, hard, medium, soft model.Bound
	driving.Add(legs, c.longestLeg)
	driving.Add(legs)
	if _, ok := fits(driving, "travel", "the seconds of driving", "Use shorter times, and null where there is no road"); !ok {
		return
	}

	span.Add(c.latest - c.earliest)
	span.Add(visits+1, c.longestLeg)
	loads := make([]model.Bound, c.dimensions)
	var deadlines, routed, vehicleDeadlines, choosy int64
	var counted bool
	for _, v := range c.visits {
		span.Add(int64(v.ServiceDuration))
		medium.Add(v.priority, c.weights[visitsAssigned])
		for dimension, demand := range v.Demand[:min(len(v.Demand), c.dimensions)] {
			loads[dimension].Add(demand)
		}
		if v.closes != never {
			deadlines++
		}
		if v.allowed != nil || len(v.RequiredSkills) > 0 || c.freeze != always {
			choosy++
		}
	}
	seconds, _ := span.Value()
	span.Add(max(c.earliest, -c.earliest))
	if _, ok := fits(span, "visits", "a route's length in seconds", "Use shorter service durations"); !ok {
		return
	}

	smallest := slices.Repeat([]int64{unlimited}, c.dimensions)
	for _, v := range c.vehicles {
		soft.Add(v.FixedCost, c.weights[vehicleFixedCost])
		routed, counted = routed+int64(len(v.Visits)), counted || v.MaxVisits != nil
		if v.due != never {
			vehicleDeadlines++
		}
		for dimension, capacity := range v.Capacity {
			smallest[dimension] = min(smallest[dimension], capacity)
		}
	}
	for dimension, sum := range loads {
		load, ok := fits(sum, "visits", "the total demand", "Count it in larger units")
		if !ok {
			return
		}
		hard.Add(max(0, load-smallest[dimension]), c.weights[vehicleCapacity])
	}
	hard.Add(deadlines, seconds/60+1, c.weights[serviceLate])
	hard.Add(vehicleDeadlines, seconds/60+1, c.weights[vehicleEndsLate])
	hard.Add(choosy, c.weights[unsuitableVehicle])
	if counted {
		hard.Add(visits, c.weights[maxVisits])
	}
	if !c.roads.Geometric() {
		hard.Add(legs, c.weights[noRoad])
	}
	soft.Add(legs, c.longestLeg, c.weights[travelTime])
	soft.Add(routed, droppedDisruption, c.weights[disruption])
	fits(hard, "", "the hard score", "Use smaller weights, demands or durations")
	fits(medium, "", "the medium score", "Use smaller priorities, or a smaller weight")
	fits(soft, "", "the soft score", "Use smaller weights or fixed costs")
}
