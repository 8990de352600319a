package cli

import (
	"encoding/json"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"satisfactory/internal/format"
	"satisfactory/internal/format/sheet"
	"satisfactory/internal/tui/show"
	"satisfactory/model"
	"satisfactory/protocol"
)

func (s *sat) demoCommand() *cobra.Command {
	var from source
	var to destination
	cmd := &cobra.Command{
		Use:     "demo [DEMO]",
		Short:   "Print an example problem",
		Long:    "Prints an example problem as a request, the same every time. Without DEMO, it\nlists the examples.",
		Example: "  sat demo\n  sat demo PARIS > paris.json\n  sat demo WARD -o ward.xlsx",
		RunE: func(_ *cobra.Command, args []string) error {
			catalog := s.catalog
			if from.model != "" {
				m, err := catalog.Find(from.model)
				if err != nil {
					return invalidf("%v", err)
				}
				catalog = model.Catalog{m}
			}
			if len(args) == 0 {
				return s.listDemos(catalog)
			}
			return s.demo(catalog, args[0], to)
		},
	}
	cmd.Flags().StringVar(&from.model, "model", "", "look only among the examples of this `MODEL`")
	completeFlag(cmd, "model", s.catalog.Names)
	cmd.Flags().StringVarP(&to.path, "output", "o", "", "write to `PATH`: .json, .xlsx, or a folder/ of CSV files")
	return cmd
}

func (s *sat) listDemos(catalog model.Catalog) error {
	infos, rows := []protocol.DemoInfo{}, [][]string{}
	for _, m := range catalog {
		for _, demo := range m.Demos {
			infos, rows = append(infos, demo.DemoInfo), append(rows, []string{demo.ID, m.Name, demo.Description})
		}
	}
	return present(s, infos, func(width int) string {
		return show.Columns(show.Headings("Demo", "Model", "Description"), rows, width)
	})
}

func demoIDs(catalog model.Catalog) (ids []string) {
	for _, m := range catalog {
		for _, demo := range m.Demos {
			ids = append(ids, demo.ID)
		}
	}
	return ids
}

func (s *sat) demo(catalog model.Catalog, id string, to destination) error {
	if err := to.check(); err != nil {
		return err
	}
	for _, m := range catalog {
		if i := slices.IndexFunc(m.Demos, func(d model.Demo) bool { return strings.EqualFold(d.ID, id) }); i >= 0 {
			document, err := format.NewDocument(m, m.Demos[i].Input(), protocol.Config{})
			if err != nil {
				return err
			}
			return s.writeDocument(to, document)
		}
	}
	ids := demoIDs(catalog)
	return invalidf("there is no demo %q.%s\nThere are: %s", id, suggest(id, ids), strings.Join(ids, ", "))
}

// writeDocument is the one place where a problem becomes the file that -o names.
func (s *sat) writeDocument(to destination, document *format.Document) error {
	if kind, found := to.export(); to.isFolder() || kind.Name == "xlsx" {
		return s.writeSheets(to, sheet.Sheets(document.Model, document.Input, document.Config))
	} else if found {
		return invalidf("-o %s: .%s is for a plan. Write a problem as .json, as .xlsx, or as a folder of CSV files by ending the path with a slash", to.path, kind.Name)
	}
	request, err := document.Request()
	if err != nil {
		return err
	}
	data, err := indentedJSON(json.RawMessage(request))
	if err != nil {
		return err
	}
	if to.path == "" {
		to.path = "-"
	}
	return s.write(to, data)
}
