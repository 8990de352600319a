package search

// join makes b follow a. The leg that left a must not be in the totals any more.
func (s *state) join(a, b int32, leg int64) {
	from, to := &s.nodes[a], &s.nodes[b]
	from.next, from.nextPlace, from.out = b, to.place, leg
	to.prev, to.prevPlace, to.in = a, from.place, leg
	s.travel += leg
	s.written = append(s.written, a, b)
}

// board books a visit onto a route, or with a sign of -1 off it.
func (s *state) board(c, r int32, sign int64) {
	v, on := &s.visits[c], &s.routes[r]
	room := on.room - sign*v.demand
	if overload := max(0, -room) - max(0, -on.room); overload != 0 {
		s.overload += overload
		s.tolls += float64(overload) * on.toll
	}
	size := on.size + int32(sign)
	if min(size, on.size) == 0 {
		s.costs += sign * s.vehicles[r].FixedCost
		s.hard -= sign * s.vehicles[r].IdleHard
	}
	on.room, on.size = room, size
	if !s.choosy {
		return
	}
	if v.had >= 0 && v.had != r {
		s.costs += sign * s.task.MoveCost
	}
	rooms := s.othersOf(s.otherRooms, r)
	for i, demand := range s.othersOf(s.otherDemands, c) {
		rooms[i] -= sign * demand
	}
}

// accepts reports whether a route's vehicle suits a visit, and has room for it in all but the tightest limit.
func (s *state) accepts(r, c int32) bool {
	if !s.visits[c].suitedBy(r) {
		return false
	}
	rooms := s.othersOf(s.otherRooms, r)
	for i, demand := range s.othersOf(s.otherDemands, c) {
		if demand > rooms[i] {
			return false
		}
	}
	return true
}

// cut takes out the visits between two nodes of a route, and appends them to a list. The times are left stale.
func (s *state) cut(list []int32, after, before int32) []int32 {
	nodes := s.nodes
	r := nodes[after].route
	s.touch(r)
	s.travel -= nodes[after].out
	for c := nodes[after].next; c != before; c = nodes[c].next {
		s.board(c, r, -1)
		s.travel -= nodes[c].out
		nodes[c].in, nodes[c].out = noLeg, noLeg
		nodes[c].route, list, s.written = loose, append(list, c), append(s.written, c)
	}
	s.bridge(after, before)
	return list
}

// bridge closes a gap in a route.
func (s *state) bridge(after, before int32) {
	if r := s.nodes[after].route; s.routes[r].size == 0 {
		s.join(after, before, s.vehicles[r].IdleLeg)
	} else {
		s.join(after, before, s.leg(s.nodes[after].place, s.nodes[before].place))
	}
}

// remove is cut, with the times brought up to date.
func (s *state) remove(list []int32, after, before int32) []int32 {
	list = s.cut(list, after, before)
	gap := &s.nodes[after]
	if s.timed {
		s.retimeFrom(before)
		s.retimeUpTo(after)
	}
	// The direct road may be slower than the detour was, or missing.
	s.doubt = s.doubt || gap.out == s.blocked || s.timed && gap.depart+gap.out > s.nodes[before].latest
	return list
}

// insert puts a loose visit after a node.
func (s *state) insert(c, after int32) {
	from, here := &s.nodes[after], &s.nodes[c]
	s.touch(from.route)
	s.board(c, from.route, 1)
	here.route = from.route
	s.travel -= from.out
	s.join(c, from.next, s.leg(here.place, from.nextPlace))
	s.join(after, c, s.legInto(from.place, here.place))
	if s.timed {
		w := &s.windows[c]
		here.depart = w.leave(from.depart + here.in)
		here.latest = w.latest(s.nodes[here.next].latest - here.out)
		s.retimeFrom(here.next)
		s.retimeUpTo(after)
	}
}

// paste links loose visits after a node, and reports whether the route then keeps every rule but the tightest limit.
// If not, the round must be undone. Visits that the vehicle cannot take go to the pool, while the round may shed any.
func (s *state) paste(visits []int32, after int32) bool {
	r, before := s.nodes[after].route, s.nodes[after].next
	if len(visits) == 0 {
		return s.retime(r)
	}
	s.touch(r)
	s.travel -= s.nodes[after].out
	for _, c := range visits {
		if s.choosy && !s.accepts(r, c) {
			if s.sheddable == 0 {
				return false
			}
			s.pool, s.sheddable = append(s.pool, c), s.sheddable-1
			continue
		}
		s.board(c, r, 1)
		s.nodes[c].route = r
		s.join(after, c, s.leg(s.nodes[after].place, s.nodes[c].place))
		after = c
	}
	s.bridge(after, before)
	return s.retime(r)
}

// abandon leaves a loose visit unassigned.
func (s *state) abandon(c int32) {
	s.nodes[c].route, s.written = unassigned, append(s.written, c)
	s.prizes += s.visits[c].prize
	s.costs += s.visits[c].dropCost
	s.service, s.carried, s.bulk = s.service-s.windows[c].service, s.carried-s.visits[c].demand, s.bulk-s.visits[c].bulk
}

// adopt makes an unassigned visit loose.
func (s *state) adopt(c int32) {
	s.nodes[c].route, s.written = loose, append(s.written, c)
	s.prizes -= s.visits[c].prize
	s.costs -= s.visits[c].dropCost
	s.service, s.carried, s.bulk = s.service+s.windows[c].service, s.carried+s.visits[c].demand, s.bulk+s.visits[c].bulk
}

// leave is when service ends after an arrival.
func (w *window) leave(arrival int64) int64 { return max(arrival, w.opens) + w.service }

// latest is the last arrival from which service ends on time, and by a deadline.
func (w *window) latest(deadline int64) int64 { return min(deadline, w.closes) - w.service }

// retimeFrom passes a change of departure down a route, until waiting absorbs it.
func (s *state) retimeFrom(c int32) {
	nodes, windows := s.nodes, s.windows
	for now := nodes[nodes[c].prev].depart; int(c) < len(windows); {
		here := &nodes[c]
		if now = windows[c].leave(now + here.in); now == here.depart {
			return
		}
		here.depart, c = now, here.next
	}
}

// retimeUpTo passes a change of deadline up a route, until a window is the tighter.
func (s *state) retimeUpTo(c int32) {
	nodes, windows := s.nodes, s.windows
	for latest := nodes[nodes[c].next].latest; int(c) < len(windows); {
		here := &nodes[c]
		if latest = windows[c].latest(latest - here.out); latest == here.latest {
			return
		}
		here.latest, c = latest, here.prev
	}
}

// retime works out all of a route's times, and reports whether it is on time and on roads.
func (s *state) retime(r int32) bool {
	if s.routes[r].size == 0 || !s.timed && s.atlas.Geometric() {
		return true
	}
	s.work += int(s.routes[r].size)
	nodes, end := s.nodes, &s.nodes[s.end(r)]
	now := nodes[s.start(r)].depart
	for c := nodes[s.start(r)].next; c < s.n; c = nodes[c].next {
		now = s.windows[c].leave(now + nodes[c].in)
		if nodes[c].depart = now; now > s.windows[c].closes || nodes[c].in == s.blocked {
			return false
		}
	}
	latest := end.latest
	for c := end.prev; c < s.n; c = nodes[c].prev {
		latest = s.windows[c].latest(latest - nodes[c].out)
		nodes[c].latest = latest
	}
	return now+end.in <= end.latest && end.in != s.blocked
}
