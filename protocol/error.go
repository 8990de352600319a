package protocol

import (
	"errors"
	"fmt"
	"net/http"
	"strings"
	"time"
)

// Code names a kind of error. Each has one HTTP status.
type Code string

// The error codes.
const (
	CodeBadRequest   Code = "bad-request"
	CodeValidation   Code = "validation"
	CodeUnauthorized Code = "unauthorized"
	CodeForbidden    Code = "forbidden"
	CodeNotFound     Code = "not-found"
	CodeConflict     Code = "conflict"
	CodeGone         Code = "gone"
	CodeTooLarge     Code = "payload-too-large"
	CodeRateLimited  Code = "rate-limited"
	CodeInternal     Code = "internal"
	CodeUnavailable  Code = "unavailable"
)

var statusOfCode = map[Code]int{
	CodeBadRequest:   http.StatusBadRequest,
	CodeValidation:   http.StatusBadRequest,
	CodeUnauthorized: http.StatusUnauthorized,
	CodeForbidden:    http.StatusForbidden,
	CodeNotFound:     http.StatusNotFound,
	CodeConflict:     http.StatusConflict,
	CodeGone:         http.StatusGone,
	CodeTooLarge:     http.StatusRequestEntityTooLarge,
	CodeRateLimited:  http.StatusTooManyRequests,
	CodeInternal:     http.StatusInternalServerError,
	CodeUnavailable:  http.StatusServiceUnavailable,
}

// CodeFor is the code that stands for an HTTP status.
func CodeFor(status int) Code {
	for code, known := range statusOfCode {
		if known == status && code != CodeValidation {
			return code
		}
	}
	switch {
	case status == http.StatusBadGateway || status == http.StatusGatewayTimeout:
		return CodeUnavailable
	case status >= http.StatusInternalServerError:
		return CodeInternal
	}
	return CodeBadRequest
}

// Error is the body of every answer that is not a success.
type Error struct {
	ID      string  `json:"id" doc:"The request's id, which the server's log also has."`
	Code    Code    `json:"code"`
	Message string  `json:"message"`
	Details []Issue `json:"details"`
	// RetryAfter travels as the Retry-After header.
	RetryAfter time.Duration `json:"-"`
}

// Errorf makes an Error with no details.
func Errorf(code Code, format string, args ...any) *Error {
	return &Error{Code: code, Message: fmt.Sprintf(format, args...)}
}

func (e *Error) Error() string {
	lines := []string{e.Message}
	for _, issue := range e.Details {
		lines = append(lines, "  "+issue.String())
	}
	return strings.Join(lines, "\n")
}

// GetStatus is the HTTP status of the error's code.
func (e *Error) GetStatus() int {
	if status, ok := statusOfCode[e.Code]; ok {
		return status
	}
	return http.StatusInternalServerError
}

// HasCode reports whether err is, or wraps, an Error with that code.
func HasCode(err error, code Code) bool {
	known, ok := errors.AsType[*Error](err)
	return ok && known.Code == code
}

// Severity says whether an Issue stops a dataset from being solved.
type Severity string

// The severities.
const (
	SeverityError   Severity = "ERROR"
	SeverityWarning Severity = "WARNING"
)

// Issue is one fault in a request, or one doubt about it.
type Issue struct {
	Code     string   `json:"code"`
	Severity Severity `json:"severity"`
	Path     string   `json:"path" doc:"Where, such as shifts[12].employee."`
	Line     int      `json:"line,omitempty" doc:"The line in the JSON that was sent, from 1."`
	Message  string   `json:"message"`
}

func (i Issue) String() string {
	if i.Path == "" {
		return i.Message
	}
	return i.Path + ": " + i.Message
}

// IssueType describes one Issue.Code that a model can give.
type IssueType struct {
	Code        string   `json:"code"`
	Severity    Severity `json:"severity"`
	Description string   `json:"description"`
}
