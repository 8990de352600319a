package cli

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/charmbracelet/x/ansi"
	"github.com/spf13/cobra"
	"golang.org/x/sync/errgroup"

	"satisfactory/internal/tui/show"
	"satisfactory/model"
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

ID is the shift's or visit's id, a visit's name, or NAME=DATE for the shift that
someone has on that day.`,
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
		return show.Paragraphs(show.Holders(plan.Tracks(), id, width), show.Recommendations(options, listed, width))
	}); err != nil || len(options) == 0 {
		return err
	}
	switch {
	case about.file != nil:
	case show.Broken(options[0]) == nil:
		s.hint("Take the first with:\n  sat recommend %[1]s %[2]s --patch 1 |\n    sat replan %[1]s --patch - --wait", about.typed, show.Quote(id))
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
	case about.file != nil:
		options, err = plan.Instance.Recommend(plan.Decisions, id, most)
	case id != name:
		options, err = about.client.Dataset(about.metadata).Recommend(ctx, id, most)
	default:
		err = refusal
	}
	return plan, id, options, err
}

// findItem gives the id of the item that a person would call name: by its id, its title, or who has it on which day.
func findItem(plan show.Plan, name string) (string, error) {
	rows, items := plan.Instance.Problem.Names()
	if slices.Contains(items, name) {
		return name, nil
	}
	holder, day := name, ""
	if who, dates, err := splitDates(name); err == nil && slices.Contains(rows, who) {
		holder, day = who, dates[0].String()
	}
	var found, held []model.Entry
	known := slices.Concat(items, rows)
	for _, track := range plan.Tracks() {
		for _, entry := range track.Entries {
			known = append(known, entry.Title)
			if track.Name == holder {
				held = append(held, entry)
			}
			meant := strings.EqualFold(entry.Title, name) || track.Name == holder && entry.Start.Format(time.DateOnly) == day
			if meant && !slices.ContainsFunc(found, func(e model.Entry) bool { return e.ID == entry.ID }) {
				found = append(found, entry)
			}
		}
	}
	switch {
	case len(found) == 1:
		return found[0].ID, nil
	case len(found) > 1:
		return "", invalidf("%q means several %s. Give one's id:\n%s", name, plan.Items(), choices(found))
	case day != "":
		return "", invalidf("%s has nothing that starts on %s.\n%s", holder, day, choices(held))
	case slices.Contains(rows, holder):
		return "", invalidf("name one of the %s that %s has:\n%s", plan.Items(), holder, choices(held))
	}
	return "", protocol.Errorf(protocol.CodeNotFound, "nothing in the plan is called %q.%s", name, suggest(name, known))
}

func choices(entries []model.Entry) string {
	const most = 30
	list := ansi.Strip(show.Track(model.Track{Entries: entries[:min(most, len(entries))]}, 0))
	if len(entries) > most {
		list += fmt.Sprintf("\nand %d more", len(entries)-most)
	}
	return list
}
