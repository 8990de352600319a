//go:build unix

package main

import (
	"errors"
	"fmt"
	"net"
	"os"
	"os/exec"
	"regexp"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/rogpeppe/go-internal/testscript"

	"satisfactory/internal/cli"
	"satisfactory/internal/models"
	"satisfactory/internal/pgtest"
)

// patience is how long anything may take on a loaded machine before a test gives up on it.
const patience = time.Minute

// TestMain puts the real command on the PATH. TEST_VERSION makes it an older or a newer one.
func TestMain(m *testing.M) {
	testscript.Main(m, map[string]func(){"sat": func() {
		if version := os.Getenv("TEST_VERSION"); version != "" {
			program := cli.Program{Catalog: models.Builtin(), Version: version, Stdin: os.Stdin, Stdout: os.Stdout, Stderr: os.Stderr}
			os.Exit(program.Run(cli.UntilSignal(), os.Args[1:]))
		}
		main()
	}})
}

// TestScripts runs the stories in testdata. Beside testscript's own commands they have:
//
//	exits N sat ARGS…       run, and expect that exit code
//	until REGEXP sat ARGS…  run again and again, until standard output matches
//	save NAME               put standard output in a variable
//	database                set SAT_DATABASE_URL to a new, empty database
//	address NAME            put a free loopback address in a variable
func TestScripts(t *testing.T) {
	t.Parallel()
	testscript.Run(t, testscript.Params{
		Dir: "testdata",
		Setup: func(env *testscript.Env) error {
			env.Setenv("SAT_HOME", env.WorkDir+"/home")
			env.Setenv("SAT_REPORT_INTERVAL", "250ms")
			return nil
		},
		Cmds: map[string]func(*testscript.TestScript, bool, []string){
			"exits": exits, "until": until, "address": func(ts *testscript.TestScript, _ bool, args []string) { ts.Setenv(args[0], freeAddress(t)) },
			"save": func(ts *testscript.TestScript, _ bool, args []string) {
				ts.Setenv(args[0], strings.TrimSpace(ts.ReadFile("stdout")))
			},
			"database": func(ts *testscript.TestScript, _ bool, _ []string) { ts.Setenv("SAT_DATABASE_URL", pgtest.URL(t)) },
		},
	})
}

func exitCode(err error) int {
	if exit, ok := errors.AsType[*exec.ExitError](err); ok {
		return exit.ExitCode()
	} else if err != nil {
		return -1
	}
	return 0
}

func exits(ts *testscript.TestScript, _ bool, args []string) {
	if err := ts.Exec(args[1], args[2:]...); strconv.Itoa(exitCode(err)) != args[0] {
		ts.Fatalf("exit code %d (%v), want %s", exitCode(err), err, args[0])
	}
}

func until(ts *testscript.TestScript, _ bool, args []string) {
	wanted := regexp.MustCompile("(?m)" + args[0])
	if !eventually(func() bool {
		_ = ts.Exec(args[1], args[2:]...)
		return wanted.MatchString(ts.ReadFile("stdout"))
	}) {
		ts.Fatalf("no match for %s", wanted)
	}
}

// eventually asks until the answer is yes. It is for what another process does, and gives no signal of.
func eventually(done func() bool) bool {
	for deadline := time.Now().Add(patience); !done(); time.Sleep(25 * time.Millisecond) {
		if time.Now().After(deadline) {
			return false
		}
	}
	return true
}

func freeAddress(t *testing.T) string {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	defer listener.Close()
	return listener.Addr().String()
}

// shell runs sat in one folder with one environment.
type shell struct {
	*testing.T
	dir string
	env []string
}

func newShell(t *testing.T, env ...string) shell {
	dir := t.TempDir()
	return shell{t, dir, append([]string{
		"PATH=" + os.Getenv("PATH"), "SAT_POSTGRES_BIN=" + os.Getenv("SAT_POSTGRES_BIN"), "SAT_HOME=" + dir + "/home", "SAT_REPORT_INTERVAL=250ms",
	}, env...)}
}

func (sh shell) with(env ...string) shell {
	sh.env = append(sh.env[:len(sh.env):len(sh.env)], env...)
	return sh
}

// command prepares a line of shell. Begin it with exec for signals to reach sat.
func (sh shell) command(line string) *exec.Cmd {
	cmd := exec.Command("sh", "-ec", line)
	cmd.Dir, cmd.Env = sh.dir, sh.env
	return cmd
}

// try gives what a line prints, on both streams, and its exit code.
func (sh shell) try(line string) (string, int) {
	printed, err := sh.command(line).CombinedOutput()
	return string(printed), exitCode(err)
}

func (sh shell) run(format string, args ...any) string {
	sh.Helper()
	line := fmt.Sprintf(format, args...)
	printed, code := sh.try(line)
	if code != 0 {
		sh.Fatalf("%s: exit code %d\n%s", line, code, printed)
	}
	return printed
}

// start runs sat in the background until the test ends.
func (sh shell) start(args string) *exec.Cmd {
	cmd := sh.command("exec sat " + args)
	if err := cmd.Start(); err != nil {
		sh.Fatal(err)
	}
	sh.Cleanup(func() {
		_ = cmd.Process.Kill()
		_ = cmd.Wait()
	})
	return cmd
}

func (sh shell) until(line, wanted string) {
	sh.Helper()
	var printed string
	if !eventually(func() bool { printed, _ = sh.try(line); return strings.Contains(printed, wanted) }) {
		sh.Fatalf("%s never printed %q, but:\n%s", line, wanted, printed)
	}
}

func (sh shell) contains(text, wanted string) {
	sh.Helper()
	if !strings.Contains(text, wanted) {
		sh.Fatalf("no %q in:\n%s", wanted, text)
	}
}
