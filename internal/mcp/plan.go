package mcp

import (
	"cmp"
	"context"
	"encoding/csv"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"

	"satisfactory/client"
	"satisfactory/internal/tui"
	"satisfactory/internal/tui/show"
	"satisfactory/model"
	"satisfactory/protocol"
)

// fetch gives a dataset's best plan, and refuses one that has none.
func (h Host) fetch(ctx context.Context, ref Ref, justify bool) (client.Dataset, protocol.Metadata, show.Plan, error) {
	c, m, err := h.find(ctx, ref)
	if err != nil {
		return client.Dataset{}, m, show.Plan{}, err
	}
	result, plan, err := tui.FetchPlan(ctx, c, h.Catalog, m, justify)
	if err == nil && result.ModelOutput == nil {
		err = errors.New(standing(result.Metadata) + "\nIt has no plan.")
	}
	return c.Dataset(m), result.Metadata, plan, err
}

// heading tells which plan a page is of.
func heading(m protocol.Metadata) string {
	text := show.Title(m) + ", score " + show.Score(m.Score)
	if !m.Final {
		text += ". It is still being improved, so pages may be of different plans"
	}
	return text + ".\n"
}

type reading struct {
	Ref
	Search string `json:"search,omitempty" jsonschema:"Only rows that hold this text in any case, such as a name, an id or a date."`
	Paging
}

func (h Host) plan(ctx context.Context, in reading) (string, error) {
	_, m, plan, err := h.fetch(ctx, in.Ref, false)
	if err != nil {
		return "", err
	}
	if plan.Instance == nil {
		return "", fmt.Errorf("this sat cannot lay out plans of %s. Use the build that the server runs", m.Model)
	}
	table := plan.Records()
	var names []string
	for _, column := range table.Columns {
		names = append(names, column.Name)
	}
	var rows strings.Builder
	found := 0
	for _, row := range table.Rows {
		if line := csvLine(row); strings.Contains(strings.ToLower(line), strings.ToLower(in.Search)) {
			found++
			rows.WriteString(line)
		}
	}
	return in.of(fmt.Sprintf("%s%d of %d rows.\n%s", heading(m), found, len(table.Rows), csvLine(names)), rows.String())
}

func csvLine(cells []string) string {
	var line strings.Builder
	cleaned := make([]string, len(cells))
	for i, cell := range cells {
		cleaned[i] = show.Clean(cell)
	}
	_ = csv.NewWriter(&line).WriteAll([][]string{cleaned}) // a Builder does not fail
	return line.String()
}

type explaining struct {
	Ref
	About string `json:"about,omitempty" jsonschema:"A constraint's key or name, or the id of a person, vehicle, shift or visit: lists all that concerns it. Without it, the five dearest of each constraint are listed."`
	Paging
}

func (h Host) explain(ctx context.Context, in explaining) (string, error) {
	const dearest = 5
	_, m, plan, err := h.fetch(ctx, in.Ref, true)
	if err != nil {
		return "", err
	}
	if in.About == "" {
		return in.of(heading(m), show.Paragraphs(plan.Verdict(0), plan.Matches(dearest, 0), plan.Unassigned(2*dearest, 0)))
	}
	if i := slices.IndexFunc(plan.Analysis.Constraints, func(c protocol.ConstraintAnalysis) bool {
		return c.Key == in.About || strings.EqualFold(c.Name, in.About) && known(plan, in.About) != nil
	}); i >= 0 {
		// The medium level is what open items cost, so their reasons belong to it.
		if plan.Analysis.Constraints = plan.Analysis.Constraints[i : i+1]; plan.Analysis.Constraints[0].Level != protocol.Medium {
			plan.Analysis.Unassigned = nil
		}
	} else if err := known(plan, in.About); err != nil {
		return "", err
	} else {
		plan.Analysis = show.Narrow(plan.Analysis, in.About)
	}
	return in.of(heading(m), cmp.Or(show.Paragraphs(plan.Matches(0, 0), plan.Unassigned(0, 0)), "It costs nothing."))
}

// known refuses an id that the plan lacks, which would otherwise seem to cost nothing.
func known(plan show.Plan, id string) error {
	if plan.Instance == nil {
		return nil
	}
	rows, items := plan.Instance.Problem.Names()
	if ids := slices.Concat(rows, items); !slices.Contains(ids, id) {
		for _, c := range plan.Instance.Model.Constraints {
			ids = append(ids, c.Key)
		}
		return fmt.Errorf("no constraint has the key %.80q, and nothing in the plan has that id.%s", id, new(model.Issues).Suggest(id, slices.Values(ids)))
	}
	return nil
}

type recommending struct {
	Ref
	ID    string `json:"id" jsonschema:"The id of a shift or a visit."`
	Limit int    `json:"limit,omitempty" jsonschema:"How many to give. The default is 5."`
	Paging
}

func (h Host) recommend(ctx context.Context, in recommending) (string, error) {
	c, m, err := h.find(ctx, in.Ref)
	if err != nil {
		return "", err
	}
	options, err := c.Dataset(m).Recommend(ctx, in.ID, cmp.Or(max(0, in.Limit), 5))
	if err != nil {
		return "", err
	}
	var text strings.Builder
	for i, option := range options {
		fmt.Fprintf(&text, "%d. %s: %s", i+1, show.Clean(option.Description), show.Points(option.ScoreChange))
		if broken := show.Broken(option); broken != nil {
			text.WriteString(". Breaks a hard rule: " + strings.Join(broken, ", "))
		}
		patch, err := json.Marshal(option.Patch)
		if err != nil {
			return "", err
		}
		fmt.Fprintf(&text, "\npatch: %s\n", patch)
	}
	return in.of(heading(m), cmp.Or(text.String(), "There is no way to place it."))
}

type comparing struct {
	Ref
	From string `json:"from,omitempty" jsonschema:"The dataset to count changes from. The default is the parent."`
	Paging
}

func (h Host) diff(ctx context.Context, in comparing) (string, error) {
	var from protocol.Metadata
	dataset, m, plan, err := h.fetch(ctx, in.Ref, false)
	if err == nil && in.From != "" {
		_, from, err = h.find(ctx, Ref{in.From})
	} else if err == nil && m.ParentID == "" {
		err = fmt.Errorf("%s is not a replan. Name the dataset to compare it with in from", m.ID)
	}
	if err != nil {
		return "", err
	}
	diff, err := dataset.Diff(ctx, from.ID)
	if err != nil {
		return "", err
	}
	return in.of(heading(m), plan.Diff(diff, 0))
}
