package mcp_test

import (
	"encoding/json"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"time"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"satisfactory/internal/app"
	"satisfactory/internal/app/apptest"
	"satisfactory/internal/cli"
	"satisfactory/internal/mcp"
	"satisfactory/internal/models"
	"satisfactory/internal/models/toy"
	"satisfactory/internal/runner"
)

// agent is the SDK's client, joined by pipes to sat mcp, on a database that has a worker.
type agent struct {
	*testing.T
	session *sdk.ClientSession
}

func newAgent(t *testing.T) agent {
	t.Parallel()
	catalog := append(models.Builtin(), toy.Model)
	a := apptest.Open(t, app.Options{Catalog: catalog})
	apptest.Worker(t, a, runner.Options{Slots: 2})
	stdin, toSat := io.Pipe()
	fromSat, stdout := io.Pipe()
	exit := make(chan int)
	go func() {
		code := cli.Program{Catalog: catalog, Stdin: stdin, Stdout: stdout, Stderr: t.Output()}.Run(t.Context(), []string{"mcp", "--database-url", a.DatabaseURL})
		stdout.Close()
		exit <- code
	}()
	session, err := sdk.NewClient(&sdk.Implementation{Name: "test"}, nil).Connect(t.Context(), &sdk.IOTransport{Reader: fromSat, Writer: toSat}, nil)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		session.Close()
		if code := <-exit; code != 0 {
			t.Errorf("sat mcp ended with code %d", code)
		}
	})
	return agent{t, session}
}

// ask calls a tool, and checks the answer's size and that it holds each of wanted. It must be an error if wanted starts with refused.
func (a agent) ask(tool, arguments string, wanted ...string) string {
	a.Helper()
	result, err := a.session.CallTool(a.Context(), &sdk.CallToolParams{Name: tool, Arguments: json.RawMessage(arguments)})
	if err != nil {
		a.Fatal(err)
	}
	text := result.Content[0].(*sdk.TextContent).Text
	a.Logf("%s %.200s\n%.1500s", tool, arguments, text)
	if len(text) > mcp.MaxAnswer || strings.Contains(text, "\x1b") {
		a.Fatalf("the answer has an escape, or is too long at %d bytes", len(text))
	}
	if refusal := len(wanted) > 0 && wanted[0] == refused; refusal != result.IsError {
		a.Fatalf("IsError is %t", result.IsError)
	}
	for _, part := range wanted {
		if part != refused && !strings.Contains(text, part) {
			a.Fatalf("the answer lacks %q", part)
		}
	}
	return text
}

const refused = "(refused)"

func TestAnAgentPlansAndMendsARoster(t *testing.T) {
	a := newAgent(t)
	a.ask("describe_model", `{}`, "employee-scheduling", "vehicle-routing")
	a.ask("describe_model", `{"model": "employee-scheduling"}`, "disruption (soft", "Input schema", "unavailableDates")

	// Two people and two shifts at one time, of which only Ada can work the second, and a shift that nobody can.
	today := time.Now().Format(time.DateOnly)
	shift := func(id, skill string) string {
		return fmt.Sprintf(`{"id": %q, "start": "2099-02-03T08:00", "end": "2099-02-03T16:00", "requiredSkill": %q}`, id, skill)
	}
	ward := `{"employees": [{"name": "Ada", "skills": ["care", "lead"]}, {"name": "Bo", "skills": ["care"]}], "shifts": [` +
		shift("floor", "care") + "," + shift("desk", "lead") + "," + shift("theatre", "surgery") + `]}`
	path := filepath.Join(t.TempDir(), "ward.json")
	if err := os.WriteFile(path, []byte(ward), 0o600); err != nil {
		t.Fatal(err)
	}
	a.ask("validate", fmt.Sprintf(`{"path": %q}`, path), "Valid for employee-scheduling")
	a.ask("submit", fmt.Sprintf(`{"path": %q, "name": "ward", "seconds": 0.3}`, path), "Queued ds_")
	a.ask("wait", `{"dataset": "ward"}`, "SOLVING_COMPLETED", "No hard rule is broken; 1 shift is unassigned")
	a.ask("get_plan", `{"dataset": "ward", "search": "ada"}`, "1 of 3 rows", "desk")
	a.ask("explain", `{"dataset": "ward", "about": "theatre"}`, "skill")
	a.ask("explain", `{"dataset": "ward", "about": "theater"}`, refused, `Did you mean "theatre"?`)
	a.ask("explain", `{"dataset": "ward", "about": "Open shift"}`, "theatre")
	a.ask("explain", `{"dataset": "ward", "about": "openshift"}`, refused, `Did you mean "openShift"?`)
	options := a.ask("recommend", `{"dataset": "ward", "id": "theatre"}`, "Breaks a hard rule")

	a.ask("replan", `{"dataset": "ward", "unavailable": ["Bob=2099-02-03"]}`, refused, `Did you mean "Bo"?`)
	a.ask("replan", `{"dataset": "ward", "name": "sick", "unavailable": ["Bo=2099-02-03"]}`, "a child of")
	a.ask("wait", `{"dataset": "sick"}`, "2 shifts are unassigned")
	a.ask("diff", `{"dataset": "sick"}`, "1 shift moved", "floor")
	a.ask("replan", `{"dataset": "ward", "name": "forced", "patch": `+regexp.MustCompile(`patch: (.*)`).FindStringSubmatch(options)[1]+`}`, "a child of")
	a.ask("list_datasets", `{}`, "ward", "sick", "forced")

	a.ask("submit", `{"name": "now", "seconds": 0.1, "input": `+strings.ReplaceAll(ward, "2099-02-03", today)+`}`)
	a.ask("wait", `{"dataset": "now"}`)
	if time.Now().Add(time.Minute).Format(time.DateOnly) == today {
		a.ask("replan", `{"dataset": "now", "remove": ["theatre"]}`, "under way, so it is frozen")
	}
}

