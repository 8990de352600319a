package journal_test

import (
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/jackc/pgx/v5"

	"satisfactory/internal/app"
	"satisfactory/internal/app/apptest"
	"satisfactory/internal/journal"
	"satisfactory/internal/lease"
	"satisfactory/internal/queue"

	. "satisfactory/internal/expect"
)

var verbs = strings.Fields(`claim claim claim claim claim check check report report report report report report expire expire
	release release complete fail refuse terminate force solve solve tag purge erase restore`)

// life runs random commands on one dataset, often stale or repeated, checks the rules after each, and gives the changes.
func life(t *testing.T, seed uint64) (changes []journal.Change) {
	chance := rand.New(rand.NewPCG(seed, 0))
	s := journal.State{Origin: journal.Origin{ID: fmt.Sprint("ds_", seed)}}
	line, epoch := []string{"submit", "submit", "store"}[chance.IntN(3)], int64(0)
	var story []string
	for step := range 40 {
		change, err := journal.Apply(s, command(s, line), time.Unix(int64(step), 0))
		story = append(story, line+" → "+tell(change, err))
		if len(change.Events) > 0 {
			if broken := brokenRule(change, strings.Fields(line)[0], epoch); broken != "" {
				t.Fatalf("seed %d: %s:\n%s", seed, broken, strings.Join(story, "\n"))
			}
			if again, err := journal.Decide(change.After, command(s, line), time.Now()); step > 0 && !strings.HasPrefix(line, "claim") && (err != nil || len(again) > 0) {
				t.Fatalf("seed %d: a repeat gives %v and %v:\n%s", seed, again, err, strings.Join(story, "\n"))
			}
			s, changes = change.After, append(changes, change)
		}
		epoch = s.Epoch - []int64{0, 0, 0, 0, 1, 2, -1}[chance.IntN(7)]
		line = fmt.Sprint(verbs[chance.IntN(len(verbs))], " ", epoch, " ", chance.IntN(10))
	}
	return changes
}

func brokenRule(change journal.Change, verb string, epoch int64) string {
	before, after := change.Before, change.After
	needsLease := slices.Contains([]string{"check", "refuse", "report", "complete", "fail", "release", "expire"}, verb)
	switch {
	case needsLease && (epoch != before.Epoch || !before.Leased()):
		return "a fenced command stored something"
	case verb == "claim" && (after.Epoch != before.Epoch+1 || before.Leased()):
		return "a claim did not take the next epoch of a free dataset"
	case before.HasPlan() && (after.Score.Soft < before.Score.Soft || after.PlanSeq != before.PlanSeq && after.Score.Soft == before.Score.Soft):
		return "a plan that is no better was recorded"
	case after.Seq != before.Seq+int64(len(change.Events)):
		return "seq does not count the events"
	case before.Final() && verb != "solve" && (after.Status != before.Status || after.FinalSeq != before.FinalSeq):
		return "a final dataset changed its outcome"
	case after.Final() == (after.Leased() || after.Waiting()):
		return "the dataset is not exactly one of waiting, held and final"
	case before.Stopping != "" && after.Waiting() && verb != "solve":
		return "a terminated dataset was queued again"
	case after.Lost >= journal.MaxLostLeases && !after.Final() && verb == "expire":
		return "the dataset outlived its third lost lease"
	}
	return ""
}

func TestRandomCommandsKeepTheRules(t *testing.T) {
	kinds := map[journal.Kind]bool{}
	for seed := range uint64(2000) {
		for _, change := range life(t, seed) {
			for _, event := range change.Events {
				kinds[event.Kind] = true
			}
		}
	}
	Equal(t, "kinds of event met", len(kinds), 15)
}

func TestAReplayEqualsTheStoredRow(t *testing.T) {
	pool, ctx := apptest.Open(t, app.Options{}).Pool, t.Context()
	count := func(from, id string) (n int) {
		Check(pool.QueryRow(ctx, "SELECT count(*) FROM "+from+" dataset_id = $1", id).Scan(&n))
		return n
	}
	for seed := range uint64(100) {
		var (
			batch pgx.Batch
			s     journal.State
		)
		for _, change := range life(t, seed) {
			Check(journal.Write(&batch, change, journal.Pack(fmt.Append(nil, "body ", change.After.Seq))))
			queue.Follow(&batch, change)
			s = change.After
		}
		Check(pool.SendBatch(ctx, &batch).Close())

		row, blobs, err := journal.Bodies(ctx, pool, s.ID, lease.BodyPlan)
		Check(err)
		replayed := Must(journal.Replay(journal.State{}, Must(journal.Events(ctx, pool, map[string]int64{s.ID: 0}))[s.ID]))
		Equal(t, "the row", string(Must(json.Marshal(row))), string(Must(json.Marshal(s))))
		Equal(t, "the replay", string(Must(json.Marshal(replayed))), string(Must(json.Marshal(s))))
		plan := ""
		if s.HasPlan() && !s.Erased() {
			plan = fmt.Sprint("body ", s.PlanSeq)
		}
		Equal(t, "the one plan kept", string(Must(blobs[lease.BodyPlan].Unpack())), plan)
		Equal(t, "in the queue", count("waiting WHERE", s.ID) == 1, s.Waiting())
		Equal(t, "tags", count("dataset_tags WHERE", s.ID), len(s.Tags))
	}
}

func TestTheUpdateFencesToo(t *testing.T) {
	pool := apptest.Open(t, app.Options{}).Pool
	write := func(s journal.State, line string) (journal.State, error) {
		var batch pgx.Batch
		change := Must(journal.Apply(s, command(s, line), time.Now()))
		Check(journal.Write(&batch, change, journal.Pack([]byte(line))))
		return change.After, pool.SendBatch(t.Context(), &batch).Close()
	}
	stale := Must(write(Must(write(journal.State{Origin: journal.Origin{ID: "ds_a"}}, "submit")), "claim w1"))
	present := Must(write(Must(write(stale, "expire 1")), "claim w2"))
	stale.Seq = present.Seq
	Contains(t, "a report decided on an old state", Err(write(stale, "report 1 -5")), "epoch 1 on ds_a has ended")
}
