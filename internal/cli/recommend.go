package cli

import (
	"cmp"
	"context"

	"github.com/spf13/cobra"
	"golang.org/x/sync/errgroup"

	"satisfactory/internal/tui/show"
	"satisfactory/protocol"
)

type recommendOptions struct {
	from         source
	limit, patch int
}

func (s *sat) recommendCommand() *cobra.Command {
	var o recommendOptions
	cmd := &cobra.Command{
		Use:   "recommend REF|FILE ID",
		Short: "Say who could take a shift or a visit, and why others cannot",
		Long: `Lists the ways to place a shift or a visit, best first, each with what it does to
the score. Those that would break a hard rule come last, and say which.

ID is the shift's or visit's id, or a visit's name. NAME=DATE asks who can cover
for someone who is away that day; its patches mark them as away too.`,
		Example: "  sat recommend paris 17\n  sat recommend paris 17 --patch 1 | sat replan paris --patch -",
		RunE: func(cmd *cobra.Command, args []string) error {
			return s.recommend(cmd.Context(), args[0], args[1], o)
		},
	}
	cmd.Flags().Func("limit", "list at most `N` within the rules and N against (default on a terminal: 5)", into(&o.limit, parseCount[int]))
	cmd.Flags().Func("patch", "print only the patch that applies the `N`th", into(&o.patch, parseCount[int]))
	s.addSourceFlags(cmd, &o.from)
	return cmd
}

func (s *sat) recommend(ctx context.Context, arg, name string, o recommendOptions) error {
	const usual, everyone = 5, 10_000
	about, err := s.subject(ctx, arg, o.from, new(settings))
	if err != nil {
		return err
	}
	most := everyone // so that the reasons against are counted over all
	if s.json || o.patch > 0 {
		most = min(everyone, cmp.Or(o.patch, o.limit, everyone))
	}
	plan, id, options, err := s.optionsFor(ctx, about, name, most)
	switch {
	case err != nil:
		return err
	case o.patch > len(options):
		return invalidf("--patch %d: there are only %d recommendations", o.patch, len(options))
	case o.patch > 0:
		return printJSON(s.out, options[o.patch-1].Patch)
	}
	listed := cmp.Or(o.limit, usual)
	if s.out.terminal == nil {
		listed = cmp.Or(o.limit, everyone)
	}
	if err := present(s, options, func(width int) string {
		heading := show.Holders(plan.Holdings(), id, width)
		if id != name && isAbsence(plan, name) {
			who, _, _ := splitDates(name)
			heading += "\n" + show.Hang("", "With "+show.Clean(who)+" away, and compared with nobody covering:", width)
		}
		return show.Paragraphs(heading, show.Recommendations(options, listed, width))
	}); err != nil || len(options) == 0 {
		return err
	}
	switch {
	case about.file != nil:
	case show.Broken(options[0]) == nil:
		s.hint("Take the first with:\n  sat recommend %[1]s %[2]s --patch 1 |\n    sat replan %[1]s --patch - --wait", about.typed, show.Quote(name))
	default:
		s.hint("sat replan can move others to make room, or change what stands in the way.")
	}
	return nil
}

// optionsFor gives the id that name stands for, and the ways to place it. A name is usually the id itself, so that is
// asked for while the plan is fetched.
func (s *sat) optionsFor(ctx context.Context, about subject, name string, most int) (plan show.Plan, id string, options []protocol.Recommendation, err error) {
	var asked errgroup.Group
	if about.file == nil {
		asked.Go(func() (err error) {
			options, err = about.client.Dataset(about.metadata).Recommend(ctx, name, most)
			return err
		})
	}
	plan, err = s.layoutOf(ctx, about)
	refusal := asked.Wait()
	if id = name; err == nil && plan.Instance != nil {
		id, err = findItem(plan, name)
	}
	switch {
	case err != nil:
	case id != name && isAbsence(plan, name):
		options, err = cover(plan, name, id, most)
	case about.file != nil:
		options, err = plan.Instance.Recommend(plan.Decisions, id, most)
	case id != name:
		options, err = about.client.Dataset(about.metadata).Recommend(ctx, id, most)
	default:
		err = refusal
	}
	return plan, id, options, err
}
