package mcp

import (
	"cmp"
	"context"
	"errors"
	"strings"
	"time"

	"satisfactory/client"
	"satisfactory/internal/tui"
	"satisfactory/internal/tui/show"
	"satisfactory/protocol"
)

// Ref names a dataset.
type Ref struct {
	Dataset string `json:"dataset" jsonschema:"The dataset's id, or its name for the newest that has it."`
}

func (h Host) find(ctx context.Context, ref Ref) (*client.Client, protocol.Metadata, error) {
	c, err := h.Connect()
	if err != nil {
		return nil, protocol.Metadata{}, err
	}
	m, err := c.Find(ctx, ref.Dataset)
	if protocol.HasCode(err, protocol.CodeNotFound) {
		if cause, advised := strings.CutSuffix(err.Error(), "sat list shows them"); advised {
			err = errors.New(cause + "list_datasets shows them")
		}
	}
	return c, m, err
}

func (h Host) summary(ctx context.Context, in Ref) (string, error) {
	const reasons = 5
	c, m, err := h.find(ctx, in)
	if err != nil {
		return "", err
	}
	result, plan, err := tui.FetchPlan(ctx, c, h.Catalog, m, false)
	if err != nil {
		return "", err
	}
	if result.ModelOutput == nil {
		return standing(result.Metadata) + "\nIt has no plan.", nil
	}
	return show.Paragraphs(standing(result.Metadata), plan.Verdict(0), plan.Figures(), plan.Constraints(0), plan.Unassigned(reasons, 0)), nil
}

// standing says where a dataset stands, and why if that is not what was asked for.
func standing(m protocol.Metadata) string {
	text := show.Title(m) + " is " + string(m.SolverStatus) + " after " + show.Span(time.Duration(m.Spent)) + "."
	if !m.Final {
		text += " It has not ended."
	}
	if waiting := show.Waiting(m); waiting != "" {
		text += "\nIt waits because " + waiting
	}
	if m.FailureMessage != "" {
		text += "\nIt failed: " + show.Clean(m.FailureMessage)
	}
	if m.SupersededBy != "" {
		text += "\nThe replan " + m.SupersededBy + " took over."
	}
	if m.ValidationResult != nil {
		for _, fault := range m.ValidationResult.Errors {
			text += "\n" + show.Clean(fault)
		}
	}
	return text
}

type waiting struct {
	Ref
	Seconds float64 `json:"seconds,omitempty" jsonschema:"The longest to wait. The default is 45, because many clients give up on a call after 60. At most 3600."`
}

func (h Host) wait(ctx context.Context, in waiting) (string, error) {
	c, m, err := h.find(ctx, in.Ref)
	if err != nil {
		return "", err
	}
	patient, cancel := context.WithTimeout(ctx, time.Duration(min(max(0, cmp.Or(in.Seconds, 45)), 3600)*float64(time.Second)))
	defer cancel()
	if _, err := c.Dataset(m).Wait(patient); err != nil && patient.Err() == nil {
		return "", err
	}
	return h.summary(ctx, Ref{m.ID})
}

func (h Host) stop(ctx context.Context, in Ref) (string, error) {
	c, m, err := h.find(ctx, in)
	if err == nil {
		_, err = c.Dataset(m).Stop(ctx, false)
	}
	if err != nil {
		return "", err
	}
	return h.summary(ctx, Ref{m.ID})
}
