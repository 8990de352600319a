package search

import (
	"fmt"

	"satisfactory/model"
)

// Moves makes each kind of move at a visit, and reports whether the result keeps the rules.
var Moves = map[string]func(w *worker, c int32) bool{
	"rebuild":       (*worker).rebuild,
	"probe":         (*worker).probe,
	"swap vehicles": (*worker).swapVehicles,
	"swap tails": func(w *worker, c int32) bool {
		other := w.anyNode()
		return w.nodes[c].route >= 0 && w.nodes[c].route != w.nodes[other].route && w.swapTails(c, other)
	},
	"join heads": func(w *worker, c int32) bool {
		other := w.anyNode()
		return w.nodes[c].route >= 0 && w.nodes[c].route != w.nodes[other].route && w.joinHeads(c, other)
	},
	"reverse": func(w *worker, c int32) bool {
		return w.nodes[c].route >= 0 && w.reverse(w.skip(c, -1-w.random.Below(int(w.along[c].rank))), c)
	},
}

func (w *worker) anyNode() int32 {
	r := w.random.Pick(w.fleet)
	return w.skip(w.start(r), w.random.Below(int(w.routes[r].size)+1))
}

// Try makes one move, whatever it costs, and reports whether it changed the plan.
func (s *Search) Try(move string) bool {
	s.climate, s.threshold = s.climateAt(0, ampleMoves, 1, false), dearest/2
	if Moves[move](s.worker, s.random.Pick(s.seeds)) && s.acceptable() {
		s.keep()
		return true
	}
	s.undo()
	return false
}

// Present is the plan as it stands, with its score apart from its overload.
func (s *Search) Present() (plan model.Plan, score model.Score, overloaded bool) {
	present := *s
	present.best = make([][]int32, len(s.best))
	for r := range present.best {
		present.best[r] = s.appendRoute(nil, int32(r))
	}
	return present.Plan(), s.score(s.totals).Add(s.offset), s.overload > 0
}

// CheckTimes works out every time afresh, and says where the search had another.
func (s *Search) CheckTimes() error {
	for _, r := range s.fleet {
		s.retime(r)
		for _, c := range s.appendRoute(nil, r) {
			if s.timed && s.nodes[c] != s.kept.nodes[c] {
				return fmt.Errorf("visit %d is %+v, and should be %+v", c, s.kept.nodes[c], s.nodes[c])
			}
		}
	}
	return nil
}

// DropTable makes the search work out each leg, as it does for many places.
func (s *Search) DropTable() { s.table, s.transposed = nil, nil }

// Refining reports whether the search is working on regions.
func (s *Search) Refining() bool { return s.refining }
