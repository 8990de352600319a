package mcp

import (
	"fmt"
	"slices"
	"strings"

	"github.com/charmbracelet/x/ansi"

	"satisfactory/internal/tui/show"
)

const (
	// MaxAnswer is the most bytes in an answer, which is about 4,000 tokens.
	MaxAnswer = 12_000
	// pageBytes leaves room for the line that says what was left out.
	pageBytes = MaxAnswer - 100
	// lineBytes keeps a heading and a line within a page.
	lineBytes = pageBytes / 3
)

// Paging is the argument of a tool whose answer may be long.
type Paging struct {
	Page int `json:"page,omitempty" jsonschema:"Which page of a long answer, from 1."`
}

// of gives one page of text, with heading on each.
func (p Paging) of(heading, text string) (string, error) {
	heading = shorten(plain(heading))
	pages := paginate(plain(text), pageBytes-len(heading))
	n := max(1, p.Page)
	switch {
	case n > len(pages):
		return "", fmt.Errorf("there is no page %d: the last is %d", n, len(pages))
	case n < len(pages):
		return fmt.Sprintf("%s%s\nPage %d of %d. For more, call again with page %d.", heading, pages[n-1], n, len(pages), n+1), nil
	case n > 1:
		return fmt.Sprintf("%s%s\nPage %d of %d.", heading, pages[n-1], n, n), nil
	}
	return heading + pages[0], nil
}

// fit makes any text an answer: plain, and no longer than MaxAnswer.
func fit(text string) string {
	if text = plain(text); len(text) <= MaxAnswer {
		return text
	}
	first := paginate(text, pageBytes)[0]
	return fmt.Sprintf("%s\nCut short: %d of %d lines are shown.", first, strings.Count(first, "\n"), strings.Count(text, "\n")+1)
}

func plain(text string) string { return show.CleanLines(ansi.Strip(text)) }

// paginate cuts text between lines. There is always a first page.
func paginate(text string, size int) []string {
	var pages []string
	var page strings.Builder
	for line := range strings.Lines(text) {
		if line = shorten(line); page.Len()+len(line) > size {
			pages = append(pages, page.String())
			page.Reset()
		}
		page.WriteString(line)
	}
	return slices.Concat(pages, []string{page.String()})
}

func shorten(line string) string {
	if len(line) <= lineBytes {
		return line
	}
	return strings.ToValidUTF8(line[:lineBytes], "") + "…\n"
}
