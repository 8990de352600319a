package cli

import (
	"flag"
	"fmt"
	"io"
	"os"
	"strings"
	"testing"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"satisfactory/internal/models"
)

var update = flag.Bool("update", false, "write the reference in docs/cli.md")

// commands lists those that a user sees, each before its children.
func commands(parent *cobra.Command) (all []*cobra.Command) {
	for _, cmd := range parent.Commands() {
		if cmd.IsAvailableCommand() {
			all = append(append(all, cmd), commands(cmd)...)
		}
	}
	return all
}

func newRoot() *cobra.Command {
	return Program{Catalog: models.Builtin(), Stdout: io.Discard, Stderr: io.Discard}.start().root()
}

func reference() string {
	var text strings.Builder
	for _, cmd := range commands(newRoot()) {
		if cmd.Parent().Name() == "completion" {
			continue
		}
		about := cmd.Long
		if about == "" || cmd.Name() == "completion" {
			about = cmd.Short + "."
		}
		usage := cmd.Parent().CommandPath() + " " + cmd.Use
		fmt.Fprintf(&text, "\n### %s\n\n`%s`\n\n%s\n\n```\n%s\n```\n", cmd.CommandPath(), usage, about, strings.ReplaceAll("\n"+cmd.Example, "\n  ", "\n")[1:])
		if cmd.HasAvailableLocalFlags() {
			text.WriteString("\n| Flag | |\n|---|---|\n")
		}
		cmd.LocalFlags().VisitAll(func(f *pflag.Flag) {
			value, meaning := pflag.UnquoteUsage(f)
			name := strings.TrimSpace("--" + f.Name + " " + value)
			if f.Shorthand != "" {
				name = "-" + f.Shorthand + ", " + name
			}
			fmt.Fprintf(&text, "| `%s` | %s |\n", name, strings.ReplaceAll(meaning, "|", `\|`))
		})
	}
	return text.String()
}

func TestTheReferenceIsCurrent(t *testing.T) {
	const path, mark = "../../docs/cli.md", "<!-- The rest is written by: go test ./internal/cli -update -->\n"
	page, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	byHand, _, _ := strings.Cut(string(page), mark)
	current := byHand + mark + reference()
	if *update {
		if err := os.WriteFile(path, []byte(current), 0o644); err != nil {
			t.Fatal(err)
		}
	} else if string(page) != current {
		t.Error("docs/cli.md is out of date. Run: go test ./internal/cli -update")
	}
}

func TestEveryCommandHasAnExampleOfItself(t *testing.T) {
	for _, cmd := range commands(newRoot()) {
		if !strings.Contains(cmd.Example, cmd.CommandPath()) {
			t.Errorf("%s has no example", cmd.CommandPath())
		}
	}
}
