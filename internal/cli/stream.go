package cli

import (
	"bytes"
	"cmp"
	"fmt"
	"io"
	"os"
	"strings"

	"github.com/charmbracelet/colorprofile"
	"github.com/tidwall/pretty"
	"golang.org/x/term"

	"satisfactory/internal/format"
	"satisfactory/internal/tui/show"
)

// stream is standard output or standard error.
type stream struct {
	raw io.Writer
	// terminal is nil unless the stream is one.
	terminal *os.File
	profile  colorprofile.Profile
	// failure is the first write that failed, which fails the command at its end.
	failure error
}

func newStream(w io.Writer) *stream {
	s := &stream{raw: w, profile: colorprofile.NoTTY}
	if file, ok := w.(*os.File); ok && term.IsTerminal(int(file.Fd())) {
		s.terminal = file
		if os.Getenv("NO_COLOR") == "" {
			s.profile = colorprofile.Env(os.Environ())
		}
	}
	return s
}

// Write passes bytes on as they are.
func (s *stream) Write(data []byte) (int, error) {
	n, err := s.raw.Write(data)
	if err != nil {
		s.failure = cmp.Or(s.failure, err)
	}
	return n, err
}

// print writes a block of text that is clean already, with its colours if they are wanted, and a line break.
func (s *stream) print(text string) {
	if text != "" {
		_, _ = (&colorprofile.Writer{Forward: s, Profile: s.profile}).WriteString(text + "\n") // kept in failure
	}
}

// printf writes a line of plain text, which it cleans.
func (s *stream) printf(format string, args ...any) {
	s.print(show.CleanLines(fmt.Sprintf(format, args...)))
}

// width is the terminal's, or 0 for no limit.
func (s *stream) width() int {
	const usual = 80
	if s.terminal == nil {
		return 0
	}
	width, _, _ := term.GetSize(int(s.terminal.Fd()))
	return cmp.Or(max(0, width), usual)
}

// live reports whether what is written can be drawn over.
func (s *stream) live() bool { return s.terminal != nil && os.Getenv("TERM") != "dumb" }

// hint tells a person at a terminal what they may want next.
func (s *sat) hint(format string, args ...any) {
	if s.out.terminal != nil && !s.json {
		for line := range strings.Lines(fmt.Sprintf(format, args...)) {
			s.err.print(show.Dim.Render(show.Clean(strings.TrimSuffix(line, "\n"))))
		}
	}
}

// present prints a result: value with --json, and otherwise the text for the terminal's width.
func present[T any](s *sat, value T, text func(width int) string) error {
	if s.json {
		return printJSON(s.out, value)
	}
	s.out.print(text(s.out.width()))
	return nil
}

func printJSON[T any](to io.Writer, value T) error {
	text, err := indentedJSON(value)
	if err == nil {
		_, err = to.Write(text)
	}
	return err
}

func indentedJSON[T any](value T) ([]byte, error) {
	line, err := jsonLine(value)
	return pretty.Pretty(line), err
}

// escapeControls escapes the control characters that JSON lets stand, and a terminal would obey.
var escapeControls = func() *strings.Replacer {
	var pairs []string
	for r := '\u007f'; r <= '\u009f'; r++ {
		pairs = append(pairs, string(r), fmt.Sprintf(`\u%04x`, r))
	}
	return strings.NewReplacer(pairs...)
}()

func jsonLine[T any](value T) ([]byte, error) {
	line, err := format.Answer(value)
	if bytes.IndexByte(line, 0x7f) < 0 && bytes.IndexByte(line, 0xc2) < 0 {
		return line, err
	}
	return []byte(escapeControls.Replace(string(line))), err
}
