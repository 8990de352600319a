package cli

import (
	"context"
	"strings"
	"testing"
	"time"

	"satisfactory/model"
	"satisfactory/protocol"
)

// odd is an input whose compiling does what a test says.
type odd struct {
	Size    int64 `json:"size" required:"true"`
	compile func()
}

func (o *odd) Compile(model.Weights, *model.Issues) model.Problem { o.compile(); return nil }
func (o *odd) Patience() time.Duration                            { return time.Second }

func runOn(ctx context.Context, command string, compile func()) (code int, said string) {
	var out strings.Builder
	catalog := model.Catalog{{ModelInfo: protocol.ModelInfo{Name: "odd"}, NewInput: func() model.Input { return &odd{compile: compile} }}}
	code = Program{Catalog: catalog, Stdin: strings.NewReader(`{"size": 1}`), Stdout: &out, Stderr: &out}.Run(ctx, []string{command, "-"})
	return code, out.String()
}

func TestCtrlCDoesNotWaitForCompiling(t *testing.T) {
	for _, command := range []string{"validate", "solve", "submit", "explain"} {
		ctx, interrupt := context.WithCancel(t.Context())
		if code, said := runOn(ctx, command, func() { interrupt(); <-t.Context().Done() }); code != exitInterrupted {
			t.Errorf("sat %s ends with %d: %s", command, code, said)
		}
	}
}

func TestAModelThatPanicsIsShownWhere(t *testing.T) {
	if code, said := runOn(t.Context(), "validate", func() { panic("oops") }); code != exitFailed || !strings.Contains(said, "oops") || !strings.Contains(said, "input_test.go") {
		t.Errorf("it ends with %d: %s", code, said)
	}
}
