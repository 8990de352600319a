package show

import "strings"

// Canvas is a picture in braille, with two dots across and four down in each cell. Dots are about square.
type Canvas struct {
	width, height int
	cells         []cell
}

type cell struct {
	dots byte
	// mark stands in place of the dots.
	mark rune
	hue  int
}

// Hues with a meaning of their own, beside those of Hue.
const (
	hueAlarm = -1 - iota
	huePlain
)

// NewCanvas makes an empty canvas of that many cells.
func NewCanvas(width, height int) *Canvas {
	width, height = max(1, width), max(1, height)
	return &Canvas{width: width, height: height, cells: make([]cell, width*height)}
}

// Dots is the canvas's size in dots.
func (c *Canvas) Dots() (across, down int) { return 2 * c.width, 4 * c.height }

func (c *Canvas) at(x, y int) *cell {
	if across, down := c.Dots(); x < 0 || y < 0 || x >= across || y >= down {
		return new(cell)
	}
	return &c.cells[y/4*c.width+x/2]
}

// Line draws from one dot to another.
func (c *Canvas) Line(x0, y0, x1, y1, hue int) {
	bits := [4][2]byte{{0x01, 0x08}, {0x02, 0x10}, {0x04, 0x20}, {0x40, 0x80}}
	steps := max(x1-x0, x0-x1, y1-y0, y0-y1, 1)
	for i := 0; i <= steps; i++ {
		x, y := (2*(x0*(steps-i)+x1*i)+steps)/(2*steps), (2*(y0*(steps-i)+y1*i)+steps)/(2*steps)
		if cell := c.at(x, y); cell.mark == 0 {
			cell.dots, cell.hue = cell.dots|bits[y&3][x&1], hue
		}
	}
}

// Mark puts a character on the cell that holds a dot.
func (c *Canvas) Mark(x, y int, mark rune, hue int) { *c.at(x, y) = cell{mark: mark, hue: hue} }

// Lines gives the picture.
func (c *Canvas) Lines() []string {
	lines := make([]string, c.height)
	for y := range lines {
		var line strings.Builder
		for row := c.cells[y*c.width : (y+1)*c.width]; len(row) > 0; {
			var run []rune
			hue := row[0].hue
			for ; len(row) > 0 && row[0].hue == hue; row = row[1:] {
				run = append(run, row[0].glyph())
			}
			line.WriteString(paint(hue, string(run)))
		}
		lines[y] = line.String()
	}
	return lines
}

func (c cell) glyph() rune {
	switch {
	case c.mark != 0:
		return c.mark
	case c.dots == 0:
		return ' '
	}
	return '⠀' + rune(c.dots)
}

func paint(hue int, text string) string {
	switch {
	case strings.TrimSpace(text) == "":
		return text
	case hue == hueAlarm:
		return Bad.Render(text)
	case hue == huePlain:
		return Strong.Render(text)
	}
	return Hue(hue).Render(text)
}
