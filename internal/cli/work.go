package cli

import (
	"cmp"
	"context"
	"fmt"
	"os"

	"github.com/spf13/cobra"

	"satisfactory/internal/app"
	"satisfactory/internal/certs"
	"satisfactory/internal/channel"
	"satisfactory/internal/lease"
	"satisfactory/internal/runner"
	"satisfactory/internal/tui/show"
)

type workOptions struct {
	id     string
	slots  int
	models []string
	tls    credentials
}

func (s *sat) workCommand() *cobra.Command {
	var o workOptions
	cmd := &cobra.Command{
		Use:   "work",
		Short: "Be a worker: take datasets from the queue and solve them",
		Long: `Solves queued datasets until it is stopped. On Ctrl-C or SIGTERM it reports each
best plan and hands its datasets back, and another worker carries on from there.

With --url, the address of a server's --worker-listen, it needs no database: it
shows a certificate, or SAT_RUNNER_TOKEN.`,
		Example: "  sat work --slots 2 --id laptop",
		RunE:    func(cmd *cobra.Command, _ []string) error { return s.work(cmd.Context(), o) },
	}
	flags := cmd.Flags()
	flags.SortFlags = false
	flags.Func("slots", "run `N` threads at once (SAT_SLOTS; default: one fewer than the cores)", into(&o.slots, parseCount[int]))
	flags.StringVar(&o.id, "id", "", "the worker's `ID` (default: the host's name and a few random characters)")
	flags.StringSliceVar(&o.models, "model", nil, "take only datasets of this `MODEL` (repeatable)")
	o.tls.addFlags(cmd, "", "signed the server's certificate", "this worker's")
	completeFlag(cmd, "model", s.catalog.Names)
	return cmd
}

func (s *sat) work(ctx context.Context, o workOptions) error {
	options, err := s.workerOptions()
	if err != nil {
		return err
	}
	if options.Logger, err = s.logger(); err != nil {
		return err
	}
	if options.ID, options.Slots = o.id, cmp.Or(o.slots, options.Slots); o.models != nil {
		options.Catalog = nil
	}
	for _, name := range o.models {
		m, err := s.catalog.Find(name)
		if err != nil {
			return invalidf("--model: %v", err)
		}
		options.Catalog = append(options.Catalog, m)
	}
	files := o.tls.resolve(func(set certs.Set) certs.Files { return set.Worker })
	if s.target.serverURL() != "" {
		return s.workOverHTTP(ctx, files, options)
	} else if files != (certs.Files{}) {
		return invalidf("certificates are for a server. Give its --worker-listen address with --url")
	}
	opened, err := s.openApp(ctx, app.Options{Logger: options.Logger})
	if err != nil {
		return err
	}
	where, other := "the database "+opened.Database(), ""
	if s.target.databaseURL() == "" {
		where, other = "the private database", "\nTo join another, set SAT_DATABASE_URL or pass --database-url; for a server, --url."
	}
	options.Registered = s.joined(where, other)
	return opened.Work(ctx, options)
}

// joined makes a worker's first words.
func (s *sat) joined(where, more string) func(lease.Worker) {
	return func(w lease.Worker) {
		s.err.printf("Worker %s joined %s, with %s.%s", w.ID, where, show.Count(w.Slots, "slots"), more)
	}
}

func (s *sat) workOverHTTP(ctx context.Context, files certs.Files, options runner.Options) error {
	remote, err := channel.HTTP(channel.Remote{URL: s.target.serverURL(), Files: files, Token: os.Getenv("SAT_RUNNER_TOKEN")})
	if err != nil {
		return invalidf("%v", err)
	}
	options.Registered = s.joined("the server "+s.target.where(), "")
	return runner.Run(ctx, remote, options)
}

func (s *sat) migrateCommand() *cobra.Command {
	return &cobra.Command{
		Use:     "migrate",
		Short:   "Bring the database's schema up to this version",
		Long:    "Applies the migrations that the database lacks. It is safe beside running servers\nand workers. An empty database, and the private one, need no such step.",
		Example: "  sat migrate",
		RunE: func(cmd *cobra.Command, _ []string) error {
			if err := s.needsDatabase(cmd); err != nil {
				return err
			}
			address, err := s.database(cmd.Context())
			if err != nil {
				return err
			}
			done, err := app.Migrate(cmd.Context(), address)
			if err != nil {
				return err
			}
			return present(s, map[string]int64{"from": done.From, "to": done.To}, func(int) string {
				if done.From == done.To {
					return fmt.Sprintf("The schema is up to date, at version %d.", done.To)
				}
				return fmt.Sprintf("Migrated the schema from version %d to %d.", done.From, done.To)
			})
		},
	}
}

// needsDatabase refuses a server as the target, unless a database is named too.
func (s *sat) needsDatabase(cmd *cobra.Command) error {
	if s.target.url != "" || s.target.serverURL() != "" && s.target.databaseURL() == "" {
		return invalidf("%s works on a database, and not through a server. Set SAT_DATABASE_URL or pass --database-url", cmd.CommandPath())
	}
	return nil
}
