package cli

import (
	"strings"
	"testing"

	"satisfactory/internal/models/toy"
)

func TestAModelWithNoViewerOrAdviserIsExplainedTruly(t *testing.T) {
	const plan = `{"bins": 2, "jobs": [{"id": "in", "size": 1, "bin": 1}, {"id": "out", "size": 1}]}`
	instance, _ := toy.Model.Compile(toy.New(1), nil)
	bins, _ := instance.Problem.Names()
	for _, c := range []struct {
		args []string
		want string
	}{
		{[]string{"explain", "-"}, "1 job is unassigned"},
		{[]string{"explain", "-", "in"}, "Now with " + bins[0]},
		{[]string{"explain", "-", "out"}, "Nobody has it"},
		{[]string{"explain", "-", bins[0]}, "ID\nin\n"},
	} {
		var said strings.Builder
		code := Program{Catalog: toy.Catalog, Stdin: strings.NewReader(plan), Stdout: &said, Stderr: &said}.Run(t.Context(), c.args)
		if code != 0 || !strings.Contains(said.String(), c.want) || strings.Contains(said.String(), "recommend") {
			t.Errorf("sat %v gave %d, and not %q in:\n%s", c.args, code, c.want, &said)
		}
	}
}
