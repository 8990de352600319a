//go:build unix

package main

import (
	"bytes"
	"io"
	"os"
	"os/exec"
	"reflect"
	"strings"
	"sync"
	"syscall"
	"time"

	"github.com/charmbracelet/x/vt"
	"github.com/creack/pty"
	"golang.org/x/term"
)

// terminal is sat on a real pseudo-terminal. It is a bare one: nothing that sat asks of it is ever answered.
type terminal struct {
	shell
	cmd       *exec.Cmd
	ptmx, tty *os.File
	before    *term.State
	exited    chan int

	mu     sync.Mutex
	screen *vt.Emulator
	raw    bytes.Buffer
	drawn  chan struct{}
}

func (sh shell) onTerminal(args string, width, height int) *terminal {
	sh.Helper()
	ptmx, tty, err := pty.Open()
	if err != nil {
		sh.Fatal(err)
	}
	t := &terminal{shell: sh, ptmx: ptmx, tty: tty, screen: vt.NewEmulator(width, height), drawn: make(chan struct{}, 1), exited: make(chan int, 1)}
	t.resize(width, height)
	t.before, _ = term.GetState(int(tty.Fd()))
	t.cmd = sh.with("TERM=xterm-256color").command("exec sat " + args)
	t.cmd.Stdin, t.cmd.Stdout, t.cmd.Stderr = tty, tty, tty
	t.cmd.SysProcAttr = &syscall.SysProcAttr{Setsid: true, Setctty: true}
	if err := t.cmd.Start(); err != nil {
		sh.Fatal(err)
	}
	go func() { t.exited <- exitCode(t.cmd.Wait()) }()
	go func() { _, _ = io.Copy(io.Discard, t.screen) }()
	go func() { _, _ = io.Copy(t, ptmx) }()
	sh.Cleanup(func() {
		_ = t.cmd.Process.Kill()
		_ = tty.Close()
		_ = ptmx.Close()
	})
	return t
}

func (t *terminal) Write(data []byte) (int, error) {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.raw.Write(data)
	select {
	case t.drawn <- struct{}{}:
	default:
	}
	return t.screen.Write(data)
}

func (t *terminal) resize(width, height int) {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.screen.Resize(width, height)
	if err := pty.Setsize(t.ptmx, &pty.Winsize{Cols: uint16(width), Rows: uint16(height)}); err != nil {
		t.Fatal(err)
	}
}

func (t *terminal) press(keys string) {
	if _, err := t.ptmx.WriteString(keys); err != nil {
		t.Fatal(err)
	}
}

func (t *terminal) text() string {
	t.mu.Lock()
	defer t.mu.Unlock()
	return t.screen.String()
}

// await waits until the screen is as wanted.
func (t *terminal) await(what string, wanted func(screen string) bool) {
	t.Helper()
	for deadline := time.After(patience); !wanted(t.text()); {
		select {
		case <-t.drawn:
		case <-deadline:
			t.Fatalf("waited in vain for %s:\n%s", what, t.text())
		}
	}
}

// shows waits until the screen has all of texts at once.
func (t *terminal) shows(texts ...string) {
	t.Helper()
	t.await(strings.Join(texts, " and "), func(screen string) bool {
		for _, text := range texts {
			if !strings.Contains(screen, text) {
				return false
			}
		}
		return true
	})
}

func (t *terminal) hides(text string) {
	t.Helper()
	t.await("no "+text, func(screen string) bool { return !strings.Contains(screen, text) })
}

// ends waits for an exit code, and checks that the terminal is left as it was found. It gives all that sat wrote.
func (t *terminal) ends(code int) string {
	t.Helper()
	select {
	case got := <-t.exited:
		if got != code {
			t.Fatalf("exit code %d, want %d:\n%s", got, code, t.text())
		}
	case <-time.After(patience):
		t.Fatalf("sat does not end:\n%s", t.text())
	}
	if after, _ := term.GetState(int(t.ptmx.Fd())); !reflect.DeepEqual(after, t.before) {
		t.Error("the terminal's modes are not restored")
	}
	const last = "(the end)"
	if _, err := t.tty.WriteString(last); err != nil {
		t.Fatal(err)
	}
	t.shows(last)
	t.mu.Lock()
	defer t.mu.Unlock()
	if t.screen.IsAltScreen() || t.screen.CursorHidden() {
		t.Error("the screen or the cursor is not restored")
	}
	return t.raw.String()
}
