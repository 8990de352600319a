package sheet

import (
	"slices"

	"github.com/agnivade/levenshtein"
)

// ordinaryWords are one slip from a name in a model, and far more often mean themselves.
var ordinaryWords = []string{"contact", "contacts", "employer", "employers", "shirt", "shirts", "altitude"}

// matchName finds the known name that name is, or else is a near miss of. A near miss stops the reading, so it is held
// to a slip of the fingers, and one more for each ten letters.
func matchName(name string, known []string) (match string, exact bool) {
	const lettersPerSlip, fewestLetters = 10, 3
	name = fold(name)
	if at := slices.IndexFunc(known, func(k string) bool { return fold(k) == name }); at >= 0 {
		return known[at], true
	}
	if slices.Contains(ordinaryWords, name) {
		return "", false
	}
	typed, least := []rune(name), 0
	for _, candidate := range known {
		meant := fold(candidate)
		allowed := 1 + len(meant)/lettersPerSlip
		if len(meant) < fewestLetters || len(typed) > len(meant)+allowed {
			continue
		}
		if n := slips(typed, meant); n <= allowed && (match == "" || n < least) {
			match, least = candidate, n
		}
	}
	return match, false
}

// slips is the edit distance, in which one pair of letters in the wrong order counts once.
func slips(typed []rune, meant string) int {
	least := levenshtein.ComputeDistance(string(typed), meant)
	for i := 1; i < len(typed); i++ {
		swapped := slices.Clone(typed)
		swapped[i-1], swapped[i] = swapped[i], swapped[i-1]
		least = min(least, 1+levenshtein.ComputeDistance(string(swapped), meant))
	}
	return least
}

const orRename = " If not, give it a name less like that, and it will be ignored"
