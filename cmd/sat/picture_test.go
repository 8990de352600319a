//go:build unix

package main

import (
	"flag"
	"fmt"
	"html"
	"image/color"
	"os"
	"strings"
	"testing"

	uv "github.com/charmbracelet/ultraviolet"

	"satisfactory/internal/pgtest"
)

var picture = flag.String("picture", "", "write the watch view to this SVG file, such as ../../docs/watch.svg")

// TestPicture photographs a real solve, cell by cell, off the pseudo-terminal.
func TestPicture(t *testing.T) {
	if *picture == "" {
		t.Skip("no -picture")
	}
	sh := newShell(t, "SAT_DATABASE_URL="+pgtest.URL(t))
	sh.start("work --id worker-1")
	sh.run("sat demo PARIS | sat submit - --name paris --time 10s")
	screen := sh.onTerminal("watch paris", 110, 28)
	screen.shows("8s, 2s left", "routes")
	if err := os.WriteFile(*picture, []byte(screen.svg("#16181d", "#d8dee9")), 0o644); err != nil {
		t.Fatal(err)
	}
}

// svg draws braille as dots, so that the picture needs no font that has it.
func (t *terminal) svg(background, foreground string) string {
	const across, down, margin = 8, 16, 12
	t.mu.Lock()
	defer t.mu.Unlock()
	var text strings.Builder
	var inks []string
	dots := map[string]string{}
	for row := range t.screen.Height() {
		y := margin + row*down
		var run, style string
		var start int
		flush := func() {
			if run != "" {
				fmt.Fprintf(&text, "<text x=\"%d\" y=\"%d\" %s>%s</text>\n", start, y+12, style, html.EscapeString(run))
			}
			run = ""
		}
		for column := range t.screen.Width() {
			cell, x := t.screen.CellAt(column, row), margin+column*across
			if cell == nil || strings.TrimSpace(cell.Content) == "" {
				flush()
				continue
			}
			ink := hex(cell.Style.Fg, foreground)
			if bits := []rune(cell.Content)[0] - '⠀'; bits >= 0 && bits <= 0xff {
				if flush(); dots[ink] == "" {
					inks = append(inks, ink)
				}
				for bit, at := range [8][2]int{{0, 0}, {0, 1}, {0, 2}, {1, 0}, {1, 1}, {1, 2}, {0, 3}, {1, 3}} {
					if bits>>bit&1 == 1 {
						dots[ink] += fmt.Sprintf("M%d %dh0", x+2+4*at[0], y+2+4*at[1])
					}
				}
				continue
			}
			look := fmt.Sprintf("fill=%q", ink)
			if cell.Style.Attrs&uv.AttrBold != 0 {
				look += ` font-weight="bold"`
			}
			if look != style {
				flush()
			}
			if run == "" {
				start = x
			}
			run, style = run+cell.Content, look
		}
		flush()
	}
	for _, ink := range inks {
		fmt.Fprintf(&text, "<path stroke=%q stroke-width=\"2.6\" stroke-linecap=\"round\" d=%q/>\n", ink, dots[ink])
	}
	return fmt.Sprintf(`<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 %d %d" font-family="DejaVu Sans Mono, Menlo, Consolas, monospace" font-size="13.3">`+
		"\n<rect width=\"100%%\" height=\"100%%\" rx=\"8\" fill=%q/>\n%s</svg>\n",
		2*margin+t.screen.Width()*across, 2*margin+t.screen.Height()*down, background, text.String())
}

func hex(ink color.Color, otherwise string) string {
	if ink == nil {
		return otherwise
	}
	r, g, b, _ := ink.RGBA()
	return fmt.Sprintf("#%02x%02x%02x", r>>8, g>>8, b>>8)
}
