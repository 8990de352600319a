package roster

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"satisfactory/internal/models/roster/rota"
	"satisfactory/model"
	"satisfactory/protocol"
)

// folded is a name without its case or spacing.
func folded(name string) string { return strings.ToLower(strings.Join(strings.Fields(name), "")) }

// lookalikes finds names by their folded form.
type lookalikes map[string]string

func (l lookalikes) hint(name string) string {
	if like, ok := l[folded(name)]; ok {
		return fmt.Sprintf(" %q differs from it only in case or spacing.", like)
	}
	return ""
}

// warnOfSkills warns once of each skill that a shift to be planned needs and nobody has.
func (c *compiler) warnOfSkills() {
	known, likes := make([]bool, len(c.skills.names)), lookalikes{}
	for i := range c.People {
		for _, skill := range c.People[i].Skills {
			if !known[skill] {
				known[skill], likes[folded(c.skills.names[skill])] = true, c.skills.names[skill]
			}
		}
	}
	for i := range c.Shifts {
		if skill := c.Shifts[i].Skill; skill != 0 && !known[skill] && !c.Shifts[i].Past {
			known[skill] = true
			name := c.skills.names[skill]
			c.issues.Warnf(codeUnknownSkill, item{"shifts", i}.path("requiredSkill"), "nobody has the skill %q.%s", name, likes.hint(name))
		}
	}
}

// warnOfTypes warns once of each type that a rule names and no shift has.
func (c *compiler) warnOfTypes() {
	known, likes := map[string]bool{"": true}, lookalikes{}
	for i := range c.input.Shifts {
		if name := c.input.Shifts[i].Type; !known[name] {
			known[name], likes[folded(name)] = true, name
		}
	}
	check := func(at item, field string, names []string) {
		for _, name := range names {
			if !known[name] {
				known[name] = true
				c.issues.Warnf(codeUnknownType, at.path(field), "no shift has the type %q.%s", name, likes.hint(name))
			}
		}
	}
	for i := range c.input.Contracts {
		at, contract := item{"contracts", i}, &c.input.Contracts[i]
		check(at, "restAfter", slices.Sorted(maps.Keys(contract.RestAfter)))
		check(at, "maxConsecutiveDaysOfType", slices.Sorted(maps.Keys(contract.MaxConsecutiveDaysOfType)))
		for _, pair := range contract.ForbiddenSuccessions {
			check(at, "forbiddenSuccessions", pair[:])
		}
		for _, limit := range contract.Limits {
			check(at, "limits", limit.ShiftTypes)
		}
	}
	for i, group := range c.input.BalanceAlso {
		check(item{"balanceAlso", i}, "shiftTypes", group.ShiftTypes)
	}
}

// warnOfPins gives the first of each kind of hard rule that each person's pins break, and each overfull pinned shift.
func (c *compiler) warnOfPins() {
	const worthReading = 100
	s, warned := c.scorer(), 0
	check := func(path string, score func()) {
		s.tally = c.tally()
		if score(); s.tally.Score().Hard == 0 || warned >= worthReading {
			return
		}
		s.tally = c.tally().Explaining()
		score()
		for _, constraint := range s.tally.Constraints() {
			if constraint.Level != protocol.Hard || len(constraint.Matches) == 0 {
				continue
			}
			warned++
			c.issues.Warnf(codePinsClash, path, "%s. What is pinned stays, until pinned is set to false", constraint.Matches[0].Text)
		}
	}
	pins := c.pins()
	for person, row := range pins {
		if len(row) > 0 {
			check(item{"employees", person}.path(""), func() { s.person(person, row) })
		}
	}
	for shift, heads := range c.heads(pins) {
		if heads > c.Shifts[shift].Most && c.Weights[rota.MaxEmployees] > 0 {
			check(item{"shifts", shift}.path("employees"), func() { s.cover(int32(shift), heads) })
		}
	}
}

// pins is the plan that holds only the pinned assignments.
func (p *problem) pins() model.Plan {
	pins := p.Given()
	for person, row := range pins {
		pins[person] = slices.DeleteFunc(row, func(shift int32) bool { return !p.Shifts[shift].Pinned })
	}
	return pins
}
