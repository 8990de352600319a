package lease

import (
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"
)

const (
	// MaxLines bounds the log of one attempt.
	MaxLines      = 200
	maxLineLength = 512
)

// Line is one line of an attempt's log. N counts from 0.
type Line struct {
	N    int    `json:"n"`
	Text string `json:"text"`
}

// Redact makes text safe to leave a worker. What is long, or quotes something, may hold part of a dataset, and becomes
// a note of its length.
func Redact(text string) string {
	if length := utf8.RuneCountInString(text); length > maxLineLength || strings.ContainsAny(text, "{}[]\"'`") {
		return fmt.Sprintf("(%d characters withheld)", length)
	}
	return strings.Map(func(r rune) rune {
		if unicode.IsControl(r) {
			return ' '
		}
		return r
	}, text)
}
