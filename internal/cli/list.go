package cli

import (
	"context"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"satisfactory/internal/tui/show"
	"satisfactory/protocol"
)

type listOptions struct {
	filter   protocol.Filter
	statuses []string
	limit    int
	all      bool
}

var statusWords = []string{"queued", "solving", "completed", "incomplete", "failed", "invalid", "scored"}

func (s *sat) listCommand() *cobra.Command {
	o := listOptions{limit: protocol.DefaultPageSize}
	cmd := &cobra.Command{
		Use:     "list",
		Aliases: []string{"ls"},
		Short:   "List datasets, newest first",
		Example: "  sat list\n  sat list --status completed --tag leeds --json",
		RunE:    func(cmd *cobra.Command, _ []string) error { return s.list(cmd.Context(), o) },
	}
	flags := cmd.Flags()
	flags.StringSliceVar(&o.statuses, "status", nil, "only those with this `STATUS`: the API's, or "+strings.Join(statusWords, ", ")+" (repeatable)")
	flags.StringArrayVar(&o.filter.Tags, "tag", nil, "only those with this `TAG` (repeatable; all must match)")
	flags.StringVar(&o.filter.Model, "model", "", "only those of this `MODEL`")
	flags.Func("limit", "list at most `N` (default 50)", into(&o.limit, parseCount[int]))
	flags.BoolVar(&o.all, "all", false, "list them all")
	flags.BoolVar(&o.filter.IncludeExpired, "purged", false, "include the purged ones")
	completeFlag(cmd, "status", func() []string { return statusWords })
	completeFlag(cmd, "model", s.catalog.Names)
	return cmd
}

func (o listOptions) wants(m protocol.Metadata) bool {
	return o.statuses == nil || slices.ContainsFunc(o.statuses, func(word string) bool { return show.Is(m, word) })
}

func (s *sat) list(ctx context.Context, o listOptions) error {
	for _, word := range o.statuses {
		statuses := show.Statuses(word)
		if statuses == nil {
			return invalidf("--status %s: there is no such status.%s\nThere are: %s", word, suggest(word, statusWords), strings.Join(statusWords, ", "))
		}
		if strings.EqualFold(word, "queued") || strings.EqualFold(word, "solving") {
			statuses = protocol.UnfinishedStatuses()
		}
		o.filter.Statuses = append(o.filter.Statuses, statuses...)
	}
	c, err := s.client(ctx)
	if err != nil {
		return err
	}
	if o.filter.Size = protocol.MaxPageSize; !o.all && o.statuses == nil {
		o.filter.Size = min(o.limit, protocol.MaxPageSize)
	}
	datasets, seen, more := []protocol.Metadata{}, map[string]bool{}, true
	for ; more && (o.all || len(datasets) < o.limit); o.filter.Page++ {
		page, err := c.List(ctx, o.filter)
		if err != nil {
			return err
		}
		// One that is submitted meanwhile pushes another onto the next page.
		for _, m := range slices.DeleteFunc(page.Content, func(m protocol.Metadata) bool { return seen[m.ID] || !o.wants(m) }) {
			datasets, seen[m.ID] = append(datasets, m), true
		}
		more = page.HasMore
	}
	if !o.all && len(datasets) > o.limit {
		datasets, more = datasets[:o.limit], true
	}
	if len(datasets) == 0 && !s.json {
		s.err.printf("No datasets. Queue one with: sat submit FILE")
		return nil
	}
	err = present(s, datasets, func(width int) string { return show.Datasets(datasets, width) })
	if more {
		s.err.printf("These are the newest %d. For more, use --limit N or --all.", len(datasets))
	}
	if i := slices.IndexFunc(datasets, func(m protocol.Metadata) bool { return m.WaitingFor != "" }); i >= 0 {
		s.hint("%s waits because %s", show.Label(datasets[i]), show.Waiting(datasets[i]))
	}
	return err
}
