// Package roster measures the employee-scheduling model through sat solve: on Curtois and Qu's instances, and against
// its own longer runs. The comparison with Timefold is the suite timefold.
package roster

import (
	"fmt"
	"os"
	"time"

	"satisfactory/bench/harness"
	"satisfactory/internal/format"
	"satisfactory/internal/models/roster"
	"satisfactory/model"
	"satisfactory/protocol"
)

// Suite has a row for each target.
func Suite() harness.Suite {
	return harness.Suite{Name: "roster", Rows: []harness.Row{
		gapRow("optima", "Curtois and Qu 1 to 3: the optimum within 1 s", twelve[:3], time.Second, target{each: 0, mean: unjudged}),
		gapRow("legal-1s", "their twelve up to 19: all legal within 1 s", twelve, time.Second, target{unjudged, unjudged}),
		gapRow("gaps-10s", "the twelve at 10 s: a mean gap of at most 6%", twelve, 10*time.Second, target{each: unjudged, mean: 6}),
		gapRow("gaps-60s", "the twelve at 60 s: a mean gap of at most 3%", twelve, time.Minute, target{each: unjudged, mean: 3}),
		gapRow("long-10s", "their 20, 21 and 24: legal within 10 s", long, 10*time.Second, target{unjudged, unjudged}),
		gapRow("long-60s", "20 and 21 at 60 s: gaps of at most 15%", long[:2], time.Minute, target{each: 15, mean: unjudged}),
		{Name: "threads", About: "two threads against one that is given 1.6 times as long", Run: threads},
		{Name: "huge", About: "10,000 people over 4 weeks: a full roster within 5 s, in under 1 GiB", Run: huge},
		{Name: "replan", About: "WARD with a nurse ill for three days, at 0.5 s against 60 s", Run: replan},
		{Name: "patience", About: "the demos with no limit given, against 60 s", Run: patience},
	}}
}

func write(b *harness.Bench, name string, input model.Input, overrides map[string]int64) (string, error) {
	document, err := format.NewDocument(roster.Model(), input, protocol.Config{Model: protocol.ModelConfig{Overrides: overrides}})
	if err != nil {
		return "", err
	}
	text, err := document.Request()
	if err != nil {
		return "", err
	}
	return b.Write(name+".json", text)
}

// read reads a request or a plan.
func read(file string) (*roster.Input, error) {
	text, err := os.ReadFile(file)
	if err != nil {
		return nil, err
	}
	m := roster.Model()
	document, err := format.ReadFile(model.Catalog{m}, m.Name, text)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", file, err)
	}
	return document.Input.(*roster.Input), nil
}

func demo(id string) *roster.Input {
	for _, demo := range roster.Model().Demos {
		if demo.ID == id {
			return demo.Input().(*roster.Input)
		}
	}
	panic("no demo is named " + id)
}

func legal(score protocol.Score) bool { return score.Hard == 0 && score.Medium == 0 }

func percent(value float64) string { return fmt.Sprintf("%.2f%%", value) }

func seconds(d time.Duration) string { return fmt.Sprintf("%.1f s", d.Seconds()) }
