package apptest

import (
	"testing"

	"satisfactory/internal/app"
)

// Key makes a read-write API key for the default tenant.
func Key(tb testing.TB, a *app.App) string {
	tb.Helper()
	key, err := a.NewKey(tb.Context(), "test")
	if err != nil {
		tb.Fatal(err)
	}
	return key
}
