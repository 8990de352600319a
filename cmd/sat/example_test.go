//go:build unix

package main

import (
	"os"
	"regexp"
	"strings"
	"testing"

	"satisfactory/internal/pgtest"
)

// TestTheExamplesRun takes them from the reference, which another test holds to the help texts. Those that run until
// they are stopped have their own tests.
func TestTheExamplesRun(t *testing.T) {
	t.Parallel()
	page, err := os.ReadFile("../../docs/cli.md")
	if err != nil {
		t.Fatal(err)
	}
	sh := newShell(t, "SAT_DATABASE_URL="+pgtest.URL(t))
	sh.start("work --id local")
	sh.run(`sat demo SMALL > data.json; sat submit data.json --name week5 --moves 9000 -o plan.json; sat demo PARIS | sat submit - --name paris --moves 99 --wait`)
	endless := regexp.MustCompile(`^sat (serve|work |dashboard|mcp|local start)`)
	solves := regexp.MustCompile(`(sat (solve|submit|replan) [^|&]*)`)
	ran := map[string]bool{}
	for _, block := range regexp.MustCompile("(?ms)^```\n(.*?)^```").FindAllSubmatch(page, -1) {
		for line := range strings.Lines(string(block[1])) {
			if line = strings.TrimSpace(line); !ran[line] && !endless.MatchString(line) {
				ran[line] = true
				sh.run("%s", solves.ReplaceAllString(line, "$1 --moves 99 ")) // sooner, and no different
			}
		}
	}
	if len(ran) < 30 {
		t.Errorf("only %d examples were found", len(ran))
	}
}
