package faultrun

import (
	"path/filepath"
	"testing"

	"satisfactory/internal/journal"
	"satisfactory/protocol"

	. "satisfactory/internal/expect"
)

func TestNothingIsLost(t *testing.T) {
	if !Supported {
		t.Skip("the fault run needs Linux")
	}
	sat := filepath.Join(t.TempDir(), "sat")
	Check(Build(t.Context(), sat))
	for name, options := range map[string]Options{
		"direct":    {Seed: 1, Datasets: 40, Faults: 10},
		"over HTTP": {Seed: 2, Datasets: 36, Faults: 12, Servers: 3, Hurry: true},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			options.Sat, options.Dir = sat, t.ArtifactDir()
			report, err := Run(t.Context(), options)
			if t.Logf("%+v", report); err != nil || len(report.Broken) > 0 {
				t.Errorf("error: %v; broken: %q. -artifacts keeps the processes' logs", err, report.Broken)
			}
			Equal(t, "kinds of fault", len(report.Faults), options.Faults)
			Equal(t, "some datasets were solved", report.Statuses[protocol.StatusCompleted] > 0, true)
		})
	}
}

func TestTheJudgeSeesEachBrokenRule(t *testing.T) {
	claimed := func(epoch int64) journal.Event { return journal.Event{Kind: journal.Claimed, Epoch: epoch} }
	improved := func(epoch int64) journal.Event {
		return journal.Event{Kind: journal.Improved, Epoch: epoch, Score: &protocol.Score{}}
	}
	expired, ended := journal.Event{Kind: journal.Expired, Epoch: 1}, journal.Event{Kind: journal.Ended}
	for want, events := range map[string][]journal.Event{
		"fenced epoch 1":              {claimed(1), expired, claimed(2), improved(1), ended},
		"scores":                      {claimed(1), improved(1), improved(1), ended},
		"out of turn":                 {claimed(1), claimed(2), ended},
		"after the dataset was final": {ended, ended},
		"not final":                   {claimed(1), expired},
	} {
		for i := range events {
			events[i].Seq = int64(i + 1)
		}
		Contains(t, "the verdict", judgeEvents(events, &Report{}), want)
	}
}
