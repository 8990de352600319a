package search_test

import (
	"sync"
	"testing"

	"satisfactory/internal/models/routing"
	"satisfactory/internal/models/routing/routingtest"
	"satisfactory/internal/models/routing/search"
	"satisfactory/internal/models/solvetest"
	"satisfactory/model"
)

// refine builds a first plan and goes straight on to regions, checking the best plan after every batch.
func refine(t *testing.T, seed uint64, threads int) (first, last model.Score, plan model.Plan) {
	const visits = 420
	instance := solvetest.Compile(t, routing.Model(), routingtest.Request(seed, visits, 60))
	started, err := instance.Problem.Search(t.Context(), model.Start{Plan: instance.Problem.Given(), Seed: seed, Threads: threads})
	if err != nil {
		t.Fatal(err)
	}
	s := started.(*search.Search)
	pace := model.Pace{Progress: 0.99, CycleMoves: 6000 * visits, MaxMoves: 1 << 30, MaxSteps: 1 << 30, Together: func(work func(int)) {
		var team sync.WaitGroup
		for thread := range s.Threads() {
			team.Go(func() { work(thread) })
		}
		team.Wait()
	}}
	for constructing := true; constructing; {
		constructing = s.Step(pace).Constructing
	}
	first = s.Best()
	last = first
	// A plan with few routes has no regions.
	for moves := s.Step(pace).Moves; s.Refining() && moves < 100_000; moves += s.Step(pace).Moves {
		present, claimed, _ := s.Present()
		if plain := instance.Score(present); plain != claimed || plain != s.Best() || last.Better(plain) {
			t.Fatalf("seed %d: after %s the search has %s, its best is %s, and the plain scorer gives %s", seed, last, claimed, s.Best(), plain)
		}
		last = claimed
	}
	return first, last, s.Plan()
}

func TestRegionsOnlyEverImproveThePlan(t *testing.T) {
	improved := 0
	for seed := range uint64(10) {
		if first, last, _ := refine(t, seed, 1+int(seed%2)); last.Better(first) {
			improved++
		}
	}
	if improved < 6 {
		t.Errorf("only %d of 10 plans were improved", improved)
	}
}

func TestThreadsOnRegionsGiveOnePlanForOneSeed(t *testing.T) {
	_, _, one := refine(t, 3, 2)
	if _, _, other := refine(t, 3, 2); !one.Equal(other) {
		t.Error("two runs differ")
	}
}
