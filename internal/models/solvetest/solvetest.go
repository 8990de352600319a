// Package solvetest lets the tests of the built-in models read, solve and check a problem in a line each.
package solvetest

import (
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"satisfactory/internal/engine"
	"satisfactory/internal/format"
	"satisfactory/model"
	"satisfactory/protocol"
)

// Read reads a request or a bare input that has the right shape.
func Read(t testing.TB, m *model.Model, text string) *format.Document {
	t.Helper()
	document, err := format.ReadFile(model.Catalog{m}, m.Name, []byte(text))
	if err != nil {
		t.Fatal(err)
	}
	return document
}

// Compile reads a request or a bare input that is valid.
func Compile(t testing.TB, m *model.Model, text string) *model.Instance {
	t.Helper()
	instance, issues := Read(t, m, text).Compile()
	if instance == nil {
		t.Fatal(format.Refusal(issues))
	}
	return instance
}

// Solve tries that many moves on one thread, and audits the first plan and the last.
func Solve(t testing.TB, instance *model.Instance, seed, moves int64) engine.Best {
	t.Helper()
	return Run(t, instance, protocol.RunConfig{Seed: &seed, Termination: protocol.Termination{MoveCountLimit: moves}})
}

// Run solves with any settings, and audits the first plan and the last.
func Run(t testing.TB, instance *model.Instance, run protocol.RunConfig) engine.Best {
	t.Helper()
	var reported []engine.Best
	best, err := engine.Solve(t.Context(), engine.Job{
		Instance: instance, Run: run, Interval: 1 << 62, Report: func(b engine.Best) { reported = append(reported, b) },
	})
	if crash, ok := err.(*engine.PanicError); ok { //nolint:errorlint // Only for a better message.
		t.Fatalf("%v\n%s", crash, crash.Stack)
	}
	if err != nil || best == nil {
		t.Fatalf("the solve gave no plan: %v", err)
	}
	for _, b := range append(reported, *best) {
		if err := engine.Audit(instance, b); err != nil {
			t.Fatal(err)
		}
	}
	return *best
}

// Output is the JSON of a plan's output.
func Output(t testing.TB, instance *model.Instance, plan model.Plan) string {
	t.Helper()
	text, err := format.Marshal(instance.Problem.Output(plan))
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}

// Case is a plan for a request, which is {modelInput, config}.
type Case struct {
	Request  string
	Instance *model.Instance
	Plan     model.Plan
}

// scoreAll prints the reference scorer's weighted costs for each pair of files, in one Python process.
const scoreAll = `
import json, sys
sys.dont_write_bytecode = True
sys.path.insert(0, sys.argv[1])
import score
for request, plan in zip(sys.argv[2::2], sys.argv[3::2]):
    try:
        print(json.dumps({"costs": score.weighted_costs(score.load(request), score.load(plan))}))
    except score.BadPlan as fault:
        print(json.dumps({"fault": str(fault)}))
`

// Tools is the folder that holds the reference scorer, score.py. Without SAT_TOOLS the test is skipped.
func Tools(t testing.TB) string {
	t.Helper()
	tools := os.Getenv("SAT_TOOLS")
	if tools == "" {
		t.Skip("SAT_TOOLS does not name the folder of the reference scorer")
	}
	return tools
}

// AgreeWithReference checks each plan against the reference scorer, constraint by constraint.
func AgreeWithReference(t testing.TB, cases []Case) {
	t.Helper()
	args, dir := []string{"-c", scoreAll, Tools(t)}, t.TempDir()
	for i, c := range cases {
		for j, text := range []string{c.Request, Output(t, c.Instance, c.Plan)} {
			args = append(args, filepath.Join(dir, fmt.Sprintf("%d-%d.json", i, j)))
			if err := os.WriteFile(args[len(args)-1], []byte(text), 0o600); err != nil {
				t.Fatal(err)
			}
		}
	}
	printed, err := exec.CommandContext(t.Context(), "python3", args...).CombinedOutput()
	lines := slices.Collect(strings.Lines(string(printed)))
	if err != nil || len(lines) != len(cases) {
		t.Fatalf("the reference scorer failed: %v\n%s", err, printed)
	}
	for i, c := range cases {
		var reference struct {
			Costs map[string]int64
			Fault string
		}
		if err := json.Unmarshal([]byte(lines[i]), &reference); err != nil || reference.Fault != "" {
			t.Fatalf("case %d, plan %v: %s\n%s", i, c.Plan, lines[i], c.Request)
		}
		for _, ours := range c.Instance.Analyze(c.Plan, false).Constraints {
			if want := ours.Level.Score(-reference.Costs[ours.Key]); ours.Score != want {
				t.Fatalf("case %d, plan %v: %s is %s, and %s by the reference\n%s", i, c.Plan, ours.Key, ours.Score, want, c.Request)
			}
		}
	}
}
