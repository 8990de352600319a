package search

import "slices"

// swapTails exchanges what follows two nodes of different routes. Like the two moves below, it reports whether the
// routes keep every rule but the tightest limit.
func (w *worker) swapTails(a, b int32) bool {
	w.strand = w.cut(w.strand[:0], a, w.end(w.nodes[a].route))
	w.scratch = w.cut(w.scratch[:0], b, w.end(w.nodes[b].route))
	return w.paste(w.scratch, a) && w.paste(w.strand, b)
}

// joinHeads exchanges what follows a for what leads up to b, each turned round: a is then followed by b.
func (w *worker) joinHeads(a, b int32) bool {
	start := w.start(w.nodes[b].route)
	w.strand = w.cut(w.strand[:0], a, w.end(w.nodes[a].route))
	w.scratch = w.cut(w.scratch[:0], start, w.nodes[b].next)
	slices.Reverse(w.strand)
	slices.Reverse(w.scratch)
	return w.paste(w.scratch, a) && w.paste(w.strand, start)
}

// reverse turns round the part of a route that follows a, up to and with b.
func (w *worker) reverse(a, b int32) bool {
	w.strand = w.cut(w.strand[:0], a, w.nodes[b].next)
	slices.Reverse(w.strand)
	return w.paste(w.strand, a)
}

// tailsMeet reports whether the tails after two nodes could be reached in time from each other's heads.
func (w *worker) tailsMeet(a, b *node) bool {
	return !w.timed || a.depart+w.leg(a.place, b.nextPlace) <= w.nodes[b.next].latest &&
		b.depart+w.legInto(b.place, a.nextPlace) <= w.nodes[a.next].latest
}

// tailsSuit reports whether the vehicles of two nodes suit the visits after each other's, but for those that may be shed.
func (w *worker) tailsSuit(a, b int32) bool {
	return !w.skilled || w.unsuited(a, w.nodes[b].route)+w.unsuited(b, w.nodes[a].route) <= w.sheddable
}

// unsuited counts the visits after a node that a route's vehicle does not suit.
func (w *worker) unsuited(after, r int32) (count int) {
	for c := w.nodes[after].next; c < w.n && count <= w.sheddable; c = w.nodes[c].next {
		if !w.visits[c].suitedBy(r) {
			count++
		}
	}
	return count
}

// probe looks for a neighbour that a visit could be joined to by exchanging two legs, and makes the first such move
// that promises to be accepted. It reports whether it made one that keeps the rules.
func (w *worker) probe(c int32) bool {
	here := &w.nodes[c]
	if here.route < 0 {
		return false
	}
	threshold, forwards := bounded(w.threshold), w.random.Chance(0.5)
	a := c
	if !forwards {
		a = here.prev
	}
	// The leg that leaves a is broken, and one on either side of the neighbour.
	from := &w.nodes[a]
	w.work += 2 * w.tried
	for _, other := range w.near(c)[:w.tried] {
		there := &w.nodes[other]
		if there.route < 0 {
			continue
		}
		straight, turned := there.prev, other
		if !forwards {
			straight, turned = turned, straight
		}
		if to := &w.nodes[straight]; there.route != here.route {
			spare := threshold + from.out + to.out - w.leg(from.place, to.nextPlace) - w.legInto(to.place, from.nextPlace)
			if spare >= 0 && w.tailsMeet(from, to) && w.affords(spare, a, straight, w.loadAfter(straight)) && w.tailsSuit(a, straight) {
				return w.swapTails(a, straight)
			}
		}
		if w.windowed && there.route != here.route {
			continue
		}
		to := &w.nodes[turned]
		spare := threshold + from.out + to.out - w.leg(from.place, to.place) - w.leg(from.nextPlace, to.nextPlace)
		switch {
		case spare < 0 || from.next == turned || to.next == a || a == turned:
		case there.route == here.route:
			if w.along[a].rank > w.along[turned].rank {
				a, turned = turned, a
			}
			return w.mayTurn(a, turned) && w.reverse(a, turned)
		case w.affords(spare, a, turned, w.along[turned].load):
			return w.joinHeads(a, turned)
		}
	}
	return false
}

