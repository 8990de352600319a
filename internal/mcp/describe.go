package mcp

import (
	"context"
	"fmt"
	"strings"

	"github.com/tidwall/pretty"

	"satisfactory/internal/tui/show"
	"satisfactory/protocol"
)

type describing struct {
	Model string `json:"model,omitempty" jsonschema:"The model's name."`
	Paging
}

func (h Host) describe(ctx context.Context, in describing) (string, error) {
	c, err := h.Connect()
	if err != nil {
		return "", err
	}
	var text strings.Builder
	if in.Model == "" {
		models, err := c.Models(ctx)
		for _, m := range models {
			fmt.Fprintf(&text, "%s: %s\n", m.Name, m.Description)
		}
		return text.String(), err
	}
	d, err := c.Model(in.Model).Describe(ctx)
	if err != nil {
		return "", err
	}
	demos, err := c.Model(in.Model).Demos(ctx)
	if err != nil {
		return "", err
	}
	fmt.Fprintf(&text, "%s: %s\n\nConstraints, as key (level, default weight)\n", d.Name, d.Description)
	for _, c := range d.Constraints {
		fmt.Fprintf(&text, "%s (%s, %d): %s. %s\n", c.Key, c.Level, c.DefaultWeight, c.Name, c.Description)
	}
	text.WriteString("\nKPIs\n")
	for _, kpi := range d.KPIs {
		fmt.Fprintf(&text, "%s: %s\n", kpi.Key, kpi.Name)
	}
	text.WriteString("\nDemos\n")
	for _, demo := range demos {
		fmt.Fprintf(&text, "%s: %s\n", demo.ID, demo.Description)
	}
	fmt.Fprintf(&text, "\nPatch paths\n%s\n\nInput schema\n", strings.Join(d.PatchPaths, "\n"))
	text.Write(pretty.PrettyOptions(d.InputSchema, &pretty.Options{Width: 200}))
	return in.of("", text.String())
}

type listing struct {
	Tag string `json:"tag,omitempty" jsonschema:"Only datasets with this tag."`
	Paging
}

func (h Host) list(ctx context.Context, in listing) (string, error) {
	const size = 25 // so that a page of the longest names fits
	c, err := h.Connect()
	if err != nil {
		return "", err
	}
	filter := protocol.Filter{Page: max(0, in.Page-1), Size: size}
	if in.Tag != "" {
		filter.Tags = []string{in.Tag}
	}
	page, err := c.List(ctx, filter)
	if len(page.Content) == 0 {
		return "There are no such datasets.", err
	}
	text := show.Datasets(page.Content, 0)
	if page.HasMore {
		text += fmt.Sprintf("\nFor more, call again with page %d.", page.Page+2)
	}
	return text, nil
}
