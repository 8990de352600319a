// Package timefold compares sat with the scores that Timefold Solver reached in 60 seconds.
package timefold

import (
	"context"
	"errors"
	"io/fs"
	"time"

	"satisfactory/bench/harness"
	"satisfactory/protocol"
)

// recorded is Timefold Solver 1.19 Community after 60 s on one core. docs/benchmarks.md says how it was run.
var recorded = []struct {
	problem string
	score   protocol.Score
}{
	{"roster-50", protocol.Score{Medium: -300, Soft: 101186}},
	{"roster-50c", protocol.Score{Soft: 80892}},
	{"roster-200c", protocol.Score{Soft: 244123}},
	{"roster-1000c", protocol.Score{Soft: 1773477}},
	{"routes-100", protocol.Score{Soft: -39438}},
	{"routes-300", protocol.Score{Soft: -122345}},
	{"routes-1000", protocol.Score{Medium: -8, Soft: -957714}},
}

// Suite compares at a hundredth and at a twentieth of Timefold's time.
func Suite() harness.Suite {
	suite := harness.Suite{Name: "timefold"}
	for _, limit := range []time.Duration{600 * time.Millisecond, 3 * time.Second} {
		suite.Rows = append(suite.Rows, harness.Row{
			Name: limit.String(), About: "sat solve for " + limit.String() + " against Timefold's recorded 60 s",
			Run: func(ctx context.Context, b *harness.Bench) error { return compare(ctx, b, limit) },
		})
	}
	return suite
}

func compare(ctx context.Context, b *harness.Bench, limit time.Duration) error {
	harness.Header("Problem", "Timefold, 60 s", "sat, "+limit.String(), "As good")
	for _, peer := range recorded {
		file, err := b.Problem(peer.problem)
		if errors.Is(err, fs.ErrNotExist) {
			harness.Line(peer.problem, peer.score.String(), "not in the folder", "")
			continue
		} else if err != nil {
			return err
		}
		ours, err := b.MeanScore(ctx, file, limit)
		if err != nil {
			return err
		}
		harness.Line(peer.problem, peer.score.String(), ours.String(), harness.Verdict(!peer.score.Better(ours)))
	}
	return nil
}
