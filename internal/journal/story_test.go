package journal_test

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"
	"time"

	"satisfactory/internal/journal"
	"satisfactory/internal/lease"
	"satisfactory/protocol"

	. "satisfactory/internal/expect"
)

// command reads a line such as "report 2 -5": what is done, under which epoch, and with what soft score.
func command(s journal.State, line string) journal.Command {
	words := append(strings.Fields(line), "", "")
	epoch, _ := strconv.ParseInt(words[1], 10, 64)
	soft, _ := strconv.ParseInt(words[2], 10, 64)
	score := protocol.Score{Soft: soft}
	work := func(act journal.Act) journal.Command {
		return journal.Work{Ref: lease.Ref{Dataset: s.ID, Epoch: epoch, Token: fmt.Sprint(s.ID, epoch)}, Usage: lease.Usage{Moves: s.Seq}, Act: act}
	}
	origin := journal.Origin{ID: s.ID, Tenant: "default", Model: "toy"}
	return map[string]journal.Command{
		"submit":    journal.Submit{Origin: origin, Solve: true},
		"store":     journal.Submit{Origin: origin},
		"claim":     journal.Claim{Worker: words[1], Token: fmt.Sprint(s.ID, s.Epoch+1)},
		"check":     work(journal.Check{Score: &score}),
		"refuse":    work(journal.Check{Issues: []protocol.Issue{{Severity: protocol.SeverityError, Message: "no"}}}),
		"report":    work(journal.Report{Score: score}),
		"complete":  work(journal.Complete{}),
		"fail":      work(journal.Fail{}),
		"release":   work(journal.Release{Reason: lease.ReasonShutdown}),
		"expire":    journal.Expire{Epoch: epoch},
		"terminate": journal.Terminate{Reason: lease.ReasonTerminated},
		"force":     journal.Terminate{Reason: lease.ReasonTerminated, Force: true},
		"solve":     journal.Solve{},
		"tag":       journal.Relabel{Tags: &[]string{"all", words[1]}},
		"purge":     journal.Purge{EraseAt: time.Unix(1e9, 0)},
		"erase":     journal.Erase{},
		"restore":   journal.Restore{},
	}[words[0]]
}

func tell(change journal.Change, err error) string {
	if refusal, ok := errors.AsType[*protocol.Error](err); ok {
		return string(refusal.Code)
	}
	if Check(err); len(change.Events) == 0 {
		return "nothing"
	}
	var kinds []string
	for _, event := range change.Events {
		kinds = append(kinds, string(event.Kind))
	}
	s := change.After
	told := strings.Join(kinds, ", ") + ": " + string(s.Status)
	if s.Score != nil {
		told += fmt.Sprint(", ", s.Score.Soft)
	}
	if s.Leased() {
		told += fmt.Sprintf(", %s has epoch %d, %s", s.Worker, s.Epoch, s.Mode())
	}
	if s.Waiting() {
		told += ", waiting"
	}
	if s.Final() {
		told += ", final"
	}
	return told
}

// TestStories plays the files in testdata. An empty line starts a new dataset.
func TestStories(t *testing.T) {
	for _, file := range Must(filepath.Glob("testdata/*.txt")) {
		var state journal.State
		for n, line := range strings.Split(string(Must(os.ReadFile(file))), "\n") {
			asked, want, isStep := strings.Cut(line, "→")
			if strings.TrimSpace(line) == "" {
				state = journal.State{}
			} else if isStep {
				change, err := journal.Apply(state, command(state, asked), time.Unix(int64(n), 0))
				if Equal(t, fmt.Sprint(file, ":", n+1), tell(change, err), strings.TrimSpace(want)); err == nil {
					state = change.After
				}
			}
		}
	}
}

func TestTheFoldItselfRefusesWhatBreaksARule(t *testing.T) {
	var s journal.State
	for _, line := range []string{"submit", "claim w1", "expire 1", "claim w2", "report 2 -5"} {
		s = Must(journal.Apply(s, command(s, line), time.Unix(1, 0))).After
	}
	for want, event := range map[string]journal.Event{
		"fenced":      {Seq: s.Seq + 1, Kind: journal.Improved, Epoch: 1, Score: &protocol.Score{}},
		"no better":   {Seq: s.Seq + 1, Kind: journal.Improved, Epoch: 2, Score: s.Score},
		"follows":     {Seq: s.Seq + 2, Kind: journal.Ended},
		"out of turn": {Seq: s.Seq + 1, Kind: journal.Claimed, Epoch: 3},
	} {
		Contains(t, "the refusal", Err(journal.Fold(s, event)), want)
	}
}
