package timetable

import (
	"context"
	"math"
	"math/rand/v2"
	"slices"

	"satisfactory/model"
)

// search anneals: it moves one exam at a time, never to where it breaks a hard rule.
type search struct {
	*problem
	random      *rand.Rand
	at, bestAt  []int   // each exam's sitting, or -1
	taken       []int64 // each sitting's seats in use
	score, best model.Score
}

func (p *problem) Search(_ context.Context, start model.Start) (model.Search, error) {
	s := &search{problem: p, random: rand.New(rand.NewPCG(start.Seed, 0)), at: p.sittingOf(nil), taken: make([]int64, len(p.sittings))}
	s.score.Medium = -int64(len(p.exams)) * p.weights[unplaced]
	for exam, to := range p.sittingOf(start.Plan) {
		s.try(exam, to, math.MaxInt64)
	}
	s.best, s.bestAt = s.score, slices.Clone(s.at)
	return s, nil
}

// worth is what an exam adds to the score at a sitting, given where the others are.
func (s *search) worth(exam, sitting int) (worth model.Score) {
	if sitting < 0 {
		return model.Score{Medium: -s.weights[unplaced]}
	}
	if sitting != s.at[exam] && s.taken[sitting]+int64(len(s.Exams[exam].Students)) > int64(s.Sittings[sitting].Seats) {
		worth.Hard -= s.weights[seats]
	}
	for other, students := range s.shared[exam] {
		if at := s.at[other]; other != exam && at == sitting {
			worth.Hard -= students * s.weights[clash]
		} else if other != exam && at >= 0 && s.Sittings[at].Date == s.Sittings[sitting].Date {
			worth.Soft -= students * s.weights[sameDay]
		}
	}
	return worth
}

// try prices a move by its difference, and makes it if it costs no more than allowed.
func (s *search) try(exam, to int, allowed int64) (steps int64) {
	from, size := s.at[exam], int64(len(s.Exams[exam].Students))
	change := s.worth(exam, to).Sub(s.worth(exam, from))
	if to == from || (model.Score{Soft: -allowed}).Better(change) {
		return 0
	}
	if from >= 0 {
		s.taken[from] -= size
	}
	s.at[exam], s.taken[to], s.score = to, s.taken[to]+size, s.score.Add(change)
	return 1
}

func (s *search) Step(pace model.Pace) (effort model.Effort) {
	effort.Done = len(s.exams) == 0 || len(s.sittings) == 0 || s.best == model.Score{}
	heat := 10 * math.Pow(0.02, pace.Progress) * float64(s.weights[sameDay]) // from ten students to a fifth of one
	for batch := min(pace.MaxMoves, int64(1+100_000/(1+len(s.exams)))); !effort.Done && effort.Moves < batch && effort.Steps < pace.MaxSteps; effort.Moves++ {
		effort.Steps += s.try(s.random.IntN(len(s.exams)), s.random.IntN(len(s.sittings)), int64(heat*s.random.ExpFloat64()))
		if s.score.Better(s.best) {
			s.best, s.bestAt = s.score, append(s.bestAt[:0], s.at...)
		}
	}
	return effort
}

func (s *search) Best() model.Score { return s.best }

func (s *search) Plan() model.Plan {
	plan := make(model.Plan, len(s.sittings))
	for exam, sitting := range s.bestAt {
		if sitting >= 0 {
			plan[sitting] = append(plan[sitting], int32(exam))
		}
	}
	return plan
}
