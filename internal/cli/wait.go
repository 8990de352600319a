package cli

import (
	"cmp"
	"context"
	"errors"
	"time"

	"satisfactory/client"
	"satisfactory/internal/tui"
	"satisfactory/internal/tui/show"
	"satisfactory/protocol"
)

// besideIDs is where text goes for a command that, piped, prints only ids.
func (s *sat) besideIDs() *stream {
	if s.out.terminal == nil {
		return s.err
	}
	return s.out
}

// awaitAll follows each dataset to its end and delivers it. The outcome is the gravest of theirs.
func (s *sat) awaitAll(ctx context.Context, c *client.Client, datasets []protocol.Metadata, to destination) error {
	var failures []error
	var infeasible error
	// With --json, several results are one array. If the wait is cut short, it holds those that had ended.
	asArray, results := s.json && len(datasets) > 1, []protocol.Result{}
	flush := func() error {
		if !asArray {
			return nil
		}
		return printJSON(s.out, results)
	}
	for _, m := range datasets {
		m, err := s.await(ctx, c, m)
		if err != nil {
			return errors.Join(err, flush())
		}
		var result protocol.Result
		if !asArray {
			err = s.conclude(ctx, c, m, to, s.besideIDs())
		} else if result, err = c.Dataset(m).Result(ctx); err == nil {
			results, err = append(results, result), s.outcome(ctx, c, m)
		}
		if own, ok := errors.AsType[*exitError](err); ok && own.code == exitInfeasible {
			infeasible = err
		} else if err != nil {
			failures = append(failures, err)
		}
	}
	return cmp.Or(errors.Join(append(failures, flush())...), infeasible)
}

// await follows a dataset until it is final, under a line that shows how it goes.
func (s *sat) await(ctx context.Context, c *client.Client, m protocol.Metadata) (protocol.Metadata, error) {
	var curve show.Curve
	var clock tui.Stopwatch
	var limit time.Duration
	if s.err.live() {
		config, _ := c.Dataset(m).Config(ctx) // the line does without its bar
		limit = time.Duration(config.Run.Termination.SpentLimit)
	}
	latest := m
	line := s.showProgress(func(width int) string {
		lead := show.Badge(latest, show.State(latest))
		if latest.WorkerID != "" {
			lead += " " + show.Progress(clock.Spent(), limit, false, 0, width/6)
		}
		return progressLine(lead, curve, latest.Score, clock.Spent(), width)
	})
	defer line.end()
	follower := notifying(line.note)
	follower.Event = func(before, now protocol.Metadata, _ bool) {
		if lost := before.WorkerID != "" && now.WorkerID == "" && !now.Final; lost || show.TakesOver(before, now) {
			line.note(show.Turn(before, now))
		}
		line.change(func() {
			latest, curve = now, curve.Add(now)
			clock.Set(now)
		})
	}
	final, err := follower.Follow(ctx, c, m)
	return final, leftRunning(ctx, m, err)
}

// notifying makes a follower that says, once each time, why a dataset waits and that the connection is lost.
func notifying(note func(string)) tui.Follower {
	var waiting protocol.Wait
	var offline bool
	return tui.Follower{
		Pulse: func(m protocol.Metadata) {
			if m.WaitingFor != waiting && m.WaitingFor != "" {
				note(show.Label(m) + " waits because " + show.Waiting(m))
			}
			waiting = m.WaitingFor
		},
		Connection: func(lost error) {
			if lost != nil && !offline {
				note("Connection lost; trying again: " + show.Clean(lost.Error()))
			} else if lost == nil && offline {
				note("Connected again.")
			}
			offline = lost != nil
		},
	}
}

// leftRunning turns an interruption into the message that says how to come back.
func leftRunning(ctx context.Context, m protocol.Metadata, err error) error {
	if err == nil || ctx.Err() == nil && !errors.Is(err, tui.ErrInterrupted) {
		return err
	}
	if m.Final {
		return &exitError{code: exitInterrupted}
	}
	return &exitError{code: exitInterrupted, message: carriesOn(m)}
}

func carriesOn(m protocol.Metadata) string {
	return show.Label(m) + " carries on.\n  Come back:  sat watch " + m.ID + "\n  Or end it:  sat stop " + m.ID
}
