// Package tui is the live screens: one solve, and the whole system. It reads and changes datasets only through client.
//
// A screen's state belongs to the event loop. Its goroutines fetch, and then post a function that the loop runs.
package tui

import (
	"context"
	"errors"
	"io"
	"strings"
	"sync/atomic"
	"time"

	tea "charm.land/bubbletea/v2"
	"github.com/charmbracelet/colorprofile"

	"satisfactory/client"
	"satisfactory/internal/nap"
	"satisfactory/internal/tui/show"
	"satisfactory/model"
)

// ErrInterrupted says that a screen was left with Ctrl-C.
var ErrInterrupted = errors.New("interrupted")

// Terminal is where a screen is drawn, and what it draws from.
type Terminal struct {
	// In is nil when there is no keyboard.
	In      io.Reader
	Out     io.Writer
	Profile colorprofile.Profile
	Client  *client.Client
	Catalog model.Catalog
}

// page is what fills a screen.
type page interface {
	// press takes a key that the frame has no use for.
	press(key tea.KeyPressMsg)
	// typing reports whether the page wants every key as text.
	typing() bool
	// body gives at most height lines.
	body(width, height int) []string
	// keys lists what can be pressed, the most useful first, each with a word and a sentence.
	keys() []binding
}

type binding struct{ key, word, meaning string }

// question is asked before anything is changed.
type question struct {
	text string
	// act says what it did.
	act func(context.Context) (string, error)
}

// frame holds a page, and has the last line: keys, questions and their outcomes.
type frame struct {
	Terminal
	ctx           context.Context
	program       *tea.Program
	page          page
	width, height int
	question      *question
	// outcome stays in the last line until the next key.
	outcome string
	helping bool
	// touched says that someone has pressed a key.
	touched bool
	// left says that the screen is to close, and why if that is an error.
	left bool
	err  error
	// ticking says that something on the page moves by itself.
	ticking atomic.Bool
}

type posted func()

// post runs change in the event loop, and then redraws. It is for other goroutines.
func (f *frame) post(change func()) { f.program.Send(posted(change)) }

func (t Terminal) run(ctx context.Context, open func(*frame) page) error {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	f := &frame{Terminal: t, ctx: ctx}
	f.program = tea.NewProgram(f, tea.WithInput(t.In), tea.WithOutput(t.Out), tea.WithoutSignalHandler(),
		tea.WithColorProfile(t.Profile), tea.WithFPS(30))
	f.page = open(f)
	go func() {
		for nap.For(ctx, time.Second/4) {
			if f.ticking.Load() {
				f.post(func() {})
			}
		}
		f.post(func() { f.leave(ErrInterrupted) })
	}()
	_, err := f.program.Run()
	return errors.Join(err, f.err)
}

func (f *frame) leave(err error) {
	if !f.left {
		f.left, f.err = true, err
	}
}

func (f *frame) Init() tea.Cmd { return nil }

func (f *frame) Update(msg tea.Msg) (tea.Model, tea.Cmd) {
	switch msg := msg.(type) {
	case posted:
		msg()
	case tea.WindowSizeMsg:
		f.width, f.height = msg.Width, msg.Height
	case tea.KeyPressMsg:
		if msg.String() == "ctrl+z" {
			return f, tea.Suspend
		}
		f.press(msg)
	}
	if f.left {
		return f, tea.Quit
	}
	return f, nil
}

func (f *frame) press(key tea.KeyPressMsg) {
	asked, name := f.question, key.String()
	f.touched, f.question, f.outcome = true, nil, ""
	switch {
	case name == "ctrl+c":
		f.leave(ErrInterrupted)
	case asked != nil:
		if strings.EqualFold(name, "y") {
			f.outcome = show.Dim.Render("Asking…")
			go f.act(asked)
		}
	case f.helping:
		f.helping = false
	case name == "?" && !f.page.typing():
		f.helping = true
	default:
		f.page.press(key)
	}
}

func (f *frame) act(asked *question) {
	done, err := asked.act(f.ctx)
	f.post(func() {
		if f.outcome = show.Good.Render(done); err != nil {
			f.outcome = show.Bad.Render(show.Clean(err.Error()))
		}
	})
}

func (f *frame) View() tea.View {
	const narrowest, lowest = 40, 12
	width, height := f.width, f.height
	if width <= 0 || height <= 0 { // a terminal that does not tell
		width, height = 80, 24
	}
	var lines []string
	switch {
	case width < narrowest || height < lowest:
		lines = []string{"Too small; q quits."}
	case f.helping:
		lines = append(fill(f.help(width), height-1), show.Dim.Render("Any key goes back."))
	default:
		lines = append(fill(f.page.body(width, height-1), height-1), f.footer(width))
	}
	for i, line := range lines {
		lines[i] = show.Cut(line, width)
	}
	view := tea.NewView(strings.Join(lines, "\n"))
	view.AltScreen, view.DisableBracketedPasteMode = true, true
	return view
}
