package toy

import (
	"context"
	"slices"
	"time"

	"satisfactory/model"
)

// StepTime is how long each step of the search sleeps.
const StepTime = 5 * time.Millisecond

// search puts the first unplaced job in the next bin, one a step.
type search struct {
	problem
	plan  model.Plan
	score model.Score
	steps int
}

func (p problem) Search(ctx context.Context, start model.Start) (model.Search, error) {
	if p.Fault == StuckInSetUp {
		<-ctx.Done()
		return nil, ctx.Err()
	}
	return &search{problem: p, plan: start.Plan.Clone()}, nil
}

func (s *search) Step(model.Pace) model.Effort {
	if s.steps++; s.steps > 1 {
		time.Sleep(StepTime)
		s.panicIf(PanicInSearch)
	}
	job := slices.Index(s.bins(s.plan), 0)
	if job >= 0 {
		s.plan[job%len(s.plan)] = append(s.plan[job%len(s.plan)], int32(job))
	}
	if job >= 0 || s.steps == 1 {
		tally := model.NewTally(Model.Constraints, s.weights)
		s.Score(s.plan, tally)
		if s.score = tally.Score(); s.Fault == Misreport && s.steps > 1 {
			s.score.Soft++
		}
	}
	return model.Effort{Moves: 1, Steps: 1, Done: job < 0 && !s.Endless}
}

func (s *search) Best() model.Score { return s.score }

func (s *search) Plan() model.Plan { return s.plan.Clone() }
