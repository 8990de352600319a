package search

import (
	"math"
	"slices"

	"satisfactory/internal/models/roster/rota"
)

// scale holds the sizes of a problem's costs, in soft points. Temperatures and prices follow from them, so that
// multiplying all weights changes nothing.
type scale struct {
	// usual is the usual size of a wish, and fine that of the smallest differences worth telling apart.
	usual, fine float64
	// head is the usual cost of a head too few, and swing the most that one assignment changes the soft level by.
	head, swing float64
	// medium is what a point of the medium level is priced at, hour an hour short of a contract, and place
	// the cheapest open place. Each of the last two is 0 where there can be none.
	medium, hour, place float64
	// length is the mean minutes of a shift, and longest the most.
	length  float64
	longest int64
}

// mediumSwings is how many assignments' worth of soft cost a move gives up for the least gain on the medium level.
const mediumSwings = 64

func (t *tables) measure(people []*person) {
	wishes, heads := t.sampleWishes(people), []float64{}
	leastOpen, leastMedium := math.Inf(1), math.Inf(1)
	for _, s := range t.shifts[1:] {
		in, weight := &t.Shifts[s.source], float64(t.Weights[rota.PreferredEmployees])
		t.length, t.longest = t.length+float64(s.length)/float64(len(t.shifts)-1), max(t.longest, s.Length())
		if under := weight * float64(in.UnderCost); in.Preferred > in.Least && under > 0 {
			heads = append(heads, under)
			t.swing = max(t.swing, under)
		}
		if t.most(rota.MaxEmployees, in.Most) > in.Preferred {
			t.swing = max(t.swing, weight*float64(in.OverCost))
		}
		if open := float64(t.Weights[rota.OpenShift]) * float64(in.Priority); in.Least > 0 && open > 0 {
			leastOpen, leastMedium = min(leastOpen, open), min(leastMedium, open)
		}
	}
	if slices.ContainsFunc(people, func(p *person) bool { return p.hasFloor }) {
		leastMedium, t.hour = min(leastMedium, float64(t.Weights[rota.PeriodMinimum])), float64(t.Weights[rota.PeriodMinimum])
	}
	// Moving a shift between two people changes the root of the spread by less, the more people there are.
	shift := float64(t.Weights[rota.Balance]) * t.length
	balance := shift / math.Sqrt(float64(len(people)))
	slices.Sort(wishes)
	t.usual, t.fine = max(1, balance), max(1, balance/4)
	if len(wishes) > 0 {
		t.usual, t.swing = max(balance, wishes[len(wishes)/2]), t.swing+wishes[len(wishes)-1]
		if t.groups == 0 || wishes[len(wishes)/10] < t.fine {
			t.fine = wishes[len(wishes)/10]
		}
	}
	if t.head = t.usual; len(heads) > 0 {
		t.head = heads[len(heads)/2]
	}
	t.swing = max(1, t.swing+shift*float64(t.groups))
	t.medium = mediumSwings * t.swing / min(leastMedium, math.MaxInt64)
	if t.hour *= t.medium; !math.IsInf(leastOpen, 1) {
		t.place = t.medium * leastOpen
	}
}

// sampleWishes gives the sizes of the wishes that are not 0, of a few hundred people at most.
func (t *tables) sampleWishes(people []*person) (sizes []float64) {
	const enough = 200
	for i := 0; i < len(people); i += 1 + len(people)/enough {
		p := people[i]
		for _, ask := range p.asks[:min(enough, len(p.asks))] {
			sizes = append(sizes, math.Abs(float64(ask.cost)))
		}
		for day := t.open.First; day <= min(t.open.Last, t.open.First+enough); day++ {
			if rate := t.rates[p.days[day].marks&(undesired|desired)]; rate != 0 && t.dayFrom[day] < t.dayFrom[day+1] {
				sizes = append(sizes, math.Abs(float64(rate))*float64(t.shifts[t.dayFrom[day]].length))
			}
		}
	}
	return sizes
}
