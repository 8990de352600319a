package search_test

import (
	"testing"

	"satisfactory/internal/models/routing"
	"satisfactory/internal/models/routing/routingtest"
	"satisfactory/internal/models/routing/search"
	"satisfactory/internal/models/solvetest"
	"satisfactory/model"
)

func TestEachKindOfMoveAgreesWithThePlainScorer(t *testing.T) {
	for move := range search.Moves {
		t.Run(move, func(t *testing.T) {
			made := 0
			for seed := range uint64(150) {
				made += audit(t, move, seed)
			}
			if made < 300 {
				t.Errorf("only %d moves were made", made)
			}
		})
	}
}

func audit(t *testing.T, move string, seed uint64) (made int) {
	instance := solvetest.Compile(t, routing.Model(), routingtest.Request(seed, 40, 1+int(seed%5)))
	started, err := instance.Problem.Search(t.Context(), model.Start{Plan: instance.Problem.Given(), Seed: seed, Threads: 1})
	if err != nil {
		t.Fatal(err)
	}
	s := started.(*search.Search)
	if seed%3 == 0 {
		s.DropTable()
	}
	effort := model.Effort{Constructing: true}
	for effort.Constructing {
		effort = s.Step(model.Pace{})
	}
	for i := 0; i < 80 && !effort.Done; i++ {
		if s.Try(move) {
			made++
		}
		plan, claimed, overloaded := s.Present()
		plain := instance.Score(plan)
		if overloaded && plain.Hard < claimed.Hard {
			plain.Hard = claimed.Hard
		}
		if err := s.CheckTimes(); err != nil || plain != claimed {
			t.Fatalf("seed %d, move %d: the search has %s for %v, and the plain scorer %s; %v", seed, i, claimed, plan, plain, err)
		}
	}
	return made
}
