package engine

import (
	"errors"
	"fmt"
	"runtime/debug"
)

// PanicError is a panic in a model's code.
type PanicError struct {
	Message string
	Stack   []byte
}

func (e *PanicError) Error() string { return "the model panicked: " + e.Message }

// Contain runs a model's code and turns its panic into a *PanicError, so that it fails one dataset and no other.
func Contain(run func() error) (err error) {
	defer func() {
		value := recover()
		if value == nil {
			return
		}
		err = &PanicError{Message: fmt.Sprint(value), Stack: debug.Stack()}
		if raised, ok := value.(error); ok {
			if original, ok := errors.AsType[*PanicError](raised); ok {
				err = original
			}
		}
	}()
	return run()
}
