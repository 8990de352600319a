package cli

import (
	"sync"
	"time"

	"github.com/charmbracelet/colorprofile"
	"github.com/charmbracelet/x/ansi"

	"satisfactory/internal/tui/show"
)

// progress is one line on standard error that is drawn over and over, if that is a terminal.
type progress struct {
	to *stream
	// mu guards the terminal, and whatever line reads.
	mu    sync.Mutex
	line  func(width int) string
	ended bool
}

func (s *sat) showProgress(line func(width int) string) *progress {
	p := &progress{to: s.err, line: line, ended: !s.err.live()}
	s.aside.Store(new(p.note))
	go func() {
		for going := true; going; {
			time.Sleep(time.Second / 10)
			p.change(func() {
				if going = !p.ended; going {
					p.draw(show.Cut(p.line(p.to.width()-1), p.to.width()-1))
				}
			})
		}
	}()
	return p
}

func (p *progress) draw(line string) {
	if p.ended {
		return
	}
	_, _ = p.to.Write([]byte("\r"))
	_, _ = (&colorprofile.Writer{Forward: p.to, Profile: p.to.profile}).WriteString(line)
	_, _ = p.to.Write([]byte(ansi.EraseLineRight))
}

// change runs what alters the state that the line shows.
func (p *progress) change(alter func()) {
	p.mu.Lock()
	defer p.mu.Unlock()
	alter()
}

// note prints a line that stays.
func (p *progress) note(text string) {
	p.change(func() {
		p.draw("")
		p.to.print(text)
	})
}

func (p *progress) end() {
	p.change(func() {
		p.draw("")
		p.ended = true
	})
}
