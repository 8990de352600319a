package show

import (
	"slices"

	"satisfactory/protocol"
)

// Narrow keeps the part of an analysis that names id, with its sums.
func Narrow(whole protocol.Analysis, id string) protocol.Analysis {
	part := protocol.Analysis{Unassigned: slices.DeleteFunc(slices.Clone(whole.Unassigned), func(u protocol.Unassigned) bool { return u.ID != id })}
	for _, c := range whole.Constraints {
		c.Matches = slices.DeleteFunc(slices.Clone(c.Matches), func(m protocol.Match) bool { return !slices.Contains(m.IDs, id) })
		c.Score, c.MatchCount = protocol.Score{}, len(c.Matches)
		for _, match := range c.Matches {
			c.Score = c.Score.Add(match.Score)
		}
		part.Score, part.Constraints = part.Score.Add(c.Score), append(part.Constraints, c)
	}
	return part
}
