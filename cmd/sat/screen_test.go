//go:build unix

package main

import (
	"regexp"
	"strings"
	"syscall"
	"testing"

	"satisfactory/internal/pgtest"
)

var (
	braille = regexp.MustCompile(`[⠁-⣿]{3}`)
	colour  = regexp.MustCompile(`\x1b\[([0-9]*;)*(3[0-8]|9[0-7])[;m]`)
)

func TestPlainCommandsAskTheTerminalNothing(t *testing.T) {
	t.Parallel()
	sh := newShell(t)
	sh.run("sat demo SMALL > data.json")
	if wrote := sh.onTerminal("version", 80, 24).ends(0); strings.Contains(wrote, "\x1b") {
		t.Errorf("sat version wrote %q", wrote)
	}
	if wrote := sh.onTerminal("solve data.json --moves 1000", 80, 24).ends(0); !colour.MatchString(wrote) || regexp.MustCompile(`\x1b[]P]|\x1b\[[?>]|\x1b\[\d*[cn]`).MatchString(wrote) {
		t.Errorf("want colour and no query in %q", wrote)
	}
	if wrote := sh.with("NO_COLOR=1").onTerminal("explain data.json", 80, 24).ends(0); strings.Contains(wrote, "\x1b") {
		t.Errorf("with NO_COLOR, sat wrote %q", wrote)
	}
}

func TestCtrlCInSolveStillWritesThePlan(t *testing.T) {
	t.Parallel()
	sh := newShell(t)
	sh.run("sat demo PHILADELPHIA > routes.json")
	screen := sh.onTerminal("solve routes.json --time 1h --threads 1 -o plan.json", 80, 24)
	screen.shows("left", "0hard/0medium")
	screen.press("\x03")
	sh.contains(screen.ends(130), "best plan so far")
	sh.contains(sh.run("sat explain plan.json"), "nothing is left unassigned")
}

func TestWatchFollowsASolveThroughItsTroubles(t *testing.T) {
	t.Parallel()
	sh := newShell(t, "SAT_DATABASE_URL="+pgtest.URL(t))
	sh.run("sat demo PHILADELPHIA > routes.json")

	waiting := sh.onTerminal("submit routes.json --time 1h --wait", 80, 24)
	waiting.shows("waits because no worker")
	waiting.press("\x03")
	sh.contains(waiting.ends(130), "sat watch ds_")

	screen := sh.onTerminal("watch routes", 80, 24)
	screen.shows("queued", "No plan yet")
	first := sh.start("work --id first")
	screen.shows("solving on first", "left", "Driving time", "Vehicles used", "■ start")
	screen.await("a map", braille.MatchString)

	_ = first.Process.Signal(syscall.SIGTERM)
	screen.shows("first lost or gave up its lease", "queued")
	sh.start("work --id second")
	screen.shows("second takes over", "solving on second")

	child := strings.TrimSpace(sh.run("sat replan routes --remove visits/1 --name later --freeze none"))
	screen.shows("the replan "+child+" takes over", "later")

	screen.resize(120, 40)
	screen.await("the keys in the last line", func(s string) bool {
		lines := strings.Split(s, "\n")
		return len(lines) >= 40 && strings.Contains(lines[39], "? keys")
	})
	screen.press("2")
	screen.shows("Arrive")
	screen.press("3")
	screen.shows("drives")
	screen.press("4")
	screen.shows("claimed by first")
	screen.press("s")
	screen.shows("Stop later and keep its best plan?")
	screen.press("n")
	screen.hides("Stop later")
	sh.contains(sh.run("sat get later --json"), `"final": false`)
	screen.press("sy")
	screen.shows("● completed")
	screen.press("q")
	sh.contains(screen.ends(0), "No hard rule is broken")
}

func TestWatchDrawsARosterAndEndsWithIt(t *testing.T) {
	t.Parallel()
	sh := newShell(t, "SAT_DATABASE_URL="+pgtest.URL(t), "NO_COLOR=1")
	sh.start("work")
	sh.run("sat demo WARD | sat submit - --name ward --time 1h")
	screen := sh.onTerminal("watch ward", 80, 24)
	screen.shows("M T W T F s s", "Ada Abara", "N Night", "of 40", "Shifts covered")
	sh.run("sat stop ward")
	if wrote := screen.ends(0); colour.MatchString(wrote) {
		t.Errorf("with NO_COLOR, the screen has %q", colour.FindString(wrote))
	}
}

func TestDashboard(t *testing.T) {
	t.Parallel()
	sh := newShell(t, "SAT_DATABASE_URL="+pgtest.URL(t))
	screen := sh.onTerminal("dashboard", 80, 24)
	screen.shows("None yet", "0 waiting", "sat work")

	sh.run(`sat demo PHILADELPHIA > r.json; sat submit r.json --name north --moves 300; sat submit r.json --time 1h --name "$(printf 'south\033[2J')"`)
	screen.shows("2 waiting, the oldest for", "north", "south\ufffd[2J", "queued")
	sh.start("work --id w1 --slots 1")
	screen.shows("w1  busy", "1/1", "completed", "solving", "▇")

	screen.press("/nor\r")
	screen.shows("Datasets  1 ")
	screen.press("\r")
	screen.shows("Overview", "north", "■ start")
	screen.press("q")
	screen.shows("Datasets  1 ")
	screen.press("\x1b")
	screen.shows("Datasets  2 ")
	screen.press("?")
	screen.shows("drain or undrain")

	screen.press(" d")
	screen.shows("Drain w1?")
	screen.press("y")
	screen.shows("w1  drained", "1 waiting")
	screen.press("p")
	screen.shows("Pause the queue of default?")
	screen.press("y")
	screen.shows("The queue is paused.")
	screen.press("gs")
	screen.shows("Stop south")
	screen.press("y")
	screen.shows("0 waiting")
	screen.resize(30, 8)
	screen.shows("Too small")
	screen.press("q")
	screen.ends(0)
}

func TestScreensOutliveTheirServer(t *testing.T) {
	t.Parallel()
	sh, address := newShell(t, "SAT_DATABASE_URL="+pgtest.URL(t)), freeAddress(t)
	remote := sh.with("SAT_URL=http://"+address, "SAT_API_KEY="+strings.TrimSpace(sh.run("sat key create 2>/dev/null")))
	server := sh.start("serve --listen " + address)
	remote.until("sat list", "No datasets")
	remote.run("sat demo SMALL | sat submit - --name before")
	dashboard, watch := remote.onTerminal("dashboard", 80, 24), remote.onTerminal("watch before", 80, 24)
	dashboard.shows("before", "● live")
	watch.shows("waiting: no worker")
	if strings.Contains(dashboard.text(), "Workers") {
		t.Error("a tenant's key is shown the workers")
	}

	_ = server.Process.Kill()
	dashboard.shows("Connection lost", "before")
	watch.shows("Connection lost")
	sh.run("sat demo SMALL | sat submit - --name meanwhile")
	sh.start("serve --listen " + address)
	dashboard.shows("meanwhile", "● live")
	watch.hides("Connection lost")

	watch.press("\x03")
	sh.contains(watch.ends(130), "before carries on")
	_ = dashboard.cmd.Process.Signal(syscall.SIGTERM)
	dashboard.ends(130)
}
