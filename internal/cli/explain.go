package cli

import (
	"cmp"
	"context"
	"slices"

	"github.com/spf13/cobra"
	"golang.org/x/sync/errgroup"

	"satisfactory/internal/tui/show"
	"satisfactory/model"
	"satisfactory/protocol"
)

type explainOptions struct {
	from     source
	settings settings
	all      bool
}

func (s *sat) explainCommand() *cobra.Command {
	var o explainOptions
	cmd := &cobra.Command{
		Use:   "explain REF|FILE [ID]",
		Short: "Say what a plan costs, and why",
		Long: `Lists, for each constraint, where the plan pays for it, and for each open shift or
visit what stands in the way. With ID, it shows only what concerns that person,
vehicle, shift or visit. A FILE needs no database.`,
		Example: "  sat explain week5\n  sat explain plan.json --all",
		RunE:    func(cmd *cobra.Command, args []string) error { return s.explain(cmd.Context(), args[0], args[1:], &o) },
	}
	cmd.Flags().BoolVar(&o.all, "all", false, "list every match; a terminal otherwise gets the dearest five of each constraint")
	s.addWeightFlag(cmd, &o.settings)
	s.addSourceFlags(cmd, &o.from)
	return cmd
}

func (s *sat) explain(ctx context.Context, arg string, ids []string, o *explainOptions) error {
	about, err := s.subject(ctx, arg, o.from, &o.settings)
	if err != nil {
		return err
	}
	plan, err := s.analyse(ctx, about, len(ids) > 0)
	if err != nil {
		return err
	}
	if len(ids) > 0 {
		return s.explainOne(plan, ids[0])
	}
	most := 5
	if o.all || s.out.terminal == nil {
		most = 0
	}
	if err := present(s, plan.Analysis, func(width int) string {
		return show.Paragraphs(plan.Matches(most, width), plan.Unassigned(2*most, width), plan.Verdict(width))
	}); err != nil {
		return err
	}
	if most > 0 && slices.ContainsFunc(plan.Analysis.Constraints, func(c protocol.ConstraintAnalysis) bool { return len(c.Matches) > most }) {
		s.hint("List them all with: sat explain %s --all", about.typed)
	}
	if open := plan.Analysis.Unassigned; len(open) > 0 && plan.Advises() {
		s.hint("See what it would take with: sat recommend %s %s", about.typed, show.Quote(open[0].ID))
	}
	return feasible(&plan.Analysis.Score)
}

// explainOne shows what one row holds, or who holds one item, and the costs that name it.
func (s *sat) explainOne(plan show.Plan, name string) error {
	tracks := plan.Holdings()
	id, heading := name, func(int) string { return "" }
	if i := slices.IndexFunc(tracks, func(t model.Track) bool { return t.Name == name && name != "" }); i >= 0 {
		heading = func(width int) string { return show.Track(tracks[i], width) }
	} else if plan.Instance != nil {
		var err error
		if id, err = findItem(plan, name); err != nil {
			return err
		}
		heading = func(width int) string { return show.Holders(tracks, id, width) }
	}
	whole := plan.Analysis
	plan.Analysis = show.Narrow(whole, id)
	if err := present(s, plan.Analysis, func(width int) string {
		reasons := show.Paragraphs(plan.Matches(0, width), plan.Unassigned(0, width))
		if reasons == "" {
			reasons = "No cost names " + show.Clean(name) + "."
		}
		return show.Paragraphs(heading(width), reasons)
	}); err != nil {
		return err
	}
	return feasible(&whole.Score)
}

func (s *sat) diffCommand() *cobra.Command {
	var from source
	cmd := &cobra.Command{
		Use:   "diff REF|FILE [REF|FILE]",
		Short: "Show what moved between two plans",
		Long: `Shows what changed hands from the first plan to the second, and how each
constraint and KPI changed. Given one dataset, it compares its parent with it.`,
		Example: "  sat diff week5-sick\n  sat diff week5 plan.json",
		RunE:    func(cmd *cobra.Command, args []string) error { return s.diff(cmd.Context(), args, from) },
	}
	s.addSourceFlags(cmd, &from)
	return cmd
}

func (s *sat) diff(ctx context.Context, args []string, from source) error {
	var before, after subject
	for _, arg := range args {
		about, err := s.subject(ctx, arg, from, new(settings))
		if err != nil {
			return err
		}
		before, after = after, about
	}
	if len(args) == 1 && after.metadata.ParentID == "" {
		return invalidf("%[1]s is not a replan, so name the plan to compare it with: sat diff OTHER %[1]s", after.typed)
	}
	var earlier show.Plan
	var diff protocol.Diff
	var beside errgroup.Group
	here := before.file != nil || after.file != nil
	beside.Go(func() (err error) {
		if here {
			earlier, err = s.layoutOf(ctx, before)
		} else {
			diff, err = after.client.Dataset(after.metadata).Diff(ctx, before.metadata.ID)
		}
		return err
	})
	later, err := s.layoutOf(ctx, after)
	if err = cmp.Or(err, beside.Wait()); err != nil {
		return err
	}
	if here {
		if earlier.Instance == nil || later.Instance == nil || earlier.Instance.Model != later.Instance.Model {
			return invalidf("the two are not plans of one model")
		}
		diff = model.Diff(earlier.Instance, earlier.Decisions, later.Instance, later.Decisions)
		diff.From, diff.To = args[0], args[1]
	}
	return present(s, diff, func(width int) string { return later.Diff(diff, width) })
}
