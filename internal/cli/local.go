package cli

import (
	"cmp"
	"context"
	"fmt"
	"log/slog"
	"os"
	"path/filepath"
	"slices"
	"time"

	"github.com/spf13/cobra"

	"satisfactory/internal/app"
	"satisfactory/internal/local"
	"satisfactory/internal/tui/show"
	"satisfactory/protocol"
)

// localWorker is the id of the worker that the supervisor hosts.
const localWorker = "local"

func (s *sat) localCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "local",
		Short: "Look at, start or stop the private database",
		Long: `The private database lives under SAT_HOME. The first command that needs it starts
it, with a worker, and it ends by itself after ten minutes with nothing to do.`,
		Example: "  sat local status",
	}
	onHome := func(use, short string, run func(context.Context, local.Home) error) *cobra.Command {
		return &cobra.Command{Use: use, Short: short, Example: "  sat local " + use, RunE: func(cmd *cobra.Command, _ []string) error {
			home, err := local.FindHome()
			if err != nil {
				return err
			}
			return run(cmd.Context(), home)
		}}
	}
	supervise := onHome("supervise", "Be the private database's supervisor", s.supervise)
	supervise.Hidden = true
	cmd.AddCommand(
		onHome("status", "Say whether it runs, and print its URL", s.localStatus),
		onHome("start", "Start it now", func(ctx context.Context, home local.Home) error {
			if err := s.attach(ctx, home); err != nil {
				return err
			}
			return s.localStatus(ctx, home)
		}),
		onHome("stop", "Stop it; its datasets are kept, and unfinished solves go on at the next start", s.localStop),
		supervise,
	)
	return cmd
}

// attach starts the private database if need be, and keeps it up until ctx ends.
func (s *sat) attach(ctx context.Context, home local.Home) error {
	// A setting that the supervisor would refuse is wrong usage of this command.
	if _, err := s.supervisor(home); err != nil {
		return err
	}
	return local.Launcher{
		Home: home, Build: s.build(), Args: []string{"local", "supervise"}, Note: func(note string) { s.err.printf("%s", note) },
	}.Attach(ctx)
}

func (s *sat) build() local.Build {
	build := local.Build{Version: s.version, Models: s.catalog.Names()}
	self, _ := os.Executable() // without its time, builds differ only by version and models
	if info, err := os.Stat(self); err == nil {
		build.Made = info.ModTime()
	}
	return build
}

func (s *sat) localStatus(ctx context.Context, home local.Home) error {
	status, err := home.Status(ctx)
	if err != nil {
		return err
	}
	return present(s, status, func(int) string {
		state := "The private database is not running. The next command that needs it starts it."
		if status.Running {
			state = fmt.Sprintf("The private database is %s: Postgres %d, supervisor pid %d, up for %s.",
				show.Good.Render("running"), status.Postgres, status.PID, show.Age(status.Since))
		}
		return state + show.CleanLines(fmt.Sprintf("\nHome  %s\nLog   %s\nURL   %s", status.Home, home.Log(), status.URL))
	})
}

func (s *sat) localStop(ctx context.Context, home local.Home) error {
	ran, err := home.Stop(ctx)
	if err != nil {
		return err
	}
	return present(s, map[string]bool{"stopped": ran}, func(int) string {
		if !ran {
			return "The private database was not running."
		}
		return "Stopped the private database."
	})
}

func (s *sat) supervise(ctx context.Context, home local.Home) error {
	supervisor, err := s.supervisor(home)
	if err != nil {
		return err
	}
	if bin := os.Getenv("SAT_POSTGRES_BIN"); bin != "" {
		bin, _ = filepath.Abs(bin)
		_ = os.Setenv("SAT_POSTGRES_BIN", bin)
	}
	_ = os.Chdir(string(filepath.Separator)) // so as not to keep the first command's folder in use
	return supervisor.Supervise(ctx, s.out)
}

func (s *sat) supervisor(home local.Home) (*local.Supervisor, error) {
	const usualIdle = 10 * time.Minute
	worker, workerErr := s.workerOptions()
	ttl, ttlErr := leaseTTL()
	idle, idleErr := envDuration("SAT_LOCAL_IDLE", 0)
	shared, sharedErr := sharing(true)
	worker.ID, worker.Standby = localWorker, true
	host := func(ctx context.Context, url string, log *slog.Logger) (local.Guest, error) {
		opened, err := app.Open(ctx, app.Options{DatabaseURL: url, Catalog: s.catalog, LeaseTTL: ttl, Upgrade: true, Logger: log, Sharing: shared})
		if err != nil {
			return local.Guest{}, err
		}
		return local.Guest{
			Run: func(ctx context.Context) error {
				defer opened.Close()
				return opened.WorkAndDeliver(ctx, worker)
			},
			Busy: func(ctx context.Context) (bool, error) {
				if due, err := opened.Webhooks.Due(ctx, usualIdle); due || err != nil {
					return due, err
				}
				workers, err := opened.Service.Workers(ctx)
				return slices.ContainsFunc(workers, func(w protocol.Worker) bool { return len(w.Datasets) > 0 }), err
			},
		}, nil
	}
	return &local.Supervisor{Home: home, Build: s.build(), Idle: cmp.Or(idle, usualIdle), Host: host}, cmp.Or(workerErr, ttlErr, idleErr, sharedErr)
}
