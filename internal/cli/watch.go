package cli

import (
	"context"
	"errors"
	"os"

	"github.com/charmbracelet/colorprofile"
	"github.com/spf13/cobra"
	"golang.org/x/term"

	"satisfactory/client"
	"satisfactory/internal/tui"
	"satisfactory/internal/tui/show"
	"satisfactory/protocol"
)

func (s *sat) watchCommand() *cobra.Command {
	var stay bool
	cmd := &cobra.Command{
		Use:   "watch REF",
		Short: "Follow a solve as it improves",
		Long: `On a terminal it shows the score and its curve, the costs, the KPIs, the log and
the plan; ? lists the keys. The view closes when the solve ends, unless you have
pressed a key. Elsewhere it prints a line for each event, until the last.`,
		Example: "  sat watch week5\n  sat watch week5 --json",
		RunE: s.onDataset(func(ctx context.Context, c *client.Client, m protocol.Metadata) error {
			if s.json || !s.out.live() {
				return s.watchLines(ctx, c, m)
			}
			return s.watchScreen(ctx, c, m, stay)
		}),
	}
	cmd.Flags().BoolVar(&stay, "stay", false, "keep the view open after the solve has ended")
	return cmd
}

func (s *sat) watchLines(ctx context.Context, c *client.Client, m protocol.Metadata) error {
	follower := notifying(s.err.print)
	follower.Event = func(before, now protocol.Metadata, _ bool) {
		if !s.json {
			s.out.print(show.Event(before, now))
		} else if line, err := jsonLine(now); err == nil {
			_, _ = s.out.Write(line) // a failure is kept for the end
		}
	}
	final, err := follower.Follow(ctx, c, m)
	if err != nil {
		return leftRunning(ctx, m, err)
	}
	return s.outcome(ctx, c, final)
}

func (s *sat) watchScreen(ctx context.Context, c *client.Client, m protocol.Metadata, stay bool) (err error) {
	ended := m.Final && m.SupersededBy == ""
	if !ended || stay {
		undo := s.hush()
		m, err = s.screen(c).Watch(ctx, m, stay)
		if undo(); err != nil {
			return leftRunning(ctx, m, err)
		}
	}
	if !m.Final {
		s.err.printf("%s", carriesOn(m))
		return nil
	}
	err = s.conclude(ctx, c, m, destination{}, s.out)
	if m.Score != nil {
		s.hint("See the plan with: sat get %[1]s\nor in the live view: sat watch %[1]s --stay", m.ID)
	}
	return err
}

func (s *sat) screen(c *client.Client) tui.Terminal {
	t := tui.Terminal{Out: s.out.terminal, Profile: max(s.out.profile, colorprofile.ASCII), Client: c, Catalog: s.catalog}
	if file, ok := s.in.(*os.File); ok && term.IsTerminal(int(file.Fd())) {
		t.In = file
	}
	return t
}

func (s *sat) dashboardCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "dashboard",
		Short: "See the queue, the workers and every solve, live",
		Long: `Shows what you may see of the queue, the workers and the datasets. Enter opens a
dataset, / filters, and ? lists the keys. Stop, drain and pause ask first.`,
		Example: "  sat dashboard",
		RunE: func(cmd *cobra.Command, _ []string) error {
			if s.json || !s.out.live() {
				return invalidf("the dashboard needs a terminal. For a script, use: sat list, sat workers, sat watch REF")
			}
			c, err := s.client(cmd.Context())
			if err != nil {
				return err
			}
			me, err := c.AboutMe(cmd.Context())
			if err == nil {
				defer s.hush()()
				err = s.screen(c).Dashboard(cmd.Context(), me, s.target.where())
			}
			if errors.Is(err, tui.ErrInterrupted) {
				return &exitError{code: exitInterrupted}
			}
			return err
		},
	}
}
