package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"runtime"
	"sync"
	"time"

	"github.com/spf13/cobra"

	"satisfactory/internal/engine"
	"satisfactory/internal/format"
	"satisfactory/internal/lease"
	"satisfactory/internal/runner"
	"satisfactory/internal/service"
	"satisfactory/internal/tui/show"
	"satisfactory/protocol"
)

type solveOptions struct {
	from     source
	settings settings
	to       destination
}

func (s *sat) solveCommand() *cobra.Command {
	var o solveOptions
	cmd := &cobra.Command{
		Use:   "solve FILE",
		Short: "Solve here and now, with no database",
		Long: `Solves a problem on all cores and shows the plan; with -o, it writes the plan
and shows its summary. Ctrl-C stops the search and still gives the best plan.`,
		Example: `  sat demo SMALL | sat solve -
  sat solve data.json --time 2s -o plan.json
  sat solve plan.json --weight undesiredDayForEmployee=3 --time 1s`,
		RunE: func(cmd *cobra.Command, args []string) error { return s.solve(cmd.Context(), args[0], &o) },
	}
	o.to.addFlags(cmd)
	s.addSettingsFlags(cmd, &o.settings, "all cores")
	s.addSourceFlags(cmd, &o.from)
	return cmd
}

func (s *sat) solve(ctx context.Context, path string, o *solveOptions) error {
	if err := o.to.check(); err != nil {
		return err
	}
	began, meter := time.Now().UTC(), engine.NewMeter(engine.Usage{})
	if path == "-" {
		meter = nil // the time that the pipe takes is not the solve's
	}
	p, err := s.readProblem(ctx, path, o.from, &o.settings)
	if err != nil {
		return err
	}
	if err := o.to.suits(p.plan()); err != nil {
		return err
	}
	p.Config.Run.MaxThreadCount = cmp.Or(p.Config.Run.MaxThreadCount, runtime.GOMAXPROCS(0))
	if p.Config, err = service.Defaults(p.Document, false); err != nil {
		return err
	}
	outcome, failure := s.search(ctx, runner.Session{
		Document: p.Document, Compiled: p.instance, CheckOnly: o.settings.noSolve, Interval: runner.MinReportInterval,
		Meter: cmp.Or(meter, engine.NewMeter(engine.Usage{})),
	})
	if outcome.Best == nil && !o.settings.noSolve {
		return cmp.Or(failure, ctx.Err(), errors.New("the time ran out before there was a plan. Give it more with --time"))
	}
	result, plan := resultOf(p, outcome, began, failure)
	var analysed sync.WaitGroup
	if !s.json {
		analysed.Go(func() { plan.Analysis = plan.Instance.Analyze(plan.Decisions, false) })
	}
	if s.json || o.to.isJSON() {
		result.ModelOutput, err = format.Marshal(plan.Instance.Problem.Output(plan.Decisions))
	}
	if analysed.Wait(); err != nil {
		return err
	}
	if err := s.deliver(result, plan, o.to, s.out, o.to.path == ""); err != nil {
		return err
	}
	if outcome.Interrupted {
		return &exitError{code: exitInterrupted, message: "interrupted; this is the best plan so far"}
	}
	return cmp.Or(failure, feasible(result.Metadata.Score))
}

// search runs a session under a line that shows how it goes.
func (s *sat) search(ctx context.Context, session runner.Session) (runner.Outcome, error) {
	var curve show.Curve
	var best *protocol.Score
	limit := time.Duration(session.Document.Config.Run.Termination.SpentLimit)
	line := s.showProgress(func(width int) string {
		used := session.Meter.Usage()
		return progressLine(show.Progress(used.Spent, limit, false, speed(used), width/6), curve, best, used.Spent, width)
	})
	defer line.end()
	session.Improved = func(solution lease.Solution) error {
		line.change(func() {
			best, curve = &solution.Score, append(curve, show.Sample{At: session.Meter.Usage().Spent, Score: solution.Score})
		})
		return nil
	}
	return session.Run(ctx)
}

func progressLine(lead string, curve show.Curve, score *protocol.Score, spent time.Duration, width int) string {
	const sparkWidth, roomy = 12, 99
	if score == nil {
		return lead
	} else if width < roomy {
		return show.Spread(lead, show.Score(score), width)
	}
	return fmt.Sprintf("%s  %s %s", lead, curve.Sparkline(sparkWidth, spent), show.Score(score))
}

func speed(used engine.Usage) int64 {
	return int64(float64(used.Moves) / max(used.Spent.Seconds(), 1e-6))
}

// resultOf makes what the API would give for a dataset that came to this outcome. It has no id, and no output yet.
func resultOf(p *problem, outcome runner.Outcome, began time.Time, failure error) (protocol.Result, show.Plan) {
	ended, instance := time.Now().UTC(), p.instance
	m := protocol.Metadata{
		Model: p.Model.Name, Name: cmp.Or(p.Config.Run.Name, p.name), Tags: append([]string{}, p.Config.Run.Tags...), Priority: protocol.DefaultPriority,
		SolverStatus: protocol.StatusComputed, Final: true, Attempt: 1, ValidationResult: new(protocol.Validated(p.warnings).Summary()),
		SubmitDateTime: began, StartDateTime: &began, CompleteDateTime: &ended,
		Spent: protocol.Duration(outcome.Usage.Spent.Round(time.Millisecond)), MoveCount: outcome.Usage.Moves, MovesPerSecond: speed(outcome.Usage),
	}
	best := instance.Problem.Given()
	if outcome.Best != nil {
		best, m.SolverStatus = outcome.Best.Plan, protocol.StatusCompleted
	}
	if failure != nil {
		m.SolverStatus, m.FailureMessage = protocol.StatusFailed, failure.Error()
	}
	plan := show.Plan{Instance: instance, Input: p.Input, Decisions: best, KPIs: instance.Problem.KPIs(best)}
	m.Score = new(instance.Score(best))
	p.Config.Model.Overrides = p.Model.Inheritable(p.Config.Model.Overrides)
	return protocol.Result{
		Metadata: m, InputMetrics: instance.Problem.Metrics(), KPIs: plan.KPIs, Config: protocol.Config{Model: p.Config.Model},
	}, plan
}
