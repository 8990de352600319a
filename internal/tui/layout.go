package tui

import (
	"strings"

	"github.com/charmbracelet/x/ansi"

	"satisfactory/internal/tui/show"
)

func (f *frame) footer(width int) string {
	switch {
	case f.question != nil:
		const answers = " y/n"
		return show.Warn.Bold(true).Render(show.Cut(f.question.text, width-len(answers)) + answers)
	case f.outcome != "":
		return f.outcome
	}
	line, last := "", show.Strong.Render("?")+" "+show.Dim.Render("keys")
	for _, b := range f.page.keys() {
		next := show.Strong.Render(b.key) + " " + show.Dim.Render(b.word) + "  "
		if b.word != "" && ansi.StringWidth(line+next+last) <= width {
			line += next
		}
	}
	if f.page.typing() {
		return line
	}
	return line + last
}

func (f *frame) help(width int) []string {
	const keyWidth = 12
	lines := []string{rule("Keys", width), ""}
	for _, b := range append(f.page.keys(), binding{key: "?", meaning: "list the keys"}, binding{key: "ctrl+c", meaning: "leave at once; solves carry on"}) {
		lines = append(lines, "  "+show.Strong.Render(show.Pad(b.key, keyWidth))+b.meaning)
	}
	return lines
}

// rule is a heading with a line to the right edge.
func rule(heading string, width int) string {
	if heading != "" {
		heading = show.Strong.Render(heading) + " "
	}
	return heading + show.Dim.Render(strings.Repeat("─", max(0, width-ansi.StringWidth(heading))))
}

// fill gives exactly height lines.
func fill(lines []string, height int) []string {
	filled := make([]string, max(0, height))
	copy(filled, lines)
	return filled
}

// beside puts right next to left, which is leftWidth cells wide.
func beside(left []string, leftWidth int, right []string) []string {
	lines := fill(left, max(len(left), len(right)))
	for i, line := range fill(right, len(lines)) {
		lines[i] = show.Pad(lines[i], leftWidth) + show.Dim.Render(" │ ") + line
	}
	return lines
}

// lostLine says that what is on the screen may be stale.
func lostLine(lost error) string {
	return show.Bad.Render("Connection lost; trying again.") + " " + show.Dim.Render(show.Clean(lost.Error()))
}

// moved gives where a position goes on a key, in a list of which page entries are seen. It may leave the list.
func moved(position int, key string, page, length int) int {
	switch key {
	case "up", "k":
		return position - 1
	case "down", "j":
		return position + 1
	case "pgup", "b":
		return position - page
	case "pgdown", "space":
		return position + page
	case "home", "g":
		return 0
	case "end", "G":
		return length
	}
	return position
}

// within holds a position to 0…last, or to 0 if last is below that.
func within(position, last int) int { return max(0, min(position, last)) }
