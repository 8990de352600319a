package search

import "satisfactory/model"

// What a visit has for a route when it has none.
const (
	unassigned = -1 - iota
	loose      // taken out in this round, and about to be put back
	elsewhere  // in another thread's care
)

// noLeg is the leg before a start, after an end, and on both sides of a visit that has no route. It makes a detour
// from there dearer than any offer, which spares the search a test.
const noLeg = -4 * dearest

// node is a visit, or one end of a route, in a doubly linked list. It fills one cache line.
type node struct {
	prev, next, route           int32
	place, prevPlace, nextPlace int32
	in, out                     int64 // the legs from prev and to next
	// depart is when the vehicle leaves. latest is the last arrival that keeps the rest of the route on time, so
	// that an insertion is checked without walking the route.
	depart, latest int64
	_              int64
}

type route struct {
	room int64 // negative when overloaded
	// toll is the price of a unit of overload. It rises while the route is overloaded, and falls while it is not.
	toll    float64
	size    int32
	touched bool
}

// totals are the sums that make a plan's score.
type totals struct {
	hard, prizes int64 // of idle vehicles, and of unassigned visits
	travel       int64 // in seconds
	costs        int64 // the other soft costs
	overload     int64
}

func (t totals) plus(other totals) totals {
	return totals{t.hard + other.hard, t.prizes + other.prizes, t.travel + other.travel, t.costs + other.costs, t.overload + other.overload}
}

// plan is a solution, as the search changes it.
type plan struct {
	nodes      []node
	routes     []route
	otherRooms []int64
	totals
}

func (p *plan) clone() plan {
	return plan{append([]node(nil), p.nodes...), append([]route(nil), p.routes...), append([]int64(nil), p.otherRooms...), p.totals}
}

// state is a plan that is changed a round at a time. Each round ends in keep or undo.
type state struct {
	*instance
	plan
	kept    plan    // as the last round left it
	written []int32 // the nodes whose links this round changed
	touched []int32 // the routes that it changed
	tolls   float64 // what it added to the price of overload
	service int64   // what it added to the time spent at visits
	carried int64   // and to the load of the fleet
	bulk    float64 // and to the bulk
	doubt   bool    // it may have left a route late or without a road
	work    int     // roughly the nodes looked at, by which a batch is measured

	pool      []int32 // the loose visits
	sheddable int     // how many more of them paste may make

	// These describe the kept plan.
	along   []progress
	waiting set // the unassigned visits that may yet fit
	aside   set // the others: no vehicle could make them even alone, or they have no prize
	idle    set // the open routes that are empty
	changed set // the routes that differ from the best plan's
	unfit   []bool
}

// progress is how far along its route a node is.
type progress struct {
	load int64 // up to and with it
	rank int32
}

// newState has every visit unassigned.
func newState(in *instance) state {
	n, fleet := int(in.n), len(in.vehicles)
	s := state{
		instance: in, along: make([]progress, n+2*fleet), unfit: make([]bool, n),
		plan:    plan{nodes: make([]node, n+2*fleet), routes: make([]route, fleet), otherRooms: append([]int64(nil), in.otherLimits...)},
		waiting: newSet(n), aside: newSet(n), idle: newSet(fleet), changed: newSet(fleet),
	}
	for c := range in.n {
		s.nodes[c], s.unfit[c] = node{place: in.visits[c].place, in: noLeg, out: noLeg}, in.visits[c].prize == 0
		s.abandon(c)
		s.file(c)
	}
	for r := range int32(fleet) {
		v := &in.vehicles[r]
		s.nodes[in.start(r)] = node{route: r, place: v.Start, depart: v.Leaves, in: noLeg}
		s.nodes[in.end(r)] = node{route: r, place: v.End, latest: v.Due, out: noLeg}
		s.join(in.start(r), in.end(r), v.IdleLeg)
		s.routes[r] = route{room: in.rooms[r], toll: in.firstToll()}
		s.hard += v.IdleHard
		s.idle.put(r, !v.Closed)
	}
	s.kept = s.clone()
	s.endRound()
	return s
}

func (in *instance) score(t totals) model.Score {
	return model.Score{Hard: -t.hard, Medium: -t.prizes, Soft: -t.travel*in.task.TravelCost - t.costs}
}

func (s *state) touch(r int32) {
	if !s.routes[r].touched {
		s.routes[r].touched, s.touched = true, append(s.touched, r)
	}
}

// file puts a visit in the set where it belongs.
func (s *state) file(c int32) {
	out := s.nodes[c].route == unassigned
	s.waiting.put(c, out && !s.unfit[c])
	s.aside.put(c, out && s.unfit[c])
}

// altered reports whether the round made another plan, rather than putting everything back where it was.
func (s *state) altered() bool {
	for _, i := range s.written {
		if now, was := &s.nodes[i], &s.kept.nodes[i]; now.route != was.route || now.next != was.next && now.route >= 0 {
			return true
		}
	}
	return false
}

// keep makes the round's changes last.
func (s *state) keep() {
	for _, i := range s.written {
		refile := s.nodes[i].route == unassigned || s.kept.nodes[i].route == unassigned
		if s.kept.nodes[i] = s.nodes[i]; refile {
			s.file(i)
		}
	}
	for _, r := range s.touched {
		s.routes[r].touched = false
		s.copyRoute(&s.kept, &s.plan, r)
		s.measure(r)
		s.changed.put(r, true)
	}
	s.kept.totals = s.totals
	s.endRound()
}

// undo takes the round's changes back.
func (s *state) undo() {
	nodes, kept := s.nodes, s.kept.nodes
	for _, i := range s.written {
		nodes[i] = kept[i]
	}
	for _, r := range s.touched {
		s.copyRoute(&s.plan, &s.kept, r)
	}
	s.totals = s.kept.totals
	s.endRound()
}

func (s *state) endRound() {
	s.work, s.sheddable = s.work+len(s.written), 0
	s.written, s.touched, s.tolls, s.doubt = s.written[:0], s.touched[:0], 0, false
	s.service, s.carried, s.bulk = 0, 0, 0
}

// copyRoute copies what written does not cover.
func (s *state) copyRoute(to, from *plan, r int32) {
	to.routes[r] = from.routes[r]
	if s.others > 0 {
		copy(s.othersOf(to.otherRooms, r), s.othersOf(from.otherRooms, r))
	}
	if s.timed {
		target, source := to.nodes, from.nodes
		for c := source[s.start(r)].next; c < s.n; c = source[c].next {
			target[c].depart, target[c].latest = source[c].depart, source[c].latest
		}
		s.work += int(to.routes[r].size)
	}
}

func (in *instance) othersOf(amounts []int64, i int32) []int64 {
	return amounts[int(i)*in.others:][:in.others]
}

// measure brings along and idle up to date for a route.
func (s *state) measure(r int32) {
	var so progress
	for c := s.nodes[s.start(r)].next; c < s.n; c = s.nodes[c].next {
		so = progress{so.load + s.visits[c].demand, so.rank + 1}
		s.along[c] = so
	}
	s.along[s.end(r)] = progress{so.load, so.rank + 1}
	s.idle.put(r, so.rank == 0 && !s.vehicles[r].Closed)
	s.work += int(so.rank)
}

// appendRoute lists a route's visits.
func (s *state) appendRoute(visits []int32, r int32) []int32 {
	for c := s.nodes[s.start(r)].next; c < s.n; c = s.nodes[c].next {
		visits = append(visits, c)
	}
	return visits
}
