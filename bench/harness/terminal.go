package harness

import (
	"bytes"
	"fmt"
	"io"
	"os"
	"os/exec"

	"github.com/creack/pty"
)

// UntilShown starts a command on a pseudo-terminal, and returns once it has shown some text. The rest is discarded.
func UntilShown(cmd *exec.Cmd, text string) (terminal *os.File, err error) {
	cmd.Env = append(cmd.Environ(), "TERM=xterm-256color")
	if terminal, err = pty.StartWithSize(cmd, &pty.Winsize{Cols: 80, Rows: 24}); err != nil {
		return nil, err
	}
	for drawn, chunk := []byte{}, make([]byte, 4096); !bytes.Contains(drawn, []byte(text)); {
		n, err := terminal.Read(chunk)
		if drawn = append(drawn, chunk[:n]...); err != nil {
			_, _ = terminal.Close(), cmd.Wait()
			return nil, fmt.Errorf("%s never showed %q: %w\n%.2000q", cmd, text, err, drawn)
		}
	}
	go func() { _, _ = io.Copy(io.Discard, terminal) }()
	return terminal, nil
}
