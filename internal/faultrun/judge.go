package faultrun

import (
	"context"
	"fmt"
	"reflect"

	"satisfactory/internal/journal"
	"satisfactory/internal/service"
	"satisfactory/protocol"
)

// judge checks what the database holds against what was promised.
func (r *run) judge(ctx context.Context, report *Report) error {
	report.Statuses = map[protocol.Status]int{}
	for i, ref := range r.accepted {
		found, err := journal.Events(ctx, r.app.Pool, map[string]int64{ref.ID: 0})
		if err != nil {
			return err
		}
		broken := judgeEvents(found[ref.ID], report)
		if broken == "" {
			broken = r.judgeOutcome(ctx, ref, found[ref.ID])
		}
		if broken != "" {
			report.Broken = append(report.Broken, ref.ID+": "+broken)
		}
		if dataset, err := r.app.Service.Metadata(ctx, ref); err == nil && i < r.Datasets {
			report.Statuses[dataset.SolverStatus]++
		}
	}
	for what, from := range map[string]string{
		"datasets that nobody was told of": fmt.Sprintf(`(SELECT FROM datasets OFFSET %d) extra`, len(r.accepted)),
		"leases or places in the queue":    unfinished,
		"orphaned blobs": `blobs b WHERE seq IS DISTINCT FROM
			(SELECT max(seq) FROM events e WHERE e.dataset_id = b.dataset_id AND e.data->>'body' = b.kind)`,
		"stale tags": `dataset_tags t WHERE status <> (SELECT status FROM datasets WHERE id = t.dataset_id)`,
	} {
		count, err := r.count(ctx, from)
		if err != nil {
			return err
		}
		if count > 0 {
			report.Broken = append(report.Broken, fmt.Sprintf("there are %d %s", count, what))
		}
	}
	return nil
}

// judgeEvents reads a journal without the fold, so that a fault in the fold cannot hide itself.
func judgeEvents(events []journal.Event, report *Report) (broken string) {
	var (
		held, claims int64 // held is the epoch of the lease, or 0
		best         *protocol.Score
		solve, ended bool
	)
	for i, e := range events {
		switch {
		case e.Seq != int64(i+1):
			return fmt.Sprintf("event %d is missing", i+1)
		case e.Kind != journal.Claimed && e.Epoch != 0 && e.Epoch != held:
			return fmt.Sprintf("event %d, %s, was stored from fenced epoch %d", e.Seq, e.Kind, e.Epoch)
		case ended:
			return fmt.Sprintf("event %d, %s, came after the dataset was final", e.Seq, e.Kind)
		}
		switch e.Kind {
		case journal.Scheduled:
			solve = e.Solve
		case journal.Claimed:
			if claims++; held != 0 || e.Epoch != claims {
				return fmt.Sprintf("event %d gave epoch %d out of turn", e.Seq, e.Epoch)
			}
			held = e.Epoch
		case journal.Improved:
			if best != nil && !e.Score.Better(*best) {
				return fmt.Sprintf("event %d scores %s after %s", e.Seq, e.Score, best)
			}
			best, report.Plans = e.Score, report.Plans+1
		case journal.Expired:
			held, report.LostLeases = 0, report.LostLeases+1
		case journal.Released:
			held, report.Releases = 0, report.Releases+1
		case journal.Ended, journal.Computed:
			if ended = e.Kind == journal.Ended || !solve; ended {
				held = 0
			}
		}
	}
	if !ended {
		return "it was accepted, and is not final"
	}
	return ""
}

func (r *run) judgeOutcome(ctx context.Context, ref service.Ref, events []journal.Event) (broken string) {
	replayed, err := journal.Replay(journal.State{}, events)
	if err != nil {
		return err.Error()
	}
	row, _, err := journal.Bodies(ctx, r.app.Pool, ref.ID)
	if err != nil {
		return err.Error()
	}
	loaded, err := r.app.Service.Load(ctx, ref)
	if err != nil {
		return "it cannot be read: " + err.Error()
	}
	r.mu.Lock()
	seen := r.seen[ref.ID]
	r.mu.Unlock()
	switch {
	case !reflect.DeepEqual(row, replayed):
		return "its row is not the replay of its journal"
	case row.Score != nil && loaded.Instance.Score(loaded.Plan) != *row.Score:
		return fmt.Sprintf("its plan says %s and scores %s", row.Score, loaded.Instance.Score(loaded.Plan))
	case seen != nil && (seen.Seq > row.Seq || seen.Score != nil && seen.Score.Better(*row.Score)):
		return fmt.Sprintf("a stream showed event %d with %s, which is lost", seen.Seq, seen.Score)
	case row.Failure != "" && row.Lost < journal.MaxLostLeases:
		return "it failed: " + row.Failure
	}
	return ""
}
