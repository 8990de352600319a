package cli

import (
	"context"
	"strings"

	"github.com/spf13/cobra"

	"satisfactory/client"
	"satisfactory/internal/tui/show"
	"satisfactory/protocol"
)

func (s *sat) getCommand() *cobra.Command {
	var to destination
	cmd := &cobra.Command{
		Use:     "get REF",
		Short:   "Show the best plan so far",
		Long:    "Shows a dataset's best plan so far; with -o, it writes the plan and shows its\nsummary. A .json plan can be solved, submitted or explained as it is.",
		Example: "  sat get week5\n  sat get week5 -o plan.json",
		RunE: func(cmd *cobra.Command, args []string) error {
			if err := to.check(); err != nil {
				return err
			}
			c, m, err := s.find(cmd.Context(), args[0])
			if err != nil {
				return err
			}
			return s.get(cmd.Context(), c, m, to)
		},
	}
	to.addFlags(cmd)
	return cmd
}

func (s *sat) get(ctx context.Context, c *client.Client, m protocol.Metadata, to destination) error {
	result, plan, err := s.fetchPlan(ctx, c, m, to)
	if err != nil {
		return err
	}
	if m = result.Metadata; result.ModelOutput == nil {
		if !s.json || to.path != "" {
			return s.noPlan(ctx, c, m)
		}
		if err := printJSON(s.out, result); err != nil || !m.Final {
			return err
		}
		return s.outcome(ctx, c, m)
	}
	if err := s.deliver(result, plan, to, s.out, to.path == ""); err != nil {
		return err
	}
	if m.SolverStatus == protocol.StatusFailed {
		s.err.printf("The solve failed, and this is the best plan from before that: %s", m.FailureMessage)
	} else if !m.Final {
		s.hint("It is still being improved. Follow it with: sat watch %s", m.ID)
	}
	return feasible(m.Score)
}

func (s *sat) logsCommand() *cobra.Command {
	return &cobra.Command{
		Use:     "logs REF",
		Short:   "Show what workers wrote about a dataset",
		Example: "  sat logs week5",
		RunE: s.onDataset(func(ctx context.Context, c *client.Client, m protocol.Metadata) error {
			logs, err := c.Dataset(m).Logs(ctx)
			if err != nil {
				return err
			}
			if logs.Details == "" && !s.json {
				s.err.printf("No worker has written anything about %s yet.", show.Label(m))
			}
			return present(s, logs, func(int) string { return show.CleanLines(strings.TrimRight(logs.Details, "\n")) })
		}),
	}
}

func (s *sat) stopCommand() *cobra.Command {
	var force bool
	cmd := &cobra.Command{
		Use:     "stop REF",
		Short:   "End a solve and keep its best plan",
		Long:    "Ends a solve, waits for the worker's last report, and keeps the best plan. It is\nharmless on a dataset that has ended.",
		Example: "  sat stop week5",
		RunE: s.onDataset(func(ctx context.Context, c *client.Client, m protocol.Metadata) error {
			var result protocol.Result
			var err error
			if s.json {
				result, err = c.Dataset(m).Terminate(ctx, force)
			} else {
				result.Metadata, err = c.Dataset(m).Stop(ctx, force)
			}
			if err != nil {
				return err
			}
			if m.Final {
				s.err.printf("%s had ended already.", show.Label(m))
			}
			return present(s, result, func(int) string {
				if result.Metadata.ActiveDateTime == nil {
					return show.Standing(result.Metadata)
				}
				return show.Standing(result.Metadata) + "\nScore " + show.Score(result.Metadata.Score)
			})
		}),
	}
	cmd.Flags().BoolVar(&force, "force", false, "do not wait for the worker's last report")
	return cmd
}

func (s *sat) purgeCommand() *cobra.Command {
	var force bool
	cmd := &cobra.Command{
		Use:     "purge REF",
		Short:   "Remove a final dataset's input and plan",
		Long:    "Hides a final dataset and its input, plan and log. They are erased after 7 days;\nuntil then, sat restore brings them back.",
		Example: "  sat purge week5 && sat restore week5",
		RunE: s.onDataset(func(ctx context.Context, c *client.Client, m protocol.Metadata) error {
			if err := c.Dataset(m).Purge(ctx, force); err != nil {
				return err
			}
			if force {
				return present(s, m, func(int) string { return "Erased " + show.Title(m) })
			}
			defer s.hint("For 7 days, undo that with: sat restore %s", m.ID)
			return present(s, m, func(int) string { return "Purged " + show.Title(m) })
		}),
	}
	cmd.Flags().BoolVar(&force, "force", false, "erase them now, for good")
	return cmd
}

func (s *sat) restoreCommand() *cobra.Command {
	return &cobra.Command{
		Use:     "restore REF",
		Short:   "Undo a purge",
		Example: "  sat purge week5 && sat restore week5",
		RunE: s.onDataset(func(ctx context.Context, c *client.Client, m protocol.Metadata) error {
			if err := c.Dataset(m).Restore(ctx); err != nil {
				return err
			}
			return present(s, m, func(int) string { return "Restored " + show.Title(m) })
		}),
	}
}
