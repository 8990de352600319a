package cli

import (
	"encoding/json"
	"fmt"
	"runtime"
	"strings"

	"github.com/spf13/cobra"

	"satisfactory/internal/format"
	"satisfactory/internal/tui/show"
	"satisfactory/model"
	"satisfactory/protocol"
)

func (s *sat) modelsCommand() *cobra.Command {
	var schema bool
	cmd := &cobra.Command{
		Use:     "models [MODEL]",
		Short:   "List the models, or describe one",
		Long:    "Lists the kinds of problem that this sat solves. With MODEL, it gives that\nmodel's constraints, with the keys that --weight takes.",
		Example: "  sat models\n  sat models vehicle-routing\n  sat models employee-scheduling --schema",
		RunE: func(_ *cobra.Command, args []string) error {
			if len(args) == 0 {
				return s.listModels(schema)
			}
			m, err := s.catalog.Find(args[0])
			if err != nil {
				return invalidf("%v", err)
			}
			if schema {
				return printJSON(s.out, format.Describe(m).InputSchema)
			}
			return present(s, format.Describe(m), func(width int) string { return describeModel(m, width) })
		},
	}
	cmd.Flags().BoolVar(&schema, "schema", false, "print the JSON Schema of the model's input; without MODEL, each under its model's name")
	return cmd
}

func (s *sat) listModels(schema bool) error {
	if schema {
		schemas := map[string]json.RawMessage{}
		for _, m := range s.catalog {
			schemas[m.Name] = format.Describe(m).InputSchema
		}
		return printJSON(s.out, schemas)
	}
	infos := []protocol.ModelInfo{}
	for _, m := range s.catalog {
		infos = append(infos, m.ModelInfo)
	}
	return present(s, infos, func(width int) string {
		var blocks []string
		for _, m := range s.catalog {
			blocks = append(blocks, introduce(m, width))
		}
		return show.Paragraphs(blocks...)
	})
}

func introduce(m *model.Model, width int) string {
	text := show.Strong.Render(m.Name) + " " + m.Version + "\n" + show.Hang("  ", m.Description, width)
	if len(m.Demos) > 0 {
		text += "\n" + show.Hang("  Demos: ", strings.Join(demoIDs(model.Catalog{m}), ", "), width)
	}
	return text
}

func describeModel(m *model.Model, width int) string {
	var lines []string
	for _, c := range m.Constraints {
		weight := fmt.Sprintf("%s, weight %d", c.Level, c.DefaultWeight)
		if c.ReplanWeight != 0 {
			weight += fmt.Sprintf(", in a replan %d", c.ReplanWeight)
		}
		lines = append(lines, show.Accent.Render(c.Key)+"  "+show.Dim.Render(weight), show.Hang("  ", c.Description, width))
	}
	return show.Paragraphs(introduce(m, width), show.Strong.Render("Constraints, and what one unit of cost is")+"\n"+strings.Join(lines, "\n"))
}

func (s *sat) versionCommand() *cobra.Command {
	return &cobra.Command{
		Use:     "version",
		Short:   "Print the version",
		Example: "  sat version",
		RunE: func(*cobra.Command, []string) error {
			about := map[string]string{"version": s.version, "go": runtime.Version(), "platform": runtime.GOOS + "/" + runtime.GOARCH}
			return present(s, about, func(int) string { return fmt.Sprintf("sat %s (%s, %s)", s.version, about["go"], about["platform"]) })
		},
	}
}
