package cli

import (
	"cmp"
	"context"
	"os"
	"strings"

	"satisfactory/client"
	"satisfactory/internal/tui"
	"satisfactory/internal/tui/show"
	"satisfactory/protocol"
)

// subject is a plan that is asked about: a dataset's best, or the one in a file.
type subject struct {
	// typed is how it was named, as a shell needs it.
	typed string
	// client is nil for a file.
	client   *client.Client
	metadata protocol.Metadata
	// fromInput asks for the plan in a dataset's input, even if it has a better one.
	fromInput bool
	file      *problem
}

// subject reads a REF|FILE. It is a file if there is one of that name, or if it could be nothing else.
func (s *sat) subject(ctx context.Context, arg string, from source, flags *settings) (subject, error) {
	about := subject{typed: show.Quote(arg)}
	info, err := os.Stat(arg)
	isFile := arg == "-" || err == nil && (!info.IsDir() || strings.ContainsAny(arg, `/\`)) || extension(arg) == "json" || extension(arg) == "xlsx"
	if isFile {
		about.file, err = s.readProblem(ctx, arg, from, flags)
		return about, err
	}
	if flags.weights != nil {
		return about, invalidf("--weight is for a FILE: a dataset has its own weights. Write one with: sat get %s -o plan.json", about.typed)
	}
	about.client, about.metadata, err = s.find(ctx, arg)
	return about, err
}

// analyse gives a subject's plan with every match. Unless it is to be laid out, it may hold only the analysis.
func (s *sat) analyse(ctx context.Context, about subject, layOut bool) (plan show.Plan, err error) {
	if about.file != nil {
		plan = about.file.plan()
		plan.Analysis = plan.Instance.Analyze(plan.Decisions, true)
		return plan, nil
	}
	if status := about.metadata.SolverStatus; !layOut && (status == protocol.StatusActive || status == protocol.StatusCompleted) {
		analysis, err := about.client.Dataset(about.metadata).Analyze(ctx, true)
		if err == nil && len(analysis.Unassigned) > 0 && !s.json { // the text names what they are
			plan, err = s.layoutOf(ctx, about)
		}
		plan.Analysis = analysis
		return plan, err
	}
	result, plan, err := tui.FetchPlan(ctx, about.client, s.catalog, about.metadata, true)
	if err == nil && result.ModelOutput == nil {
		err = cmp.Or(s.noPlan(ctx, about.client, result.Metadata), error(protocol.Errorf(protocol.CodeConflict, "%s has no plan", about.typed)))
	}
	return plan, err
}

// layoutOf gives a subject's plan without its analysis. A dataset that has no plan gives the one in its input.
func (s *sat) layoutOf(ctx context.Context, about subject) (show.Plan, error) {
	if about.file != nil {
		return about.file.plan(), nil
	}
	dataset := about.client.Dataset(about.metadata)
	result, err := tui.FetchResult(ctx, dataset)
	if err == nil && (result.ModelOutput == nil || about.fromInput) {
		result.ModelOutput, err = dataset.Input(ctx)
	}
	return show.Load(s.catalog, result), err
}

// plan is the one that the file holds.
func (p *problem) plan() show.Plan {
	return show.Plan{Instance: p.instance, Input: p.Input, Decisions: p.instance.Problem.Given()}
}