func TestWaitingRunsOutAndStopKeepsThePlan(t *testing.T) {
	a := newAgent(t)
	a.ask("submit", fmt.Sprintf(`{"name": "long", "model": "toy", "input": %s}`, toy.Endless(3).Request()))
	for strings.Contains(a.ask("wait", `{"dataset": "long", "seconds": 0.05}`, "It has not ended"), "It has no plan") {
		continue
	}
	a.ask("stop", `{"dataset": "long"}`, "SOLVING_COMPLETED", "Score 0hard")
	a.ask("get_summary", `{"dataset": "long"}`, "SOLVING_COMPLETED", "Jobs placed")
}

func TestThePagesOfALargePlanHoldEachRowOnce(t *testing.T) {
	const jobs = 3000
	a, input := newAgent(t), toy.New(jobs)
	for i := range input.Jobs {
		input.Jobs[i].Bin = 1
	}
	input.Jobs[0].ID = "j1\x1b[2J" + strings.Repeat("é", 20_000)
	a.ask("submit", fmt.Sprintf(`{"name": "big", "model": "toy", "seconds": 0.2, "input": %s}`, input.Request()))
	a.ask("wait", `{"dataset": "big"}`)
	seen := map[string]int{}
	for page, more := 1, true; more; page++ {
		text := a.ask("get_plan", fmt.Sprintf(`{"dataset": "big", "page": %d}`, page), ",position,jobs\n", fmt.Sprintf("Page %d of", page))
		for _, id := range regexp.MustCompile(`,j\d+`).FindAllString(text, -1) {
			seen[id]++
		}
		more = strings.Contains(text, "call again")
	}
	for i := range jobs {
		if id := fmt.Sprint(",j", i+1); seen[id] != 1 {
			t.Fatalf("%s was seen %d times", id, seen[id])
		}
	}
	a.ask("get_plan", `{"dataset": "big", "page": 99}`, refused, "there is no page 99")

	for i := range input.Jobs {
		input.Jobs[i].Bin = 7
	}
	faulty := fmt.Sprintf(`{"model": "toy", "input": %s}`, input.Request())
	a.ask("validate", faulty, "Invalid", "jobs[1].bin", "Page 1 of")
	a.ask("submit", faulty, refused, "Cut short")
}

func TestMistakesAreExplained(t *testing.T) {
	a := newAgent(t)
	for _, c := range [][3]string{
		{"validate", `{}`, "exactly one of"},
		{"validate", `{"path": "-"}`, "not a file"},
		{"validate", `{"path": "absent.json"}`, "cannot read absent.json"},
		{"validate", `{"paht": "a.json"}`, "paht"},
		{"submit", `{"demo": "TOY", "weights": {"imbalanse": 1}}`, `Did you mean "imbalanceWeight"?`},
		{"submit", `{"model": "toy", "demo": "TOY", "seconds": -1}`, "above 0"},
		{"submit", `{"model": "toy", "input": {"bins": 1, "bins": 2, "jobs": []}}`, "twice"},
		{"describe_model", `{"model": "chess"}`, "vehicle-routing"},
		{"get_summary", `{"dataset": "absent"}`, "list_datasets shows them"},
		{"get_summary", `{"dataset": "sat list"}`, `"sat list". list_datasets shows them`},
		{"submit", `{"demo": "CHESS"}`, "describe_model lists"},
	} {
		a.ask(c[0], c[1], refused, c[2])
	}
	a.ask("list_datasets", `{}`, "no such datasets")
}

func TestTheManualListsEveryTool(t *testing.T) {
	manual, err := os.ReadFile("../../docs/agents.md")
	if err != nil {
		t.Fatal(err)
	}
	for tool, err := range newAgent(t).session.Tools(t.Context(), nil) {
		if err != nil {
			t.Fatal(err)
		}
		if !strings.Contains(string(manual), "| `"+tool.Name+"` |") {
			t.Errorf("docs/agents.md lacks %s", tool.Name)
		}
	}
}
