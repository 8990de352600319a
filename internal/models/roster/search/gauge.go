package search

import (
	"math"

	"satisfactory/internal/models/roster/rota"
)

// gauge is something that adds up along a row, and is judged at the end of each period: the minutes or the shifts of
// a limit, or the minutes of a balance group.
type gauge struct {
	periodOf []int32
	periods  []rota.Days
	tanks    []tank
	// types is nil for a group. group is -1 for a limit, but the first group shares the gauge of a limit like it.
	types        rota.TypeSet
	group        int
	countsShifts bool
	// unit is what a usual shift adds.
	unit float64
	// curve is the price of the square of the distance from the fair share.
	curve float64
}

// tank is a gauge in one period. All its amounts are on top of the person's pins.
type tank struct {
	owed, most, share int64
	// toll is the price per unit that stands in for the tank where a row is planned as if there were none. It is
	// found by steps that grow while they agree in direction, and shrink when they turn.
	toll, stride float64
	rising       bool
}

func (g *gauge) amount(s *shift) int32 {
	switch {
	case g.group >= 0:
		return int32(s.minutesIn(g.group))
	case !g.types.Holds(int(s.rule)):
		return 0
	case g.countsShifts:
		return 1
	}
	return s.length
}

// cost is the price of ending a period with this much.
func (g *gauge) cost(k *tank, used int64, hour float64) float64 {
	off := float64(used - k.share)
	return hour*float64(rota.StartedHours(k.owed-used)) + g.curve*off*off
}

// aim is the amount that would be best if each unit earned a toll, and what it would earn over its cost. No row can
// cost less than its tolls minus those earnings.
func (g *gauge) aim(k *tank, toll, hour float64) (amount, earnings float64) {
	owed, share, minute := float64(k.owed), float64(k.share), hour/60
	switch {
	case g.curve > 0:
		if amount = share + toll/(2*g.curve); amount < owed {
			amount = min(owed, share+(toll+minute)/(2*g.curve))
		}
	case toll > 0:
		amount = math.Inf(1)
	case toll >= -minute:
		amount = owed
	}
	amount = max(0, min(amount, float64(k.most)))
	return amount, toll*amount - minute*max(0, owed-amount) - g.curve*(amount-share)*(amount-share)
}

// adjust moves a toll, given how much a row that was planned by the tolls used.
func (g *gauge) adjust(k *tank, used int64, hour float64, s *scale) {
	aim, _ := g.aim(k, k.toll, hour)
	if k.toll == 0 && g.curve == 0 {
		aim = float64(min(max(used, k.owed), k.most))
	}
	excess := float64(used) - aim
	// A fair share seldom comes to whole shifts.
	if excess == 0 || g.curve > 0 && math.Abs(excess) < g.unit/2 {
		return
	}
	if rising := excess > 0; rising == k.rising {
		k.stride = min(k.stride*strideGrowth, mediumSwings*s.swing*mediumSwings/g.unit)
	} else {
		k.stride, k.rising = max(k.stride*strideShrink, s.fine*leastStride/g.unit), rising
	}
	toll := k.toll + math.Copysign(k.stride, excess)
	if g.curve == 0 && toll*k.toll < 0 {
		toll = 0
	}
	k.toll = toll
}

// gaugesOf lists what can bind or cost in a person's row. The first is the one most worth looking ahead at: all their
// minutes, over the longest period.
func (t *tables) gaugesOf(p *person) []gauge {
	gauges := []gauge{t.newGauge(rota.Schedule, t.length, func(int) tank { return tank{most: rota.NoLimit} })}
	gauges[0].group = min(0, t.groups-1)
	lead := -1
	for i := range p.limits {
		l := &p.limits[i]
		meters := p.blank[l.base:]
		if l.maxTime == 0 || l.maxShifts == 0 && !l.floor {
			continue
		}
		if l.floor || l.maxTime != rota.NoLimit {
			g := t.newGauge(l.Period, t.length, func(period int) tank { return tank{owed: meters[period].owed, most: meters[period].minutes} })
			g.types = l.Types
			if gauges = append(gauges, g); len(l.Types) == 0 && (lead < 0 || leads(&g, &gauges[lead])) {
				lead = len(gauges) - 1
			}
		}
		if l.maxShifts < int64(t.Days*t.lanes) {
			g := t.newGauge(l.Period, 1, func(period int) tank { return tank{most: meters[period].shifts} })
			g.types, g.countsShifts = l.Types, true
			gauges = append(gauges, g)
		}
	}
	if lead >= 0 {
		if gauges[0], gauges[lead] = gauges[lead], gauges[0]; len(gauges[0].periods) == 1 || t.groups == 0 {
			gauges[0].group = gauges[lead].group
			gauges = append(gauges[:lead], gauges[lead+1:]...)
		}
	}
	for group := 1; group < t.groups; group++ {
		gauges = append(gauges, t.newGauge(rota.Schedule, t.length, func(int) tank { return tank{most: rota.NoLimit} }))
		gauges[len(gauges)-1].group = group
	}
	for _, g := range gauges {
		if g.group >= 0 {
			g.tanks[0].share = -p.blankSurplus[g.group]
		}
	}
	return gauges
}

// leads reports whether one gauge of all minutes is more worth looking ahead at than another.
func leads(g, other *gauge) bool {
	floor := func(g *gauge) bool { return g.tanks[len(g.tanks)/2].owed > 0 }
	if floor(g) != floor(other) {
		return floor(g)
	}
	return len(g.periods) < len(other.periods)
}

func (t *tables) newGauge(period rota.Period, unit float64, tankOf func(period int) tank) gauge {
	g := gauge{periodOf: t.PeriodOf[period], periods: t.Periods[period], group: -1, unit: unit}
	for i, days := range g.periods {
		k := tankOf(i)
		k.most, k.stride = min(k.most, int64(days.Count()*t.lanes)*t.longest, math.MaxInt32/2), t.head/4/unit
		g.tanks = append(g.tanks, k)
	}
	return g
}
