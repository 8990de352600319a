// Package cli is the sat command. It reads and changes datasets only through client, so a command is the same over
// HTTP and on a database. Results go to standard output and all else to standard error.
package cli

import (
	"context"
	"fmt"
	"io"
	"os"
	"os/signal"
	"runtime/debug"
	"strings"
	"sync/atomic"
	"syscall"

	"github.com/spf13/cobra"

	"satisfactory/client"
	"satisfactory/model"
)

// Program is a sat with some set of models.
type Program struct {
	Catalog model.Catalog
	// Version defaults to the main module's.
	Version        string
	Stdin          io.Reader
	Stdout, Stderr io.Writer
}

// sat is what the commands of one run share.
type sat struct {
	catalog  model.Catalog
	version  string
	in       io.Reader
	out, err *stream
	// json is the --json flag.
	json   bool
	target target
	// connected is nil until a command needs it.
	connected *client.Client
	// aside, if set, takes what is said in passing while a progress line or a screen has the terminal.
	aside atomic.Pointer[func(string)]
	// closers are called, last first, when the command has ended.
	closers []func()
	// running says that the command line was understood. An error before that is wrong usage.
	running bool
}

// UntilSignal gives a context that Ctrl-C or SIGTERM ends. A second signal ends the process.
func UntilSignal() context.Context {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	context.AfterFunc(ctx, stop)
	return ctx
}

// Run carries out a command line, less the program's name, and returns the exit code.
func (p Program) Run(ctx context.Context, args []string) int {
	s := p.start()
	root := s.root()
	root.SetArgs(append([]string{}, args...))
	cmd, err := root.ExecuteContextC(ctx)
	for i := len(s.closers) - 1; i >= 0; i-- {
		s.closers[i]()
	}
	if err == nil {
		err = s.out.failure
	}
	return s.exit(ctx, cmd, err)
}

func (p Program) start() *sat {
	if info, ok := debug.ReadBuildInfo(); ok && p.Version == "" {
		p.Version = info.Main.Version
	}
	return &sat{catalog: p.Catalog, version: p.Version, in: p.Stdin, out: newStream(p.Stdout), err: newStream(p.Stderr)}
}

func (s *sat) root() *cobra.Command {
	root := &cobra.Command{
		Use:   "sat",
		Short: "Plan staff rosters and delivery routes",
		Long: `sat turns a planning problem into the best plan it can find.

It needs no set-up: without --url or --database-url, it keeps its datasets in
a private database that it starts by itself.`,
		Example: `  sat demo SMALL > data.json
  sat solve data.json
  sat submit data.json --name week5 && sat watch week5`,
		Version: s.version, SilenceErrors: true, SilenceUsage: true, SuggestionsMinimumDistance: 2,
	}
	root.SetIn(s.in)
	root.SetOut(s.out)
	root.SetErr(s.err)
	root.SetUsageTemplate(strings.ReplaceAll(root.UsageTemplate(), ".FlagUsages ", fmt.Sprintf(".FlagUsagesWrapped %d ", s.out.width())))
	root.SetVersionTemplate("sat {{.Version}}\n")
	root.PersistentFlags().BoolVar(&s.json, "json", false, "print the API's own objects")
	s.target.addFlags(root)

	group := func(title string, commands ...*cobra.Command) {
		root.AddGroup(&cobra.Group{ID: title, Title: title + ":"})
		for _, cmd := range commands {
			cmd.GroupID = title
			root.AddCommand(cmd)
		}
	}
	group("Solve", s.solveCommand(), s.validateCommand(), s.demoCommand(), s.modelsCommand())
	group("Queue and follow", s.submitCommand(), s.watchCommand(), s.dashboardCommand(), s.listCommand(), s.getCommand(), s.logsCommand(),
		s.stopCommand(), s.purgeCommand(), s.restoreCommand())
	group("Understand and change a plan", s.explainCommand(), s.recommendCommand(), s.replanCommand(), s.diffCommand())
	group("Run the system", s.serveCommand(), s.workCommand(), s.workersCommand(), s.drainCommand(), s.undrainCommand(),
		s.migrateCommand(), s.certsCommand(), s.localCommand(), s.mcpCommand())
	group("Administer", s.adminCommands()...)
	root.AddCommand(s.versionCommand())
	s.addCompletion(root)
	s.finish(root)
	return root
}