// swapVehicles looks for a vehicle, anywhere in the fleet, that a visit's route promises to be better off with. It
// reports whether it found one, and the two routes keep the rules.
func (w *worker) swapVehicles(c int32) bool {
	r := w.nodes[c].route
	for i := 0; i < swapDraws && r >= 0; i++ {
		if q := w.random.Pick(w.fleet); q != r && !w.alike(r, q) {
			spare := bounded(w.threshold) + w.savedBy(r, q) + w.savedBy(q, r)
			if spare >= 0 && w.affords(spare, w.start(r), w.start(q), w.load(q)) && w.tailsSuit(w.start(r), w.start(q)) {
				return w.swapTails(w.start(r), w.start(q))
			}
		}
	}
	return false
}

// savedBy is how much shorter a route's first and last legs would be for another vehicle.
func (w *worker) savedBy(r, vehicle int32) int64 {
	if w.routes[r].size == 0 {
		return 0
	}
	start, end, by := &w.nodes[w.start(r)], &w.nodes[w.end(r)], &w.vehicles[vehicle]
	return start.out + end.in - w.leg(by.Start, start.nextPlace) - w.leg(end.prevPlace, by.End)
}

// mayTurn reports whether the two ends of a part of a route would be on time if it were turned round.
func (w *worker) mayTurn(a, b int32) bool {
	if !w.windowed {
		return true
	}
	first := w.nodes[a].next
	return w.windows[b].leave(w.nodes[a].depart) <= w.windows[first].closes
}

func (w *worker) loadAfter(i int32) int64 {
	return w.along[w.end(w.nodes[i].route)].load - w.along[i].load
}

// affords reports whether the tolls stay within what is spare when a's route gives what follows a for a load from b's.
func (w *worker) affords(spare int64, a, b int32, load int64) bool {
	gain := load - w.loadAfter(a)
	mine, theirs := &w.routes[w.nodes[a].route], &w.routes[w.nodes[b].route]
	more, moreTheirs := max(0, gain-mine.room)-max(0, -mine.room), max(0, -gain-theirs.room)-max(0, -theirs.room)
	if w.strict {
		return more <= 0 && moreTheirs <= 0
	}
	return float64(more)*mine.toll+float64(moreTheirs)*theirs.toll <= float64(spare)
}

// cross reconnects two ruined routes while they have slack, in a way that putting visits back one by one never would.
// It reports whether the round can go on.
func (w *worker) cross(spare int32) bool {
	if spare != nowhere && w.random.Chance(spareCrossChance) {
		w.gaps = append(w.gaps, spare)
	}
	turned, handOver := !w.windowed && w.random.Chance(0.5), w.random.Chance(handOverChance)
	for i, a := range w.gaps {
		for _, b := range w.gaps[i+1:] {
			from, to := &w.nodes[a], &w.nodes[b]
			r, q := from.route, to.route
			mine, theirs := w.loadFrom(from.next), w.loadFrom(to.next)
			switch {
			case handOver && !w.alike(r, q) && w.bears(r, q, w.load(q)-w.load(r)) && w.tailsSuit(w.start(r), w.start(q)):
				return w.swapTails(w.start(r), w.start(q))
			case turned && w.bears(r, q, w.load(q)-theirs-mine):
				w.anchors = append(w.anchors, from.next, to.next)
				return w.joinHeads(a, b)
			case (from.next < w.n || to.next < w.n) && (a < w.n || b < w.n) && w.bears(r, q, theirs-mine) && w.tailsMeet(from, to) && w.tailsSuit(a, b):
				return w.swapTails(a, b)
			}
		}
	}
	return true
}

func (w *worker) load(r int32) int64 { return w.rooms[r] - w.routes[r].room }

// loadFrom is the load of a node and all after it, none of which may have changed in this round.
func (w *worker) loadFrom(i int32) int64 {
	if i >= w.n {
		return 0
	}
	return w.loadAfter(i) + w.visits[i].demand
}

// bears reports whether both routes have the room when r gains a load from q.
func (w *worker) bears(r, q int32, gain int64) bool {
	return gain <= w.routes[r].room && -gain <= w.routes[q].room
}

// alike reports whether there is no point in two vehicles taking each other's routes.
func (in *instance) alike(r, q int32) bool {
	a, b := &in.vehicles[r], &in.vehicles[q]
	return !in.choosy && a.Start == b.Start && a.End == b.End && a.Leaves == b.Leaves && a.Due == b.Due &&
		a.FixedCost == b.FixedCost && in.rooms[r] == in.rooms[q]
}
