package cli

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"satisfactory/client"
	"satisfactory/internal/tui"
	"satisfactory/internal/tui/show"
	"satisfactory/protocol"
)

// deliver gives a plan in each way that was asked for: as a file, and as JSON or as text, whole or in summary. If the
// file cannot be written after all, the plan is shown whole, so that it is not lost.
func (s *sat) deliver(result protocol.Result, plan show.Plan, to destination, text *stream, whole bool) error {
	const summaryReasons = 5
	unwritten := s.writePlan(to, result, plan)
	if s.json {
		return errors.Join(unwritten, printJSON(s.out, result))
	}
	if to.toStdout() {
		text = s.err
	}
	if width := text.width(); whole || unwritten != nil {
		text.print(show.Paragraphs(plan.Tables(width), plan.Summary(result.Metadata, 0, width)))
	} else {
		text.print(plan.Summary(result.Metadata, summaryReasons, width))
	}
	return unwritten
}

// fetchPlan gives a dataset's best plan. It is laid out only if something will be made of that.
func (s *sat) fetchPlan(ctx context.Context, c *client.Client, m protocol.Metadata, to destination) (protocol.Result, show.Plan, error) {
	if s.json && to.path == "" {
		result, err := tui.FetchResult(ctx, c.Dataset(m))
		return result, show.Plan{}, err
	}
	return tui.FetchPlan(ctx, c, s.catalog, m, false)
}

// conclude delivers the summary of a final dataset, and gives the outcome that its status calls for.
func (s *sat) conclude(ctx context.Context, c *client.Client, m protocol.Metadata, to destination, text *stream) error {
	result, plan, err := s.fetchPlan(ctx, c, m, to)
	if err == nil && result.ModelOutput != nil {
		err = s.deliver(result, plan, to, text, false)
	} else if err == nil && s.json {
		err = printJSON(s.out, result)
	}
	if err != nil {
		return err
	}
	return s.outcome(ctx, c, m)
}

// outcome is the error, if any, that a final dataset ends a command with.
func (s *sat) outcome(ctx context.Context, c *client.Client, m protocol.Metadata) error {
	if m.SupersededBy != "" {
		s.err.printf("A replan took over. Follow it with: sat watch %s", m.SupersededBy)
	}
	switch m.SolverStatus {
	case protocol.StatusInvalid:
		validation, err := c.Dataset(m).Validation(ctx)
		s.printIssues(m.ID, validation.Issues)
		return errors.Join(invalidf("%s is invalid, and was not solved", show.Label(m)), err)
	case protocol.StatusFailed:
		return fmt.Errorf("%s failed: %s\nSee: sat logs %s", show.Label(m), strings.TrimSuffix(m.FailureMessage, "."), m.ID)
	case protocol.StatusIncomplete:
		if m.SupersededBy != "" {
			return fmt.Errorf("%s has no plan of its own", show.Label(m))
		}
		return fmt.Errorf("%s ended before it had a plan. Solve it again with: sat replan %s", show.Label(m), m.ID)
	}
	return feasible(m.Score)
}

// noPlan is the error of a command that needs a plan from a dataset that has none.
func (s *sat) noPlan(ctx context.Context, c *client.Client, m protocol.Metadata) error {
	if m.Final {
		return s.outcome(ctx, c, m)
	}
	why := ""
	if waiting := show.Waiting(m); waiting != "" {
		why = "\nIt waits because " + waiting
	}
	return fmt.Errorf("%s has no plan yet. Wait for one with: sat watch %s%s", show.Label(m), m.ID, why)
}
