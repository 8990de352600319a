package search_test

import (
	"testing"

	"satisfactory/internal/models/roster"
	"satisfactory/internal/models/roster/rostertest"
	"satisfactory/internal/models/roster/search"
	"satisfactory/internal/models/solvetest"
	"satisfactory/model"
)

func TestEachKindOfMoveAgreesWithThePlainScorer(t *testing.T) {
	var made [search.KindsOfMove]int
	for seed := range uint64(72) {
		days := []int{6, 15, 70}[seed%3]
		request := rostertest.Request(seed, rostertest.Size{People: 5, Days: days, Shifts: days * (1 + int(seed%4))})
		instance := solvetest.Compile(t, roster.Model(), request)
		started, err := instance.Problem.Search(t.Context(), model.Start{Plan: instance.Problem.Given(), Seed: seed, Threads: 1})
		if err != nil {
			t.Fatal(err)
		}
		s := started.(*search.Search)
		effort := model.Effort{Constructing: true}
		for effort.Constructing {
			effort = s.Step(model.Pace{MaxMoves: 1, MaxSteps: 1})
		}
		plan, before := s.Board()
		for try := 0; try < 2400 && !effort.Done; try++ {
			kind, threshold := try%search.KindsOfMove, []float64{0, 300, 1e18}[try%3]
			moved := s.TryMove(kind, threshold)
			now, claimed := s.Board()
			if !moved {
				if !now.Equal(plan) || claimed != before {
					t.Fatalf("seed %d: a move of kind %d was refused, and left its mark", seed, kind)
				}
				continue
			}
			made[kind]++
			if plain := instance.Score(now); plain != claimed {
				t.Fatalf("seed %d: after a move of kind %d the search claims %s, and the plain scorer gives %s\n%s", seed, kind, claimed, plain, request)
			}
			// Each of three groups' roots is rounded down in the score, at a weight of up to 7.
			if price := s.Price(claimed.Sub(before)); price > threshold+3*7 {
				t.Fatalf("seed %d: a move of kind %d cost %g, over the threshold of %g", seed, kind, price, threshold)
			}
			plan, before = now, claimed
		}
	}
	for kind, count := range made {
		if count < 50 {
			t.Errorf("only %d moves of kind %d were made", count, kind)
		}
	}
}
