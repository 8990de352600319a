// Package expect holds the few assertions that the tests of the queue and its workers share.
package expect

import (
	"fmt"
	"strings"
	"testing"

	"satisfactory/protocol"
)

// Must gives the value of a call that has to succeed. Otherwise it panics, which fails the test at the caller's line.
func Must[T any](value T, err error) T {
	Check(err)
	return value
}

// Check is Must for a call with no value.
func Check(err error) {
	if err != nil {
		panic(err)
	}
}

// Err drops the value of a call that is meant to fail.
func Err[T any](_ T, err error) error { return err }

// Equal fails the test unless got is want.
func Equal[T comparable](tb testing.TB, what string, got, want T) {
	tb.Helper()
	if got != want {
		tb.Errorf("%s: got %v, want %v", what, got, want)
	}
}

// Contains fails the test unless got, as it prints, has want in it.
func Contains[T any](tb testing.TB, what string, got T, want string) {
	tb.Helper()
	if text := fmt.Sprint(got); !strings.Contains(text, want) {
		tb.Errorf("%s: got %q, want it to contain %q", what, text, want)
	}
}

// Refused fails the test unless err is a *protocol.Error with that code.
func Refused(tb testing.TB, what string, err error, code protocol.Code) {
	tb.Helper()
	if !protocol.HasCode(err, code) {
		tb.Errorf("%s: got %v, want %s", what, err, code)
	}
}
