//go:build unix

package main

import (
	"testing"

	"satisfactory/internal/pgtest"
)

func TestARateLimitedSubmitSaysWhyItWaits(t *testing.T) {
	t.Parallel()
	sh := newShell(t, "SAT_DATABASE_URL="+pgtest.URL(t))
	sh.run("sat tenant create lim --submit-per-minute 2; sat demo PHILADELPHIA -o a.json")
	sh.start("submit --tenant lim a.json a.json a.json 2>said")
	sh.until("grep '^Waiting [0-9]' said", "to try again: the tenant's limit is 2 submits a minute")
}
