package search

import "satisfactory/model"

// KindsOfMove is how many kinds TryMove knows.
const KindsOfMove = kindsOfMove

// TryMove tries one move of a kind at a threshold, and reports whether it was made.
func (s *Search) TryMove(kind int, threshold float64) bool {
	s.whole.threshold = threshold
	made := moves[kind](s.whole)
	s.collect(s.everyCrew)
	return made
}

// Board is the plan being worked on, and the score that the search claims for it.
func (s *Search) Board() (model.Plan, model.Score) {
	rows := make([][]int32, len(s.people))
	for i, p := range s.people {
		rows[i] = p.cells
	}
	return s.plan(rows), s.score(s.tables)
}

// Price is what the search takes a change of score to cost.
func (s *Search) Price(change model.Score) float64 {
	return -s.medium*float64(change.Medium) - float64(change.Soft)
}
