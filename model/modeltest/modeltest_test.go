package modeltest

import (
	"context"
	"errors"
	"strings"
	"testing"
	"time"

	"satisfactory/examples/exams/timetable"
	"satisfactory/model"
)

// breakage changes one thing about the example model. The zero value changes nothing.
type breakage struct {
	compile func(*timetable.Input)
	score   func(*model.Tally)
	output  func(model.Plan)
	start   func(context.Context, *model.Start) error
	step    func(*model.Pace)
	best    func(*model.Score)
	// share makes Plan return the same memory every time.
	share bool
}

var broken breakage

type brokenInput timetable.Input

func (in *brokenInput) Compile(weights model.Weights, issues *model.Issues) model.Problem {
	if broken.compile != nil && len(in.Exams) > 0 {
		broken.compile((*timetable.Input)(in))
	}
	return brokenProblem{(*timetable.Input)(in).Compile(weights, issues)}
}

func (in *brokenInput) Patience() time.Duration { return (*timetable.Input)(in).Patience() }

type brokenProblem struct{ model.Problem }

func (p brokenProblem) Score(plan model.Plan, tally *model.Tally) {
	if p.Problem.Score(plan, tally); broken.score != nil {
		broken.score(tally)
	}
}

func (p brokenProblem) Output(plan model.Plan) model.Input {
	if plan = plan.Clone(); broken.output != nil {
		broken.output(plan)
	}
	return p.Problem.Output(plan)
}

func (p brokenProblem) Search(ctx context.Context, start model.Start) (model.Search, error) {
	if broken.start != nil {
		if err := broken.start(ctx, &start); err != nil {
			return nil, err
		}
	}
	search, err := p.Problem.Search(ctx, start)
	return &brokenSearch{Search: search, shared: make(model.Plan, len(start.Plan))}, err
}

type brokenSearch struct {
	model.Search
	shared model.Plan
}

func (s *brokenSearch) Step(pace model.Pace) model.Effort {
	if broken.step != nil {
		broken.step(&pace)
	}
	return s.Search.Step(pace)
}

func (s *brokenSearch) Best() model.Score {
	score := s.Search.Best()
	if broken.best != nil {
		broken.best(&score)
	}
	return score
}

func (s *brokenSearch) Plan() model.Plan {
	if !broken.share {
		return s.Search.Plan()
	}
	copy(s.shared, s.Search.Plan())
	return s.shared
}

func TestEachBrokenPromiseIsFound(t *testing.T) {
	m := *timetable.Model
	m.NewInput = func() model.Input { return new(brokenInput) }
	var calls uint64
	for name, c := range map[string]struct {
		breakage
		want string
	}{
		"nothing":             {breakage{}, ""},
		"compiling writes":    {breakage{compile: func(in *timetable.Input) { in.Exams[0].ID += "!" }}, "reading: "},
		"a price is off by 1": {breakage{best: func(s *model.Score) { s.Soft++ }}, "audit: "},
		"a move panics":       {breakage{step: func(*model.Pace) { panic("oh") }}, "audit: "},
		"plans share memory":  {breakage{share: true}, "audit: a plan changed"},
		"a match has no text": {breakage{score: func(tally *model.Tally) {
			tally.Add(0, 1, func() model.Reason { return model.Reason{} })
			tally.Add(0, -1, func() model.Reason { return model.Reason{} })
		}}, "explanation: "},
		"the output loses a row": {breakage{output: func(plan model.Plan) { plan[0] = nil }}, "output: "},
		"another source of chance": {breakage{start: func(_ context.Context, start *model.Start) error {
			if start.Seed == 0 {
				calls++
				start.Seed = calls
			}
			return nil
		}}, "determinism: "},
		"a warm plan is dropped": {breakage{start: func(_ context.Context, start *model.Start) error {
			start.Plan = make(model.Plan, len(start.Plan))
			return nil
		}}, "warm start: "},
		"a batch runs over": {breakage{step: func(pace *model.Pace) { pace.MaxMoves += 5; pace.MaxSteps += 5 }}, "stopping: "},
		"being stopped is a failure": {breakage{start: func(ctx context.Context, start *model.Start) error {
			if ctx.Err() != nil && start.Seed == 0 {
				return errors.New("oh")
			}
			return nil
		}}, "stopping: "},
	} {
		broken = c.breakage
		err := Check(&m, (*brokenInput)(timetable.Model.Demos[0].Input().(*timetable.Input)), 50_000)
		if (err == nil) != (c.want == "") || err != nil && !strings.HasPrefix(err.Error(), c.want) {
			t.Errorf("%s: got %v, want %q", name, err, c.want)
		}
	}
}
