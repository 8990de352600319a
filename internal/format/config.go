package format

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"unicode/utf8"

	"satisfactory/model"
	"satisfactory/protocol"
)

// CheckConfig lists the faults of settings, wherever they came from.
func CheckConfig(m *model.Model, config protocol.Config) []protocol.Issue {
	var issues model.Issues
	if config.Run.MaxThreadCount < 0 || config.Run.MaxThreadCount > protocol.MaxThreads {
		issues.Errorf(CodeLimitExceeded, "config.run.maxThreadCount", "expected 1 to %d threads, not %d", protocol.MaxThreads, config.Run.MaxThreadCount)
	}
	known := make([]string, len(m.Constraints))
	for i, constraint := range m.Constraints {
		known[i] = constraint.Override()
	}
	for _, key := range slices.Sorted(maps.Keys(config.Model.Overrides)) {
		at := "config.model.overrides." + excerpt([]byte(key))
		if weight := config.Model.Overrides[key]; weight < 0 {
			issues.Errorf(CodeWrongValue, at, "expected a weight from 0 up, not %d", weight)
		}
		if slices.Contains(known, key) {
			continue
		}
		hint := issues.Suggest(strings.TrimSuffix(key, "Weight")+"Weight", slices.Values(known))
		if hint == "" {
			hint = " The weights are " + listed(known, "and")
		}
		issues.Errorf(CodeUnknownField, at, "%s has no such weight.%s", m.Name, hint)
	}
	return append(CheckLabels("config.run.", config.Run.Name, config.Run.Tags), issues.List()...)
}

// CheckLabels lists the faults of a dataset's name and tags. Their paths start with prefix.
func CheckLabels(prefix, name string, tags []string) []protocol.Issue {
	var issues model.Issues
	check := func(at, label string) {
		if length := utf8.RuneCountInString(label); length > protocol.MaxNameLength {
			issues.Errorf(CodeLimitExceeded, at, "the limit is %d characters, and there are %d", protocol.MaxNameLength, length)
		}
		if strings.ContainsRune(label, 0) || !utf8.ValidString(label) {
			issues.Errorf(CodeWrongValue, at, "expected UTF-8 text with no NUL character")
		}
	}
	check(prefix+"name", name)
	if len(tags) > protocol.MaxTags {
		issues.Errorf(CodeLimitExceeded, prefix+"tags", "the limit is %d tags, and there are %d", protocol.MaxTags, len(tags))
		return issues.List()
	}
	for i, tag := range tags {
		check(fmt.Sprintf("%stags[%d]", prefix, i), tag)
	}
	return issues.List()
}
