// Package show turns plans, scores and datasets into text for a terminal. Commands print it and screens frame it. The
// text holds colours, which its writer removes where they are not wanted. Whatever comes from a dataset goes through
// Clean, so that it cannot hold an escape sequence of its own.
package show

import (
	"strings"
	"unicode"

	"charm.land/lipgloss/v2"
	"github.com/charmbracelet/x/ansi"
)

// The colours are mid-tones, which read on light and on dark, so the terminal is never asked which it is. None is the
// only sign of anything.
var (
	Strong = lipgloss.NewStyle().Bold(true)
	Dim    = lipgloss.NewStyle().Foreground(lipgloss.Color("244"))
	Accent = lipgloss.NewStyle().Foreground(lipgloss.Color("32"))
	Good   = lipgloss.NewStyle().Foreground(lipgloss.Color("28"))
	Warn   = lipgloss.NewStyle().Foreground(lipgloss.Color("166"))
	Bad    = lipgloss.NewStyle().Foreground(lipgloss.Color("161")).Bold(true)
)

// dimmed and warned are for text that comes once for each shift or visit, where Render would take seconds.
var dimmed, warned = painter(Dim), painter(Warn)

// painter colours one line of clean text.
func painter(style lipgloss.Style) func(string) string {
	on, off, _ := strings.Cut(style.Render("§"), "§")
	return func(text string) string { return on + text + off }
}

// Hue is the nth of the colours that tell routes, or kinds of shift, apart.
func Hue(n int) lipgloss.Style {
	hues := []string{"32", "166", "34", "127", "37", "136", "62", "167", "64", "169", "31", "94"}
	return lipgloss.NewStyle().Foreground(lipgloss.Color(hues[n%len(hues)]))
}

// Clean makes text safe for one line of a terminal: control characters, and those that reorder a line, become visible.
func Clean(text string) string {
	return strings.Map(func(r rune) rune {
		switch {
		case r == '\t' || r == '\n' || r == '\r' || r == '\u2028' || r == '\u2029':
			return ' '
		case unicode.IsControl(r) || r >= '\u202a' && r <= '\u202e' || r >= '\u2066' && r <= '\u2069':
			return unicode.ReplacementChar
		}
		return r
	}, text)
}

// CleanLines is Clean for text that keeps its line breaks.
func CleanLines(text string) string {
	lines := strings.Split(text, "\n")
	for i, line := range lines {
		lines[i] = Clean(line)
	}
	return strings.Join(lines, "\n")
}

// Cut shortens a line to width cells. A width of 0, here and throughout, is no limit.
func Cut(line string, width int) string {
	if width <= 0 {
		return line
	}
	return ansi.Truncate(line, width, "…")
}

// Pad cuts or pads a line to exactly width cells.
func Pad(line string, width int) string {
	line = ansi.Truncate(line, max(0, width), "…")
	return line + strings.Repeat(" ", max(0, width-ansi.StringWidth(line)))
}

// Hang wraps text after lead, with its later lines under its first.
func Hang(lead, text string, width int) string {
	const narrowest = 20
	if width <= 0 {
		return lead + text
	}
	indent := ansi.StringWidth(lead)
	// It breaks only at spaces, since an id that is broken at its hyphen cannot be copied.
	var lines []string
	room, used := max(narrowest, width-indent), 0
	for word := range strings.SplitSeq(text, " ") {
		if length := ansi.StringWidth(word); lines != nil && used+1+length <= room {
			lines[len(lines)-1], used = lines[len(lines)-1]+" "+word, used+1+length
		} else {
			lines, used = append(lines, word), length
		}
	}
	return lead + strings.Join(lines, "\n"+strings.Repeat(" ", indent))
}

// Paragraphs joins the blocks that are not empty, with an empty line between them.
func Paragraphs(blocks ...string) string {
	var kept []string
	for _, block := range blocks {
		if block != "" {
			kept = append(kept, block)
		}
	}
	return strings.Join(kept, "\n\n")
}

// Quote writes a word as a shell needs it.
func Quote(word string) string {
	word = Clean(word)
	plain := func(r rune) bool {
		return unicode.IsLetter(r) || unicode.IsDigit(r) || strings.ContainsRune("_-./:=@+,", r)
	}
	if word != "" && strings.IndexFunc(word, func(r rune) bool { return !plain(r) }) < 0 {
		return word
	}
	return "'" + strings.ReplaceAll(word, "'", `'\''`) + "'"
}

// Spread puts left and right at the two ends of a line, cutting left where both do not fit.
func Spread(left, right string, width int) string {
	right = Cut(right, width)
	return Pad(Pad(left, width-ansi.StringWidth(right)-1)+" ", width-ansi.StringWidth(right)) + right
}
