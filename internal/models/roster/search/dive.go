package search

import (
	"math"
	"slices"
	"sync/atomic"

	"satisfactory/model"
)

// stepWork is the work of one step, and moveWork what counts as one move, in the planner's units.
const stepWork, moveWork = 1_000_000, 110

// effortOf counts work as moves, so that a limit on moves or steps ends any kind of search.
func effortOf(work int, pace model.Pace) model.Effort {
	const movesPerStep = 100
	moves := min(pace.MaxMoves, int64(work)/moveWork+1)
	return model.Effort{Moves: moves, Steps: min(pace.MaxSteps, moves/movesPerStep+1)}
}

// phase is a part of a dive.
type phase int

const (
	// resting is between dives, with the best plan on the board.
	resting phase = iota
	// entering puts the rows of those who take part on the market.
	entering
	// trading blends rows, and then resolves the blends.
	trading
	// adopting puts the result on the board, where it may overfill a shift, and mending sees to that.
	adopting
	mending
	// polishing anneals.
	polishing
)

// diver fills a cycle with dives. A dive takes some people's rows to the market, and comes back with new ones.
type diver struct {
	*market
	phase phase
	// next is the trader that the phase has come to, and dives counts those of this cycle.
	next, dives int
	// tight says that some contract leaves the annealer few legal moves.
	tight bool
	full  bool
	// The phase runs from one point of the cycle's progress to another.
	from, to float64
	// hot is the temperature that polishing starts from.
	hot float64
	// calm counts the rounds of shopping, one for each trader, in which nothing has moved.
	calm int
	// planWork is the mean work of a plan and the trades that go with it.
	planWork float64
	// quoted is a copy of the prices, for threads that shop while another trades.
	quoted []float64
}

// interruptible reports whether the board is in a state to be restored from.
func (d *diver) interruptible() bool { return d.phase != adopting && d.phase != mending }

// dive does a step of the present dive.
func (s *Search) dive(pace model.Pace) model.Effort {
	d := s.diver
	if d.phase == polishing && pace.Progress < d.to {
		return s.anneal(pace, s.temperature(pace, d.from, d.to, d.hot))
	}
	if d.phase == polishing {
		d.phase, s.restoring = resting, true
		return s.restore(pace)
	}
	if d.phase == resting && !s.beginDive(pace) {
		return s.dive(pace)
	}
	work := 0
	for limit := int(min(stepWork/moveWork, pace.MaxMoves/16+1, pace.CycleMoves/256+1)) * moveWork; work < limit && d.phase != polishing; work += s.collectWork() {
		if d.phase == trading {
			s.trade(pace)
			continue
		}
		d.visit(s.whole, d.traders[d.next])
		if d.next++; d.next == len(d.traders) {
			d.next = 0
			d.phase++
		}
	}
	if d.phase == polishing {
		s.settle()
		s.batches, d.hot = 0, s.usual*polishShare*s.whole.random.unit()
		d.from, d.to = pace.Progress, pace.Progress+(min(pace.Progress, d.to)-d.from)*(1/tradingShare-1)
	}
	return effortOf(work, pace)
}

func (s *Search) collectWork() int {
	work := s.diver.work + s.whole.planner.work
	s.diver.work, s.whole.planner.work = 0, 0
	for _, c := range s.crews {
		work, c.planner.work = work+c.planner.work, 0
	}
	return work
}

// beginDive fits a dive to what is left of the cycle, and reports whether there is room for one. The first takes in
// everyone if it can. Later ones take a part of the staff, and so keep most of the best plan.
func (s *Search) beginDive(pace model.Pace) bool {
	const fewestTraders, mostWhenCrowded = 6, 100
	d, c := s.diver, s.whole
	if d.planWork == 0 {
		d.planWork = float64(len(s.slots)*100 + s.open.Count()*3000)
	}
	plans := float64(pace.CycleMoves) * moveWork / d.planWork * tradingShare
	left, count, rounds := plans*(1-pace.Progress), float64(len(s.people)), fullRounds
	affordable := left / count
	if d.dives == 0 && affordable < looseRounds && !d.tight || pace.CycleMoves == 0 {
		return s.annealUntil(pace, 1)
	}
	if d.dives == 0 && (affordable < fewestRounds || s.best.Medium < 0) {
		return s.annealUntil(pace, openingShare)
	}
	if len(s.shifts) > 2*mostWhenCrowded*s.open.Count() {
		rounds, count = min(rounds, left/count), min(count, mostWhenCrowded)
	} else if d.full && c.random.below(6) > 0 {
		rounds, count = partRounds, min(count, max(fewestTraders, count*partShare*(0.5+c.random.unit())))
	}
	rounds = max(fewestRounds, min(rounds, left/count))
	if count = min(count, left/rounds+0.5); count < float64(min(fewestTraders, len(s.people))) {
		return s.annealUntil(pace, 1)
	}
	d.dives, d.full = d.dives+1, true
	d.phase, d.next, d.calm = entering, 0, 0
	d.from, d.to = pace.Progress, pace.Progress+tradingShare*min(1-pace.Progress, count*rounds/plans)
	d.gather(c, d.choose(c, int(count)))
	return true
}

// annealUntil gives the annealer the cycle up to some point, in place of a dive.
func (s *Search) annealUntil(pace model.Pace, to float64) bool {
	d := s.diver
	d.phase, d.from, d.to, d.hot = polishing, pace.Progress, max(to, pace.Progress+0.01), s.usual*hotShare
	if d.dives++; pace.CycleMoves == 0 {
		d.dives, d.to = 0, pace.Progress+1e-9
	} else if s.best.Medium < 0 && to < 1 {
		d.hot *= mediumHeat
	}
	return false
}

