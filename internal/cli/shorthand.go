package cli

import (
	"bytes"
	"encoding/json"
	"errors"
	"slices"
	"strconv"
	"strings"
	"time"

	"satisfactory/internal/format"
	"satisfactory/internal/freeze"
	"satisfactory/internal/tui/show"
	"satisfactory/model"
	"satisfactory/protocol"
)

// unavailableField is what --unavailable writes. It serves any model whose input has it.
const unavailableField = "unavailableDates"

// shorthands are the flags that stand for patch operations.
type shorthands struct {
	unavailable, remove, add []string
	freeze                   string
}

// expand adds the shorthands to a patch. If it freezes the plan, it gives the sentence that says so.
func (h shorthands) expand(m *model.Model, plan show.Plan, patch []protocol.PatchOperation, now time.Time) ([]protocol.PatchOperation, string, error) {
	if plan.Input == nil {
		return nil, "", errors.New("this sat cannot read the dataset's input. Use the version that the server runs")
	}
	patched, err := format.Patch(m, plan.Input, patch)
	if err != nil {
		return nil, "", err
	}
	lists, period := format.KeyedLists(m, patched), periodOf(plan, now)
	var away []model.Date
	for _, text := range h.unavailable {
		operations, dates, err := unavailable(lists, text)
		if err == nil && !slices.ContainsFunc(dates, period.holds) {
			err = errors.New("the plan runs from " + period.String() + ", so that would change nothing")
		}
		if err != nil {
			return nil, "", invalidf("--unavailable %s: %v", text, err)
		}
		patch, away = append(patch, operations...), append(away, dates...)
	}
	for _, id := range h.remove {
		path, err := pathOf(lists, id)
		if err != nil {
			return nil, "", invalidf("--remove %s: %v", id, err)
		}
		patch = append(patch, protocol.PatchOperation{Op: "remove", Path: path})
	}
	for _, text := range h.add {
		name, item, _ := strings.Cut(text, "=")
		if !slices.ContainsFunc(lists, func(l format.KeyedList) bool { return l.Name == name }) || !json.Valid([]byte(item)) {
			return nil, "", invalidf(`--add %s: expected LIST={…} in JSON, where LIST is one of: %s`, text, strings.Join(listNames(lists), ", "))
		}
		patch = append(patch, protocol.PatchOperation{Op: "add", Path: "/" + name + "/-", Value: bytes.TrimSpace([]byte(item))})
	}
	ownFreeze := slices.ContainsFunc(patch, func(o protocol.PatchOperation) bool { return o.Path == "/"+freeze.Field })
	switch freezes := format.InputShape(m).Field(freeze.Field) != nil; {
	case h.freeze == "" && (ownFreeze || !freezes):
		return patch, "", nil
	case h.freeze != "none" && !freezes:
		return nil, "", invalidf("--freeze %s: the model %s has no %s", h.freeze, m.Name, freeze.Field)
	}
	at, sentence, err := period.freeze(h.freeze, away, freeze.Of(m, plan.Input))
	if err != nil || at.IsZero() {
		return patch, "", err
	}
	return append(patch, protocol.PatchOperation{Op: "add", Path: "/" + freeze.Field, Value: quoted(at.String())}), sentence, nil
}

func quoted(date string) json.RawMessage { return json.RawMessage(strconv.Quote(date)) }

func listNames(lists []format.KeyedList) (names []string) {
	for _, list := range lists {
		names = append(names, list.Name)
	}
	return names
}

func unavailable(lists []format.KeyedList, text string) ([]protocol.PatchOperation, []model.Date, error) {
	i := slices.IndexFunc(lists, func(l format.KeyedList) bool { return l.Shape.Elem.Field(unavailableField) != nil })
	if i < 0 {
		return nil, nil, errors.New("nothing in this model has " + unavailableField + ". Use --remove or --patch")
	}
	name, dates, err := splitDates(text)
	if err != nil {
		return nil, nil, err
	}
	if !slices.Contains(lists[i].Keys, name) {
		return nil, nil, errors.New("nobody is named " + strconv.Quote(name) + "." + suggest(name, lists[i].Keys))
	}
	var operations []protocol.PatchOperation
	for _, date := range dates {
		operations = append(operations, protocol.PatchOperation{Op: "add", Path: lists[i].Path(name) + "/" + unavailableField + "/-", Value: quoted(date.String())})
	}
	return operations, dates, nil
}

// splitDates reads NAME=DATE or NAME=FIRST..LAST. A date may be "today" or "tomorrow".
func splitDates(text string) (name string, dates []model.Date, err error) {
	const longest = 2 * 366
	at := strings.LastIndex(text, "=")
	first, last, isRange := strings.Cut(text[at+1:], "..")
	if !isRange {
		last = first
	}
	from, to := parseDate(first), parseDate(last)
	if at < 0 || from.IsZero() || to.IsZero() || to.Day() < from.Day() || to.Day()-from.Day() > longest {
		return "", nil, errors.New("expected NAME=DATE or NAME=FIRST..LAST, with dates such as 2027-02-03, today or tomorrow")
	}
	for day := from.Day(); day <= to.Day(); day++ {
		dates = append(dates, model.DateOf(day))
	}
	return strings.TrimSpace(text[:at]), dates, nil
}

// parseDate gives the zero Date for what is none.
func parseDate(text string) (date model.Date) {
	if days := slices.Index([]string{"today", "tomorrow"}, strings.ToLower(strings.TrimSpace(text))); days >= 0 {
		text = time.Now().AddDate(0, 0, days).Format(time.DateOnly)
	}
	_ = date.UnmarshalText([]byte(strings.TrimSpace(text)))
	return date
}

// pathOf finds the one item with that key. LIST/KEY settles which, where two lists have it.
func pathOf(lists []format.KeyedList, id string) (string, error) {
	var paths, spelled, known []string
	for _, list := range lists {
		key, qualified := strings.CutPrefix(id, list.Name+"/")
		if known = append(known, list.Keys...); qualified && slices.Contains(list.Keys, key) {
			return list.Path(key), nil
		} else if slices.Contains(list.Keys, id) {
			paths, spelled = append(paths, list.Path(id)), append(spelled, "--remove "+show.Quote(list.Name+"/"+id))
		}
	}
	switch len(paths) {
	case 0:
		return "", errors.New("nothing among the " + strings.Join(listNames(lists), ", ") + " has that id." + suggest(id, known))
	case 1:
		return paths[0], nil
	}
	return "", errors.New("several things have that id. Say which: " + strings.Join(spelled, " or "))
}
