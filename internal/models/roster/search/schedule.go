package search

import (
	"slices"

	"satisfactory/internal/wyrand"
	"satisfactory/model"
)

const (
	// fewestTraders is the smallest dive that has anything to trade.
	fewestTraders = 6
	// mendingRounds of a dive are kept for putting its result on the board.
	mendingRounds = 1
	// A roster of more than busyDay shifts a day dives busyTraders people at a time, to keep their menu short.
	busyDay, busyTraders = 200, 100
)

// schedule decides what to do next with what is left of the cycle. The first dive takes in everyone if it can. Most
// later ones take a part of the staff, and so keep the rest of the best plan.
func (s *Search) schedule(pace model.Pace) {
	d, c := s.diver, s.whole
	if pace.CycleMoves == 0 {
		const oneBatch = 1e-9 // which shows the engine the search's speed
		d.annealUntil(pace, pace.Progress+oneBatch, 0)
		return
	}
	plans := float64(pace.CycleMoves) * moveWork / d.planWork * tradingShare
	left, count, rounds := plans*(1-pace.Progress), float64(len(s.people)), fullRounds
	opening, busy := !d.opened, len(s.shifts) > busyDay*s.open.Count()
	d.opened = true
	switch {
	case d.unplannable || opening && !d.tight && left/count < looseRounds:
		d.annealUntil(pace, 1, hotShare)
		return
	case opening && pace.Progress < openingShare && s.hasOpenPlaces():
		d.annealUntil(pace, openingShare, hotShare*mediumHeat)
		return
	case busy:
		rounds, count = min(rounds, left/count), min(count, busyTraders)
	case d.dived && c.random.Fraction() > wholeShare:
		rounds, count = partRounds, min(count, max(fewestTraders, count*partShare*(0.5+c.random.Fraction())))
	}
	rounds = max(fewestRounds, min(rounds, left/count))
	if d.dived && !busy {
		// Once everyone has dived, only a thorough dive can gain.
		rounds = max(rounds, partRounds/2)
	}
	if count = min(count, left/rounds+0.5); count < float64(min(fewestTraders, len(s.people))) {
		d.annealUntil(pace, 1, polishShare)
		return
	}
	d.phase, d.next, d.calm = entering, 0, 0
	d.from, d.to = pace.Progress, pace.Progress+tradingShare*min(1-pace.Progress, count*rounds/plans)*(1-mendingRounds/rounds)
	d.gather(c, d.choose(c, int(count)), !d.dived || c.random.Below(2) == 0)
	d.dived = true
}

// firstPlanWork is a guess at the work of a plan, until there have been some.
func (b *board) firstPlanWork() float64 {
	return float64(100*len(b.slots) + 3000*b.open.Count() + 10*min(len(b.shifts), busyDay*b.open.Count()))
}

func (s *Search) hasOpenPlaces() bool {
	return slices.ContainsFunc(s.covers, func(c cover) bool { return s.place > 0 && c.join <= -s.place/2 })
}

// annealUntil gives the annealer the cycle up to some point, starting at a share of the usual wish.
func (d *diver) annealUntil(pace model.Pace, to, heat float64) {
	d.phase, d.from, d.to, d.hot = polishing, pace.Progress, to, heat*d.usual
}

// choose draws who takes part. Half of the time, those who are short of hours come first.
func (d *diver) choose(c *crew, count int) []*person {
	people := slices.Clone(d.people)
	wyrand.Shuffle(&c.random, people)
	if c.random.Below(2) == 0 {
		for i, needy := 0, 0; i < len(people) && needy < count/2; i++ {
			if people[i].short > 0 {
				people[i], people[needy] = people[needy], people[i]
				needy++
			}
		}
	}
	return people[:count]
}
