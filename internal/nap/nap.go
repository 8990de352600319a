// Package nap is a sleep that a context can end.
package nap

import (
	"context"
	"time"
)

// For sleeps, and reports whether ctx outlasted that.
func For(ctx context.Context, length time.Duration) bool {
	select {
	case <-time.After(length):
		return ctx.Err() == nil
	case <-ctx.Done():
		return false
	}
}
