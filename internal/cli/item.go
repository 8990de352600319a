package cli

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/charmbracelet/x/ansi"

	"satisfactory/internal/format"
	"satisfactory/internal/tui/show"
	"satisfactory/model"
	"satisfactory/protocol"
)

// findItem gives the id of the item that a person would call name: by its id, its title, or who has it on which day.
func findItem(plan show.Plan, name string) (string, error) {
	rows, items := plan.Instance.Problem.Names()
	if slices.Contains(items, name) {
		return name, nil
	}
	holder, day := name, ""
	if who, dates, err := splitDates(name); err == nil && slices.Contains(rows, who) {
		holder, day = who, dates[0].String()
	}
	var found, held []model.Entry
	known := slices.Concat(items, rows)
	for _, track := range plan.Holdings() {
		for _, entry := range track.Entries {
			known = append(known, entry.Title)
			if track.Name == holder {
				held = append(held, entry)
			}
			meant := strings.EqualFold(entry.Title, name) || track.Name == holder && entry.Start.Format(time.DateOnly) == day
			if meant && !slices.ContainsFunc(found, func(e model.Entry) bool { return e.ID == entry.ID }) {
				found = append(found, entry)
			}
		}
	}
	switch {
	case len(found) == 1:
		return found[0].ID, nil
	case len(found) > 1:
		return "", invalidf("%q means several %s. Give one's id:\n%s", name, plan.Items(), choices(found))
	case day != "":
		return "", invalidf("%s has nothing that starts on %s.\n%s", holder, day, choices(held))
	case slices.Contains(rows, holder):
		return "", invalidf("name one of the %s that %s has:\n%s", plan.Items(), holder, choices(held))
	}
	return "", protocol.Errorf(protocol.CodeNotFound, "nothing in the plan is called %q.%s", name, suggest(name, known))
}

func choices(entries []model.Entry) string {
	const most = 30
	list := ansi.Strip(show.Track(model.Track{Entries: entries[:min(most, len(entries))]}, 0))
	if len(entries) > most {
		list += fmt.Sprintf("\nand %d more", len(entries)-most)
	}
	return list
}

// isAbsence reports whether text is NAME=DATE for one of the plan's people.
func isAbsence(plan show.Plan, text string) bool {
	_, _, err := unavailable(format.KeyedLists(plan.Instance.Model, plan.Input), text)
	return err == nil
}

// cover recommends who could have the item id once its holder is away, as absence says. Each patch first takes the
// holder off the item and marks them as away, so that it applies to the plan as it is.
func cover(plan show.Plan, absence, id string, most int) ([]protocol.Recommendation, error) {
	m, lists := plan.Instance.Model, format.KeyedLists(plan.Instance.Model, plan.Input)
	away, _, err := unavailable(lists, absence)
	if err != nil {
		return nil, err
	}
	who, _, _ := splitDates(absence)
	rows, items := plan.Instance.Problem.Names()
	row, item, without := slices.Index(rows, who), slices.Index(items, id), plan.Decisions.Clone()
	list := slices.IndexFunc(lists, func(l format.KeyedList) bool { return slices.Equal(l.Keys, items) })
	if row < 0 || list < 0 {
		return nil, invalidf("NAME=DATE does not suit the model %s. Give an id", m.Name)
	}
	without[row] = slices.DeleteFunc(without[row], func(held int32) bool { return int(held) == item })
	vacated := plan.Instance.Problem.Output(without)
	written, err := itemJSON(vacated, lists[list].Name, item)
	if err != nil {
		return nil, err
	}
	input, err := format.Patch(m, vacated, away)
	if err != nil {
		return nil, err
	}
	var issues model.Issues
	instance := &model.Instance{Model: m, Weights: plan.Instance.Weights, Problem: input.Compile(plan.Instance.Weights, &issues)}
	if err := format.Refusal(issues.List()); err != nil {
		return nil, err
	}
	options, err := instance.Recommend(instance.Problem.Given(), id, most)
	first := append(away, protocol.PatchOperation{Op: "replace", Path: lists[list].Path(id), Value: written})
	for i := range options {
		options[i].Patch = slices.Concat(first, options[i].Patch)
	}
	return options, err
}

// itemJSON writes the nth item of one of an input's lists.
func itemJSON(input model.Input, list string, n int) (json.RawMessage, error) {
	var fields map[string]json.RawMessage
	var items []json.RawMessage
	whole, err := format.Marshal(input)
	if err == nil {
		err = json.Unmarshal(whole, &fields)
	}
	if err == nil {
		err = json.Unmarshal(fields[list], &items)
	}
	if err != nil {
		return nil, err
	}
	return items[n], nil
}