// choose draws who takes part. Those who are short of hours come first half of the time.
func (d *diver) choose(c *crew, count int) []*person {
	people := slices.Clone(d.people)
	shuffle(&c.random, people)
	if c.random.below(2) == 0 {
		for i, needy := 0, 0; i < len(people) && needy < count/2; i++ {
			if people[i].short > 0 {
				people[i], people[needy] = people[needy], people[i]
				needy++
			}
		}
	}
	return people[:count]
}

// gather starts the market for some people, with everyone else's rows as they are.
func (m *market) gather(c *crew, people []*person) {
	m.traders, m.menu, m.curves = m.traders[:0], c.compose(m.menu, people), c.curves(m.curves)
	for _, p := range people {
		m.traders = append(m.traders, &m.everyone[p.number])
	}
	m.stake = max(m.head, m.usual)
	if slices.ContainsFunc(m.menu, func(id int32) bool {
		return float64(m.covers[id].heads) < m.stalls[id].least && m.stalls[id].open < 0 && m.stalls[id].anchor > m.stalls[id].open*0.99
	}) {
		m.stake = m.place
	}
	m.pace(0)
	for _, id := range m.menu {
		m.stalls[id].heads = float64(m.covers[id].heads)
		m.reprice(id)
	}
}

// pace sets the market's rates for a point in its trading, from 0 to 1.
func (m *market) pace(progress float64) {
	m.resolve = 0
	if progress > relaxedShare {
		first, last := firstResolve*m.fine, lastResolve*m.stake
		m.resolve = first * math.Pow(last/first, (progress-relaxedShare)/(1-relaxedShare))
	}
	supple := math.Sqrt(m.fine * m.head)
	m.stiffness = max(supple, stiffnessPerResolve*m.resolve)
	m.drift = anchorDrift * supple / m.stiffness
	if rush := rushStakes * m.stake; progress < relaxedShare && rush > supple && m.stake == m.place {
		m.stiffness = rush * math.Pow(supple/rush, progress/relaxedShare)
	}
}

func (d *diver) visit(c *crew, t *trader) {
	d.work += 50 * len(c.row)
	switch p := t.p; d.phase {
	case entering:
		c.profiled(p)
		d.enter(c, t)
	case adopting:
		d.spell(c.row, t.heaviest().shifts)
		c.setRow(p, c.row)
	case mending:
		margins := func(id int32) float64 { return c.margin(p, id) }
		if !slices.ContainsFunc(p.cells, func(id int32) bool { return math.IsInf(c.covers[id].leave, -1) }) {
			if p.profile != nil && t.heaviest().weight < 0.99 {
				c.respond(p, margins, 1)
			}
		} else if p.profile == nil || !c.replan(p, margins, 3) || !c.setRow(p, c.row) {
			clear(c.row)
			c.setRow(p, c.row)
		}
	}
}

// trade has the next few traders shop, while the others trade.
func (s *Search) trade(pace model.Pace) {
	const calmEnough = 3
	d := s.diver
	if pace.Progress >= d.to || d.calm >= calmEnough && d.resolved() {
		d.phase, d.next = adopting, 0
		return
	}
	d.pace((pace.Progress - d.from) / (d.to - d.from))
	count := 1
	if len(s.crews) > 1 {
		count = max(1, min(len(d.traders)/4, len(s.crews)*(2+int(stepWork/d.planWork))))
	}
	shoppers := d.traders[d.next:min(len(d.traders), d.next+count)]
	s.shopAndTrade(shoppers, pace)
	work := s.collectWork()
	d.work = work
	d.planWork += (float64(work)/float64(len(shoppers)) - d.planWork) * min(0.2, float64(len(shoppers))/50)
	if d.next += len(shoppers); d.next == len(d.traders) {
		if d.next, d.calm = 0, d.calm+1; d.stirred {
			d.stirred, d.calm = false, 0
		}
	}
}

func (s *Search) shopAndTrade(shoppers []*trader, pace model.Pace) {
	d := s.diver
	if len(shoppers) == 1 {
		if shoppers[0].p.profile != nil {
			d.shop(s.whole, shoppers[0], d.prices, d.sweeps)
		}
		d.shiftWeight(shoppers[0])
		d.trade(tradesPerPlan)
		return
	}
	if d.quoted == nil {
		d.quoted = make([]float64, len(d.prices))
	}
	for _, id := range d.menu {
		d.quoted[id] = d.prices[id]
	}
	for _, t := range shoppers {
		t.shopping = true
	}
	var taken atomic.Int64
	sweep := d.sweeps
	pace.Together(func(thread int) {
		if thread == 0 {
			d.trade(tradesPerPlan * len(shoppers))
		}
		for i := int(taken.Add(1)) - 1; i < len(shoppers); i = int(taken.Add(1)) - 1 {
			if shoppers[i].p.profile != nil {
				d.shop(s.crews[thread], shoppers[i], d.quoted, sweep)
			}
		}
	})
	for _, t := range shoppers {
		t.shopping = false
		d.shiftWeight(t)
	}
}

// resolved reports whether everyone holds one row.
func (m *market) resolved() bool {
	return !slices.ContainsFunc(m.traders, func(t *trader) bool { return t.heaviest().weight < 0.99 })
}
