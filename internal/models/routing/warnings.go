package routing

import (
	"fmt"
	"maps"
	"slices"

	"satisfactory/internal/models/routing/travel"
	"satisfactory/model"
)

func (c *compiler) warn() {
	skills := map[string]bool{}
	for _, v := range c.vehicles {
		for _, skill := range v.skills {
			skills[skill] = true
		}
	}
	known, largest := slices.Sorted(maps.Keys(skills)), c.largestCapacities()
	const mostHints = 20 // each looks at every known skill
	for i, v := range c.visits {
		if len(v.Demand) == c.dimensions && !slices.ContainsFunc(largest, func(capacity model.Amount) bool { return holds(capacity, v.Demand) }) {
			c.issues.Warnf(codeOverAnyCapacity, field{"visits", i, "demand"}.String(),
				"no vehicle can carry %s, so visit %q cannot be assigned. Split it into smaller visits", amountText(v.Demand), v.ID)
		}
		if _, end := v.serve(v.opens); end > v.closes {
			c.issues.Warnf(codeWindowTooShort, field{"visits", i, "serviceDuration"}.String(),
				"the service takes %s and the window is %s long, so visit %q cannot be on time. maxEndTime is when service ends",
				lengthText(int64(v.ServiceDuration)), lengthText(v.closes-v.opens), v.ID)
		}
		for j, skill := range v.RequiredSkills {
			if skills[skill] {
				continue
			}
			hint := ""
			if skills[skill] = true; len(skills)-len(known) <= mostHints {
				hint = c.issues.Suggest(skill, slices.Values(known))
			}
			c.issues.Warnf(codeUnknownSkill, fmt.Sprintf("visits[%d].requiredSkills[%d]", i, j), "no vehicle has the skill %q.%s", skill, hint)
		}
	}
	if c.input.travelType() == haversine {
		c.warnOfStrays()
	}
}

// largestCapacities lists capacities such that a demand that fits any vehicle fits one of them. The list is short
// whatever the fleet: the last entry grows to cover all that find no room.
func (c *compiler) largestCapacities() []model.Amount {
	const most = 32
	var largest []model.Amount
	for _, v := range c.vehicles {
		switch {
		case len(v.Capacity) == 0:
			return []model.Amount{nil}
		case slices.ContainsFunc(largest, func(capacity model.Amount) bool { return holds(capacity, v.Capacity) }):
		case len(largest) < most:
			largest = append(largest, slices.Clone(v.Capacity))
		default:
			for dimension, limit := range v.Capacity {
				largest[most-1][dimension] = max(largest[most-1][dimension], limit)
			}
		}
	}
	return largest
}

func holds(capacity, demand model.Amount) bool {
	for dimension, limit := range capacity {
		if demand[dimension] > limit {
			return false
		}
	}
	return true
}

// warnOfStrays looks for locations that are many times as far from the middle as most are.
func (c *compiler) warnOfStrays() {
	const strayFactor, nearEnoughKm = 10, 100
	var fields []field
	var points []model.Point
	for i, v := range c.vehicles {
		fields, points = append(fields, field{"vehicles", i, "homeLocation"}), append(points, v.HomeLocation)
		if v.EndLocation != nil && !v.OpenRoute {
			fields, points = append(fields, field{"vehicles", i, "endLocation"}), append(points, *v.EndLocation)
		}
	}
	for i, v := range c.visits {
		fields, points = append(fields, field{"visits", i, "location"}), append(points, v.Location)
	}
	// A depot counts once, however many vehicles it has.
	distinct := slices.Collect(maps.Keys(c.places))
	quantile := func(quarters int, of func(model.Point) float64) float64 {
		values := make([]float64, len(distinct))
		for i, point := range distinct {
			values[i] = of(point)
		}
		slices.Sort(values)
		return values[(len(values)-1)*quarters/4]
	}
	middle := model.Point{quantile(2, func(p model.Point) float64 { return p[0] }), quantile(2, func(p model.Point) float64 { return p[1] })}
	away := func(point model.Point) float64 { return travel.Kilometres(middle, point) }
	limit := max(nearEnoughKm, strayFactor*quantile(3, away))
	for i, point := range points {
		km := away(point)
		if km <= limit {
			continue
		}
		advice := "Check its coordinates"
		if other := swapped(point); onEarth(other) && away(other) <= limit {
			advice = fmt.Sprintf("Its latitude and longitude look swapped: %s is among them", pointText(other))
		}
		c.issues.Warnf(codeFarAway, fields[i].String(), "%s is %.0f km from the other locations. %s", pointText(point), km, advice)
	}
}
