//go:build unix

package main

import (
	"encoding/json"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"syscall"
	"testing"

	"satisfactory/internal/local"
	"satisfactory/internal/local/postgres"
)

// private is a shell on a private database, which ends with the test.
type private struct {
	shell
	home string
}

// newPrivate chooses a home that is too long for a socket, has spaces and a comma, and lies in a folder that no other
// user may enter.
func newPrivate(t *testing.T) private {
	sh := newShell(t)
	home := filepath.Join(sh.dir, "my plans, and a name that goes on"+strings.Repeat(" and on", 10))
	p := private{sh.with("SAT_HOME=" + home), home}
	t.Cleanup(func() { p.run("sat local stop") })
	return p
}

func (p private) status() (status local.Status) {
	p.Helper()
	if err := json.Unmarshal([]byte(p.run("sat local status --json")), &status); err != nil {
		p.Fatal(err)
	}
	return status
}

func (p private) pidFile() string { return filepath.Join(p.home, "postgres/data/postmaster.pid") }

func (p private) postmaster() int {
	text, _ := os.ReadFile(p.pidFile())
	first, _, _ := strings.Cut(string(text), "\n")
	pid, _ := strconv.Atoi(first)
	return pid
}

func (p private) kill(pid int) {
	p.Helper()
	if pid <= 1 || syscall.Kill(pid, syscall.SIGKILL) != nil {
		p.Fatalf("process %d cannot be killed", pid)
	}
	eventually(func() bool { return !alive(pid) })
}

// alive does not count a process that has ended and that nobody has waited for.
func alive(pid int) bool {
	stat, _ := os.ReadFile(fmt.Sprintf("/proc/%d/stat", pid))
	return syscall.Kill(pid, 0) == nil && !strings.Contains(string(stat), ") Z ")
}

func TestThePrivateDatabaseLosesNothing(t *testing.T) {
	t.Parallel()
	p := newPrivate(t)
	p.env = append(p.env, "TEST_VERSION=v1.0.0")
	p.run("sat demo SMALL > data.json")
	kept := func(after string) {
		t.Helper()
		if listed := p.run("sat list --status completed"); strings.Count(listed, " data ") != 3 {
			t.Fatalf("after %s:\n%s", after, listed)
		}
	}

	p.run("for i in 1 2 3; do sat submit data.json --moves 1000 --wait & done; wait")
	kept("three first commands at once")
	first := p.status()
	p.contains(p.with("SAT_DATABASE_URL="+first.URL).run("sat workers"), "local")
	if info, err := os.Stat(filepath.Join(p.home, "postgres")); err != nil || info.Mode().Perm() != 0o700 {
		t.Errorf("the data is not private: %v %v", info.Mode(), err)
	}

	p.kill(p.postmaster())
	kept("Postgres was killed")

	orphan := p.postmaster()
	p.kill(first.PID)
	kept("the supervisor was killed")
	if !eventually(func() bool { return !alive(orphan) }) {
		t.Error("the killed supervisor's Postgres lives on")
	}

	// After a reboot, the process id in the lock file may be anybody's.
	p.kill(p.status().PID)
	p.kill(p.postmaster())
	bystander := exec.CommandContext(t.Context(), "sleep", "600")
	if err := bystander.Start(); err != nil {
		t.Fatal(err)
	}
	p.run(`sed "1s/.*/%d/" '%[2]s' > pid; cat pid > '%[2]s'`, bystander.Process.Pid, p.pidFile())
	kept("a reboot")
	if !alive(bystander.Process.Pid) {
		t.Error("a process that only had Postgres's old id was stopped")
	}

	p.with("TEST_VERSION=v1.1.0").run("sat list")
	kept("a newer sat took over")
	if version := p.status().Build.Version; version != "v1.1.0" {
		t.Errorf("the supervisor is %s after a newer and then an older sat, want v1.1.0", version)
	}

	p.kill(p.status().PID)
	orphan = p.postmaster()
	p.contains(p.run("sat local stop"), "Stopped")
	if !eventually(func() bool { return !alive(orphan) }) {
		t.Error("sat local stop left a killed supervisor's Postgres")
	}

	// It stays for work, and then ends by itself.
	p.with("SAT_LOCAL_IDLE=400ms").run("sat demo PHILADELPHIA | sat submit - --time 1500ms")
	last := p.postmaster()
	eventually(func() bool { return !alive(last) })
	if p.status().Running {
		t.Error("the supervisor stays with nothing to do")
	}
	p.contains(p.run("sat watch stdin | tail -n 1; sat logs stdin"), "SOLVING_COMPLETED")
}

func TestTheLocalWorkerStandsByAndServeMakesAKey(t *testing.T) {
	t.Parallel()
	p := newPrivate(t)
	address := freeAddress(t)
	server := p.start("serve --listen " + address + " > out 2> err")
	p.until("cat out", "curl")
	line := regexp.MustCompile(`^curl -H "X-API-KEY: (sk_\w+)" http://` + address + `/api/aboutme\n$`).FindStringSubmatch(p.run("cat out"))
	if line == nil {
		t.Fatalf("no request that works in: %s", p.run("cat out err"))
	}
	remote := p.with("SAT_URL=http://"+address, "SAT_API_KEY="+line[1])
	p.until("sat workers | wc -l", "3")
	if events := remote.run("sat demo SMALL | sat submit - --moves 1000; sat watch stdin"); strings.Contains(events, "claimed by local") {
		t.Errorf("the supervisor's worker took what the server's could:\n%s", events)
	}
	if strings.Contains(p.run("cat err"), line[1]) {
		t.Error("the key is in the log")
	}

	// A client that stays brings a killed supervisor back.
	p.kill(p.status().PID)
	p.until("sat local status", "is running")
	remote.until("sat list", "stdin")
	if err := server.Process.Signal(syscall.SIGTERM); err != nil || server.Wait() != nil {
		t.Errorf("the server did not end well: %s", p.run("cat err"))
	}

	// A supervisor whose home is removed ends.
	supervisor, postmaster := p.status().PID, p.postmaster()
	p.run(`rm -rf "$SAT_HOME"`)
	if !eventually(func() bool { return !alive(supervisor) && !alive(postmaster) }) {
		t.Error("the supervisor or Postgres outlived their home")
	}
}

func TestDataOfAnotherPostgresIsNeverDiscarded(t *testing.T) {
	t.Parallel()
	p := newPrivate(t)
	p.run(`mkdir -p "$SAT_HOME/postgres/data"; echo 99 > "$SAT_HOME/postgres/data/PG_VERSION"`)
	printed, code := p.with("SAT_POSTGRES_BIN=").try("sat list")
	if p.contains(printed, "apt install postgresql-99"); code != 1 {
		t.Errorf("exit code %d, want 1", code)
	}
	p.contains(p.run(`cat "$SAT_HOME/postgres/data/PG_VERSION"`), "99")
}

func TestADownloadMustHaveItsChecksum(t *testing.T) {
	t.Parallel()
	mirror := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) { _, _ = w.Write([]byte("not Postgres")) }))
	defer mirror.Close()
	asked := false
	downloads := postgres.Downloads{Dir: t.TempDir(), Mirror: mirror.URL, Starting: func(string) { asked = true }}
	if _, err := downloads.Get(t.Context(), 0); !asked || err == nil || !strings.Contains(err.Error(), "SHA-256") {
		t.Errorf("told of the download: %t; error: %v", asked, err)
	}
}
