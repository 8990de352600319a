package mcp

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"
	"time"

	"satisfactory/internal/format"
	"satisfactory/internal/tui/show"
	"satisfactory/model"
	"satisfactory/protocol"
)

// Source says where a problem is.
type Source struct {
	Path      string `json:"path,omitempty" jsonschema:"A JSON file, an .xlsx workbook or a folder of CSV files on this machine. Prefer it to input for anything large."`
	Input     object `json:"input,omitzero" jsonschema:"The problem itself: the model's input, or {modelInput, config}."`
	Demo      string `json:"demo,omitempty" jsonschema:"The id of one of the demos that describe_model lists."`
	Model     string `json:"model,omitempty" jsonschema:"The model's name, if the problem's fields do not tell."`
	DateOrder string `json:"dateOrder,omitempty" jsonschema:"dmy or mdy: how to read 01/02/2027 in a spreadsheet."`
}

func (h Host) read(ctx context.Context, from Source) (*format.Document, error) {
	switch path, input, demo := from.Path != "", from.Input.RawMessage != nil, from.Demo != ""; {
	case path && !input && !demo:
		// Standard input, under any of its names, carries the protocol.
		if info, err := os.Stat(from.Path); from.Path == "-" || err == nil && !info.Mode().IsRegular() && !info.IsDir() {
			return nil, fmt.Errorf("%s is not a file or a folder", from.Path)
		}
		return h.ReadFile(ctx, from.Path, from.Model, from.DateOrder)
	case input && !path && !demo:
		return format.ReadFile(h.Catalog, from.Model, from.Input.RawMessage)
	case demo && !path && !input:
		for _, m := range h.Catalog {
			if from.Model == "" && slices.ContainsFunc(m.Demos, func(d model.Demo) bool { return strings.EqualFold(d.ID, from.Demo) }) {
				from.Model = m.Name
			}
		}
		if from.Model == "" {
			return nil, fmt.Errorf("there is no demo %.80q. describe_model lists each model's", from.Demo)
		}
		c, err := h.Connect()
		if err != nil {
			return nil, err
		}
		request, err := c.Model(from.Model).Demo(ctx, from.Demo)
		if err != nil {
			return nil, err
		}
		return format.ReadFile(h.Catalog, from.Model, request)
	}
	return nil, errors.New("give exactly one of path, input and demo")
}

type validating struct {
	Source
	Paging
}

func (h Host) validate(ctx context.Context, in validating) (string, error) {
	var issues []protocol.Issue
	document, err := h.read(ctx, in.Source)
	if refused, ok := errors.AsType[*protocol.Error](err); ok && len(refused.Details) > 0 {
		issues = refused.Details
	} else if err != nil {
		return "", err
	} else {
		_, issues = document.Compile()
	}
	if refused, ok := errors.AsType[*protocol.Error](format.Refusal(issues)); ok {
		return in.of("Invalid: "+refused.Message+".\n", issueLines(issues))
	}
	return in.of("Valid for "+document.Model.Name+".\n", issueLines(issues))
}

func issueLines(issues []protocol.Issue) string {
	var lines strings.Builder
	for _, issue := range issues {
		lines.WriteString(string(issue.Severity) + " " + show.Clean(issue.String()))
		if issue.Line > 1 { // an inline input is all on the first
			fmt.Fprintf(&lines, " (line %d)", issue.Line)
		}
		lines.WriteByte('\n')
	}
	return lines.String()
}

// Settings say how to solve. They win over the problem's own config.
type Settings struct {
	Name    string           `json:"name,omitempty" jsonschema:"A name to find the dataset by."`
	Tags    []string         `json:"tags,omitempty"`
	Seconds float64          `json:"seconds,omitempty" jsonschema:"How long to solve. By default that follows from the problem's size, or from the parent."`
	Threads int              `json:"threads,omitempty"`
	Seed    *int64           `json:"seed,omitempty"`
	Weights map[string]int64 `json:"weights,omitempty" jsonschema:"A constraint's key to its weight. 0 turns it off."`
	Profile string           `json:"profile,omitempty" jsonschema:"A stored profile to take further settings from."`
}

func (s Settings) config() (protocol.Config, error) {
	const year = 365 * 24 * 60 * 60
	if s.Seconds < 0 || s.Seconds > year || s.Threads < 0 {
		return protocol.Config{}, errors.New("seconds and threads must be above 0, and seconds at most a year's")
	}
	config := protocol.Config{Run: protocol.RunConfig{MaxThreadCount: s.Threads, Seed: s.Seed}}
	config.Run.Termination.SpentLimit = protocol.Duration(s.Seconds * float64(time.Second))
	config.Model.Overrides = map[string]int64{}
	for key, weight := range s.Weights {
		config.Model.Overrides[protocol.Constraint{Key: strings.TrimSuffix(key, "Weight")}.Override()] = weight
	}
	return config, nil
}

func (s Settings) submission() protocol.Submission {
	return protocol.Submission{Name: s.Name, Tags: s.Tags, ConfigurationID: s.Profile}
}

type submitting struct {
	Source
	Settings
}

func (h Host) submit(ctx context.Context, in submitting) (string, error) {
	config, err := in.config()
	if err != nil {
		return "", err
	}
	document, err := h.read(ctx, in.Source)
	if err != nil {
		return "", err
	}
	if err := format.Refusal(format.CheckConfig(document.Model, config)); err != nil {
		return "", err
	}
	document.Config = config.Over(document.Config)
	_, issues := document.Compile()
	request, err := document.Request()
	if err := cmp.Or(format.Refusal(issues), err); err != nil {
		return "", err
	}
	c, err := h.Connect()
	if err != nil {
		return "", err
	}
	queued, err := c.Model(document.Model.Name).Submit(ctx, request, in.submission())
	return show.Paragraphs("Queued "+queued.ID+". Call wait for its plan.", issueLines(issues)), err
}

// Shorthands stand for common patches.
type Shorthands struct {
	Unavailable []string `json:"unavailable,omitempty" jsonschema:"Who is away, each as NAME=2027-02-03 or NAME=FIRST..LAST."`
	Remove      []string `json:"remove,omitempty" jsonschema:"The ids of people, shifts, vehicles or visits to remove."`
	Freeze      string   `json:"freeze,omitempty" jsonschema:"Keep all that starts before this time: 2027-02-03T12:00, now or none. By default a plan that is under way is frozen at the present."`
}

type replanning struct {
	Ref
	Patch []protocol.PatchOperation `json:"patch,omitempty" jsonschema:"Operations as in JSON Patch: add, remove or replace. A step of a path may be [key=value], as in /shifts/[id=mon-early]."`
	Shorthands
	Settings
}

func (h Host) replan(ctx context.Context, in replanning) (string, error) {
	config, err := in.config()
	if err != nil {
		return "", err
	}
	c, parent, err := h.find(ctx, in.Ref)
	if err != nil {
		return "", err
	}
	change, note, err := h.Prepare(ctx, c, parent, protocol.Change{Patch: in.Patch, Config: config}, in.Shorthands)
	if err != nil {
		return "", err
	}
	child, err := c.Dataset(parent).FromPatch(ctx, change, in.submission())
	return show.Paragraphs("Queued "+child.ID+", a child of "+parent.ID+". Call wait for its plan, and diff for what moved.", note), err
}
