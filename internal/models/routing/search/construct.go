package search

import (
	"cmp"
	"slices"

	"satisfactory/internal/wyrand"
	"satisfactory/model"
)

// takeOver starts from a plan, without the visits that break a rule in it.
func (w *worker) takeOver(given model.Plan) {
	free := make(map[int32]int32, w.n)
	for c, v := range w.visits {
		free[v.index] = int32(c)
	}
	for _, r := range w.fleet {
		var visits []int32
		for _, index := range given[r] {
			if c, ok := free[index]; ok {
				visits = append(visits, c)
			}
		}
		w.layKeepable(r, visits)
	}
}

// layKeepable gives an empty route those of some unassigned visits that break no rule on it.
func (w *worker) layKeepable(r int32, visits []int32) {
	if !w.lay(r, visits) {
		w.lay(r, w.keepable(r, visits))
	}
}

// afresh reports whether there is no plan to start from, and room for every visit. Otherwise the remotest visits are
// the last to take, and not the first as in the savings and in growth.
func (w *worker) afresh() bool {
	_, room := w.freeRoom()
	for c := range w.visits {
		room -= float64(w.visits[c].demand)
	}
	return len(w.fleet) > 0 && len(w.idle.items) == len(w.fleet) && room >= 0
}

// lay gives unassigned visits to an empty route, if it breaks no rule with them.
func (w *worker) lay(r int32, visits []int32) bool {
	for _, c := range visits {
		w.adopt(c)
	}
	if !w.paste(visits, w.start(r)) || w.routes[r].room < 0 {
		w.undo()
		return false
	}
	w.keep()
	return true
}

// keepable goes along a route, and skips each visit that does not fit or from which the route could not end.
func (w *worker) keepable(r int32, visits []int32) []int32 {
	defer w.undo()
	w.touch(r)
	v := &w.vehicles[r]
	place, now := v.Start, v.Leaves
	return slices.DeleteFunc(visits, func(c int32) bool {
		there, back := w.leg(place, w.visits[c].place), w.leg(w.visits[c].place, v.End)
		done := w.windows[c].leave(now + there)
		if there == w.blocked || back == w.blocked || done > w.windows[c].closes || done+back > v.Due ||
			w.visits[c].demand > w.routes[r].room || !w.accepts(r, c) {
			return true
		}
		w.board(c, r, 1)
		place, now = w.visits[c].place, done
		return false
	})
}

// backlog lists the waiting visits in the order in which the first plan takes them: by prize, and otherwise at random.
func (w *worker) backlog() []int32 {
	backlog := slices.Clone(w.waiting.items)
	wyrand.Shuffle(&w.random, backlog)
	if w.ranked {
		slices.SortStableFunc(backlog, func(a, b int32) int { return cmp.Compare(w.visits[b].prize, w.visits[a].prize) })
	}
	return backlog
}

// place gives an unassigned visit its cheapest position, and reports whether it has one.
func (w *worker) place(c int32) bool {
	w.work += roundWork
	o := w.firmOffer(c)
	if w.beside(&o, w.near(c)); o.after == nowhere {
		w.anywhere(&o)
	}
	if o.after == nowhere {
		return false
	}
	w.adopt(c)
	w.insert(c, o.after)
	return true
}

// unload ends the overload of every route: it takes visits out, and puts them back wherever there is room.
func (w *worker) unload() {
	w.pool, w.work = w.pool[:0], 0
	for _, r := range w.fleet {
		for w.routes[r].room < 0 {
			here := &w.nodes[w.ballast(r)]
			w.pool = w.remove(w.pool, here.prev, here.next)
		}
	}
	for _, c := range w.pool {
		w.abandon(c)
	}
	if w.doubt {
		for _, r := range w.touched {
			if !w.retime(r) {
				w.vacate(r)
			}
		}
	}
	for _, c := range w.pool {
		if w.work < 4*batchWork {
			w.place(c)
		}
	}
}

// ballast is the visit of an overloaded route that sheds the most of the overload for its prize, and is the smallest such.
func (w *worker) ballast(r int32) (ballast int32) {
	best := -1.0
	for c := w.nodes[w.start(r)].next; c < w.n; c = w.nodes[c].next {
		v := &w.visits[c]
		shed := float64(min(v.demand, -w.routes[r].room)) / (float64(v.prize) + 0.01)
		if shed > best || shed == best && v.demand < w.visits[ballast].demand {
			ballast, best = c, shed
		}
	}
	w.work += int(w.routes[r].size)
	return ballast
}

// vacate leaves all of a route's visits unassigned.
func (w *worker) vacate(r int32) {
	w.strand = w.cut(w.strand[:0], w.start(r), w.end(r))
	for _, c := range w.strand {
		w.abandon(c)
	}
}
