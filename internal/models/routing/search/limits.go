package search

import "math"

// limit is one of the ways in which vehicles fill up.
type limit struct {
	demand    float64 // of all visits
	tightness float64 // the share of the fleet's room that they need
}

type limits []limit

func limitsOf(task *Task) limits {
	all := make(limits, len(task.Vehicles[0].Room))
	for i := range all {
		var room float64
		for v := range task.Visits {
			all[i].demand += float64(task.Visits[v].Demand[i])
		}
		for v := range task.Vehicles {
			room += float64(task.Vehicles[v].Room[i])
		}
		all[i].tightness = all[i].demand / (room + 1)
	}
	return all
}

func (all limits) tightest() (tightest int) {
	for i, l := range all {
		if l.tightness > all[tightest].tightness {
			tightest = i
		}
	}
	return tightest
}

// bulk sums a visit's demands in the unit of the tightest limit. A limit that is much looser counts for next to nothing.
func (all limits) bulk(demands []int64, tightest int) float64 {
	var sum, weights float64
	for i, l := range all {
		if l.tightness > 0 {
			weight := math.Pow(l.tightness/all[tightest].tightness, tightnessPower)
			sum, weights = sum+weight*float64(demands[i])*all[tightest].demand/l.demand, weights+weight
		}
	}
	return sum / max(1, weights)
}
