package cli

import (
	"context"
	"errors"
	"fmt"
	"net"
	"strings"

	"github.com/spf13/cobra"

	"satisfactory/internal/engine"
	"satisfactory/internal/tui/show"
	"satisfactory/protocol"
)

// The exit codes.
const (
	exitFailed      = 1
	exitInvalid     = 2
	exitInfeasible  = 3
	exitInterrupted = 130
)

// exitError ends a command with its own code. Its message is empty when all has been said.
type exitError struct {
	code    int
	message string
}

func (e *exitError) Error() string { return e.message }

// invalidf is the error of wrong usage or invalid input.
func invalidf(format string, args ...any) error {
	return &exitError{code: exitInvalid, message: fmt.Sprintf(format, args...)}
}

// feasible is the outcome of a command that has given a plan with that score.
func feasible(score *protocol.Score) error {
	if score != nil && score.Hard < 0 {
		return &exitError{code: exitInfeasible}
	}
	return nil
}

// exit is the one place where an error becomes a message and an exit code.
func (s *sat) exit(ctx context.Context, cmd *cobra.Command, err error) int {
	if err == nil {
		return 0
	}
	code, message := exitFailed, err.Error()
	if own, ok := errors.AsType[*exitError](err); ok {
		code = own.code
	} else if !s.running {
		code, message = exitInvalid, message+"\nSee: "+cmd.CommandPath()+" --help"
	} else if ctx.Err() != nil {
		code, message = exitInterrupted, "interrupted"
	} else if refused, ok := errors.AsType[*protocol.Error](err); ok {
		if refused.Code == protocol.CodeValidation || refused.Code == protocol.CodeBadRequest || refused.Code == protocol.CodeTooLarge {
			code = exitInvalid
		}
		message += s.wayOut(cmd, refused)
	} else if crash, ok := errors.AsType[*engine.PanicError](err); ok {
		message += "\n" + string(crash.Stack)
	} else if lost, ok := errors.AsType[*net.OpError](err); ok && s.target.serverURL() != "" {
		message = fmt.Sprintf("cannot reach the server: %v\nCheck SAT_URL or --url, and that sat serve runs there", lost)
	}
	if message != "" {
		first, rest, _ := strings.Cut(show.CleanLines(message), "\n")
		if !strings.Contains(first, ": sat ") { // a command to copy stays on one line
			first = show.Hang("     ", first, s.err.width())[len("sat: "):]
		}
		s.err.print(show.Bad.Render("sat:") + " " + first)
		s.err.print(rest)
	}
	return code
}

// wayOut says what to type next after a refusal whose own message is meant for any client.
func (s *sat) wayOut(cmd *cobra.Command, refused *protocol.Error) string {
	switch {
	case refused.Code == protocol.CodeUnauthorized && cmd.Name() == "work":
		return "\nCheck that --url is the server's --worker-listen address, and this worker's certificates or SAT_RUNNER_TOKEN"
	case refused.Code == protocol.CodeUnauthorized:
		return "\nSet SAT_API_KEY to a key of this server or, to administer it, SAT_TOKEN to a sign-in token"
	case refused.Code == protocol.CodeInternal && s.target.serverURL() != "":
		return "\nThe server's log has more, under the request id " + refused.ID
	}
	return ""
}

// fault writes an issue as editors and compilers do: file:line: path: message.
func fault(file string, issue protocol.Issue) string {
	place := file
	if issue.Line > 0 {
		place += fmt.Sprint(":", issue.Line)
	}
	if issue.Severity == protocol.SeverityWarning {
		return show.Clean(place) + ": " + show.Warn.Render("warning:") + " " + show.Clean(issue.String())
	}
	return show.Clean(place + ": " + issue.String())
}

// refuse prints the faults that err lists against a file, and gives the error that sums them up.
func (s *sat) refuse(file string, err error) error {
	refused, ok := errors.AsType[*protocol.Error](err)
	if !ok || len(refused.Details) == 0 {
		return invalidf("%v", err)
	}
	s.printIssues(file, refused.Details)
	return invalidf("%s: %s", file, refused.Message)
}

func (s *sat) printIssues(file string, issues []protocol.Issue) {
	lines := make([]string, len(issues))
	for i, issue := range issues {
		lines[i] = fault(file, issue)
	}
	s.err.print(strings.Join(lines, "\n"))
}
