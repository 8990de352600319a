package search

// ruin takes strings of consecutive visits out of a few routes that pass near a visit, and picks up the unassigned
// visits that it meets on the way.
func (w *worker) ruin(seed int32) {
	strings := int(leastStrings + (mostStrings-leastStrings)*w.random.Fraction())
	adopted := 0
	near := w.near(seed)
	for i, c := 0, seed; ; i, c = i+1, near[i] {
		switch r := w.nodes[c].route; {
		case r >= 0 && !w.routes[r].touched:
			w.removeString(c, r)
			strings--
		case r == unassigned && (c == seed || w.trading && adopted < mostAdopted && !w.unfit[c] && w.random.Chance(adoptChance)):
			w.adopt(c)
			w.pool, adopted = append(w.pool, c), adopted+1
		}
		if strings == 0 || i == len(near) {
			w.work += i / 2
			break
		}
	}
	if len(w.touched) == 1 && strings > 0 {
		w.ruinAlone(near, strings)
	}
}

// ruinAlone takes further strings out of a route that has no other near it, where it passes by again.
func (w *worker) ruinAlone(near []int32, strings int) {
	last := w.along[w.gaps[0]].rank
	for _, c := range near {
		rank := w.along[c].rank
		if w.nodes[c].route < 0 || max(rank-last, last-rank) <= int32(2*w.longestString) {
			continue
		}
		after, before := w.nodes[c].prev, w.nodes[c].next
		for range w.random.Below(w.longestString) {
			if backwards := w.random.Chance(0.5); backwards && after < w.n {
				after = w.nodes[after].prev
			} else if !backwards && before < w.n {
				before = w.nodes[before].next
			}
		}
		w.pool, w.anchors = w.remove(w.pool, after, before), append(w.anchors, after)
		w.gaps, last = w.gaps[:0], rank
		if strings--; strings == 0 {
			return
		}
	}
}

// dissolve empties a short route that has a fixed cost, which strings seldom do, and reports whether it found one.
// Its visits go back badly at first, so the round is given credit for what later rounds will mend.
func (w *worker) dissolve() bool {
	const draws, longest, leastSlack = 4, 100, 0.01
	shortest, size := int32(nowhere), int32(longest)
	for range draws {
		if r := w.random.Pick(w.fleet); w.routes[r].size > 0 && w.routes[r].size < size && w.vehicles[r].FixedCost > 0 {
			shortest, size = r, w.routes[r].size
		}
	}
	if shortest == nowhere {
		return false
	}
	var slack, load float64
	for _, r := range w.fleet {
		if w.routes[r].size > 0 {
			slack, load = slack+float64(w.routes[r].room), load+float64(w.rooms[r]-w.routes[r].room)
		}
	}
	if slack-float64(w.rooms[shortest]) < leastSlack*load {
		return false
	}
	w.threshold += w.dissolveCredit * float64(w.vehicles[shortest].FixedCost) * w.perCost
	w.pool = w.remove(w.pool, w.start(shortest), w.end(shortest))
	return true
}

// removeString takes out a string that has c in it, and sometimes spares a part in its middle.
func (w *worker) removeString(c, r int32) {
	size := int(w.routes[r].size)
	length, spared := 1+w.random.Below(min(size, w.longestString)), 0
	if length > 1 && length < size && w.random.Chance(splitChance) {
		spared = min(size-length, 1+int(w.random.Exponential()*meanSpared))
	}
	rank, span := int(w.along[c].rank), length+spared
	least, most := max(0, rank+span-1-size), min(rank-1, span-1)
	after := w.skip(c, -1-least-w.random.Below(most-least+1))
	if spared > 0 {
		first := 1 + w.random.Below(length-1)
		w.removeAfter(after, first)
		after, length = w.skip(after, spared), length-first
	}
	w.removeAfter(after, length)
	w.gaps = append(w.gaps, after)
}

func (w *worker) removeAfter(after int32, length int) {
	w.pool = w.remove(w.pool, after, w.skip(after, length+1))
	w.anchors = append(w.anchors, after)
}

// skip goes along a route, or back with a negative count.
func (s *state) skip(c int32, count int) int32 {
	for ; count > 0; count-- {
		c = s.nodes[c].next
	}
	for ; count < 0; count++ {
		c = s.nodes[c].prev
	}
	return c
}
