package model

import (
	"fmt"
	"iter"
	"math"
	"math/bits"
	"strings"
	"unicode/utf8"

	"github.com/agnivade/levenshtein"

	"satisfactory/protocol"
)

// maxIssues bounds the errors, and the warnings, that are listed, so that a huge faulty input gives a small answer.
const maxIssues = 1000

// Issues collects the faults of an input. The zero value is empty.
type Issues struct {
	list             []protocol.Issue
	errors, warnings int
}

// Errorf notes a fault that stops the input from being solved. The path is written as in "shifts[12].employee".
func (s *Issues) Errorf(code, path, format string, args ...any) {
	s.errors++
	s.add(s.errors, protocol.Issue{Code: code, Severity: protocol.SeverityError, Path: path}, format, args)
}

// Warnf notes something that is probably a mistake.
func (s *Issues) Warnf(code, path, format string, args ...any) {
	s.warnings++
	s.add(s.warnings, protocol.Issue{Code: code, Severity: protocol.SeverityWarning, Path: path}, format, args)
}

func (s *Issues) add(nth int, issue protocol.Issue, format string, args []any) {
	if nth <= maxIssues {
		issue.Message = fmt.Sprintf(format, args...)
		s.list = append(s.list, issue)
	}
}

// HasErrors reports whether Errorf was called.
func (s *Issues) HasErrors() bool { return s.errors > 0 }

// List gives the issues in the order that they were noted.
func (s *Issues) List() []protocol.Issue {
	if s.errors <= maxIssues {
		return s.list
	}
	return append(s.list[:len(s.list):len(s.list)], protocol.Issue{
		Code: "TooManyErrors", Severity: protocol.SeverityError, Message: fmt.Sprintf("and %d more errors", s.errors-maxIssues),
	})
}

// Suggest gives ` Did you mean "Amy Cole"?` for the known name that is nearest to name, or "" if none is near. It
// costs nothing once there are too many errors for anyone to read.
func (s *Issues) Suggest(name string, known iter.Seq[string]) string {
	const worthReading = 100
	if s.errors >= worthReading {
		return ""
	}
	if nearest, ok := Nearest(name, known); ok {
		return fmt.Sprintf(" Did you mean %q?", nearest)
	}
	return ""
}

// Nearest finds the known name that name is most likely a misspelling of.
func Nearest(name string, known iter.Seq[string]) (string, bool) {
	if len(name) > 4*protocol.MaxNameLength {
		return "", false
	}
	name = strings.ToLower(strings.TrimSpace(name))
	nearest, least := "", max(1, (utf8.RuneCountInString(name)+1)/3)+1
	for candidate := range known {
		if gap := len(candidate) - len(name); gap > 4*least || -gap > 4*least {
			continue
		}
		distance := levenshtein.ComputeDistance(name, strings.ToLower(candidate))
		if distance < least || distance == least && candidate < nearest {
			nearest, least = candidate, distance
		}
	}
	return nearest, nearest != ""
}

// Bound is an upper bound on a sum, for refusing an input whose score could pass 64 bits. The zero value is 0.
type Bound struct {
	sum  int64
	over bool
}

// Add adds the product of factors, none of which is negative.
func (b *Bound) Add(factors ...int64) {
	product, over := uint64(1), false
	for _, factor := range factors {
		if factor == 0 {
			return
		}
		var high uint64
		high, product = bits.Mul64(product, uint64(factor))
		over = over || high != 0
	}
	if b.over || over || product > uint64(math.MaxInt64-b.sum) {
		b.sum, b.over = math.MaxInt64, true
		return
	}
	b.sum += int64(product)
}

// Value gives the sum, and whether it fits in an int64. One that does not is given as math.MaxInt64.
func (b *Bound) Value() (sum int64, fits bool) { return b.sum, !b.over }
