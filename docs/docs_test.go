//go:build unix

// Package docs tests the manual: every block fenced as sh is run, as a user would run it.
package docs

import (
	"context"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"
)

var (
	shellBlock = regexp.MustCompile("(?ms)^```sh\n(.*?)^```")
	localPort  = regexp.MustCompile(`127\.0\.0\.1:\d+`)
	link       = regexp.MustCompile(`\]\(([^):#]*)(#[^)]*)?\)`)
)

func pages(t *testing.T) map[string]string {
	paths, _ := filepath.Glob("*.md")
	texts := map[string]string{}
	for _, path := range append(paths, "../README.md") {
		text, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		texts[path] = string(text)
	}
	return texts
}

// TestTheCommandsOfEachPageRun runs a page's blocks in order, in one shell, in an empty folder with its own SAT_HOME.
func TestTheCommandsOfEachPageRun(t *testing.T) {
	bin := t.TempDir()
	if printed, err := exec.Command("go", "build", "-o", bin, "satisfactory/cmd/sat").CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, printed)
	}
	for path, text := range pages(t) {
		var script string
		for _, block := range shellBlock.FindAllStringSubmatch(text, -1) {
			script += block[1]
		}
		if script == "" {
			continue
		}
		t.Run(path, func(t *testing.T) {
			t.Parallel()
			for _, tool := range []string{"curl", "jq"} {
				if _, err := exec.LookPath(tool); err != nil && strings.Contains(script, tool+" ") {
					t.Skip("the page needs " + tool)
				}
			}
			run(t, bin, withFreePorts(t, script))
		})
	}
}

func withFreePorts(t *testing.T, script string) string {
	free := map[string]string{}
	return localPort.ReplaceAllStringFunc(script, func(address string) string {
		if free[address] == "" {
			listener, err := net.Listen("tcp", "127.0.0.1:0")
			if err != nil {
				t.Fatal(err)
			}
			defer listener.Close()
			free[address] = listener.Addr().String()
		}
		return free[address]
	})
}

func run(t *testing.T, bin, script string) {
	// Under root, Postgres runs as another user, who must be able to reach its folder.
	dir, err := os.MkdirTemp("", "sat-docs-")
	if err != nil || os.Chmod(dir, 0o755) != nil {
		t.Fatal(err)
	}
	defer os.RemoveAll(dir)
	ctx, cancel := context.WithTimeout(t.Context(), 3*time.Minute)
	defer cancel()
	const tidy = `trap 'set +ex; kill $(jobs -p) 2>/dev/null; wait; env -u SAT_URL -u SAT_DATABASE_URL sat local stop' EXIT`
	shell := exec.CommandContext(ctx, "bash", "-euxo", "pipefail", "-c", tidy+"\n"+script)
	shell.Dir, shell.WaitDelay = dir, time.Second
	shell.Env = append(slices.DeleteFunc(os.Environ(), func(setting string) bool {
		return strings.HasPrefix(setting, "SAT_") && !strings.HasPrefix(setting, "SAT_POSTGRES_BIN=")
	}), "PATH="+bin+":"+os.Getenv("PATH"), "SAT_HOME="+filepath.Join(dir, ".sat"))
	if printed, err := shell.CombinedOutput(); err != nil {
		t.Errorf("%v\n%s", err, printed[max(0, len(printed)-4000):])
	}
}

func TestEveryLinkLeadsSomewhere(t *testing.T) {
	notInAnchors := regexp.MustCompile(`[^a-z0-9_ -]`)
	for path, text := range pages(t) {
		for _, match := range link.FindAllStringSubmatch(text, -1) {
			target, anchor := path, match[2]
			if match[1] != "" {
				target = filepath.Join(filepath.Dir(path), match[1])
			}
			if _, err := os.Stat(target); err != nil {
				t.Errorf("%s links to %s: %v", path, match[1], err)
				continue
			}
			content, _ := os.ReadFile(target)
			found := anchor == ""
			for line := range strings.Lines(string(content)) {
				heading := strings.TrimSpace(notInAnchors.ReplaceAllString(strings.ToLower(line), ""))
				found = found || strings.HasPrefix(line, "#") && "#"+strings.ReplaceAll(heading, " ", "-") == anchor
			}
			if !found {
				t.Errorf("%s links to %s%s, which has no such heading", path, match[1], anchor)
			}
		}
	}
}
