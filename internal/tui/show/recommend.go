package show

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"satisfactory/protocol"
)

// Recommendations numbers the ways to place an item. Those that break a hard rule have their own heading, and are
// counted by rule. No more than most of either kind are listed.
func Recommendations(options []protocol.Recommendation, most, width int) string {
	if len(options) == 0 {
		return Hang("", "It cannot be moved: it is pinned or past, or there is nobody else.", width)
	}
	var allowed, barred []string
	causes := map[string]int{}
	for i, option := range options {
		lead := fmt.Sprintf("  %*d. ", len(fmt.Sprint(len(options))), i+1)
		entry := func(detail string) string {
			return Hang(lead, Clean(option.Description), width) + "\n" + Hang(strings.Repeat(" ", len(lead)), detail, width)
		}
		rules := Broken(option)
		for _, rule := range rules {
			causes[rule]++
		}
		if rules == nil {
			allowed = append(allowed, entry(effects(option)))
		} else {
			barred = append(barred, entry(Bad.Render("breaks")+" "+strings.Join(rules, ", ")))
		}
	}
	within := listed("Within the rules", allowed, most)
	if allowed == nil {
		within += "\n  None, unless something else moves first."
	}
	if barred == nil {
		return within
	}
	against := listed("Against a hard rule", barred, most)
	if len(barred) > most {
		against += "\n" + Hang("  ", fmt.Sprintf("All %d, by rule: %s.", len(barred), counted(causes)), width)
	}
	return Paragraphs(within, against)
}

// Broken names the hard rules that an option would break.
func Broken(option protocol.Recommendation) (rules []string) {
	for _, c := range option.Constraints {
		if c.ScoreChange.Hard < 0 {
			rules = append(rules, strings.ToLower(Clean(c.Name)))
		}
	}
	return rules
}

// effects gives an option's change in score by constraint.
func effects(option protocol.Recommendation) string {
	var parts []string
	for _, c := range option.Constraints {
		parts = append(parts, Points(c.ScoreChange)+" "+strings.ToLower(Clean(c.Name)))
	}
	return cmp.Or(strings.Join(parts, "; "), "no change in the score")
}

func listed(heading string, entries []string, most int) string {
	lines := append([]string{Strong.Render(heading)}, entries[:min(most, len(entries))]...)
	if len(entries) > most {
		lines = append(lines, Dim.Render(fmt.Sprintf("  and %d more", len(entries)-most)))
	}
	return strings.Join(lines, "\n")
}

func counted(causes map[string]int) string {
	rules := slices.SortedFunc(maps.Keys(causes), func(a, b string) int { return cmp.Or(causes[b]-causes[a], strings.Compare(a, b)) })
	for i, rule := range rules {
		rules[i] = fmt.Sprintf("%s (%d)", rule, causes[rule])
	}
	return strings.Join(rules, ", ")
}
