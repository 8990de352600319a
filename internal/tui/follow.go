package tui

import (
	"context"
	"sync"
	"time"

	"satisfactory/client"
	"satisfactory/internal/nap"
	"satisfactory/protocol"
)

// Follower is told how a dataset goes. Its functions are called one at a time, and any may be nil.
type Follower struct {
	// Event is given every event from the first, with the one before it. Old is set on those that were already past.
	Event func(before, now protocol.Metadata, old bool)
	// Pulse is given, every second or so, what changes without an event: the reason to wait, and the speed.
	Pulse func(protocol.Metadata)
	// Connection is told why the connection is lost, and nil when it is back.
	Connection func(lost error)
	// Lineage carries on into a child that supersedes the dataset.
	Lineage bool
}

// Follow returns a dataset's last metadata once it is final.
func (f Follower) Follow(ctx context.Context, c *client.Client, known protocol.Metadata) (protocol.Metadata, error) {
	var mu sync.Mutex
	var latest protocol.Metadata
	locked := func(do func()) {
		mu.Lock()
		defer mu.Unlock()
		do()
	}
	var pulse sync.WaitGroup
	defer pulse.Wait()
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	if first := known; f.Pulse != nil {
		pulse.Go(func() {
			for asked := first; nap.For(ctx, time.Second); {
				now, err := c.Dataset(asked).Metadata(ctx)
				locked(func() {
					if err == nil && now.ID == latest.ID && now.Seq == latest.Seq {
						f.Pulse(now)
					} else if latest.ID != "" {
						asked = latest
					}
				})
			}
		})
	}
	connection := func(lost error) {
		if f.Connection != nil {
			locked(func() { f.Connection(lost) })
		}
	}
	for {
		err := replay(ctx, c, known, connection, func(now protocol.Metadata) bool {
			locked(func() {
				if f.Event != nil {
					f.Event(latest, now, now.Seq < known.Seq)
				}
				latest = now
			})
			return true
		})
		if err != nil || !f.Lineage || latest.SupersededBy == "" {
			return latest, err
		}
		if known, err = c.Model(known.Model).Dataset(latest.SupersededBy).Metadata(ctx); err != nil {
			return latest, err
		}
	}
}

// replay gives a dataset's events from the first, while more are wanted. A stream ends at a final frame, but a dataset
// that was only scored at first may have been solved since: known says how far it has come.
func replay(ctx context.Context, c *client.Client, known protocol.Metadata, connection func(error), more func(protocol.Metadata) bool) error {
	for seq := int64(0); ; {
		from := seq
		for now, err := range c.Dataset(known).Events(ctx, client.EventOptions{After: &from, OnConnection: connection}) {
			if err != nil || !more(now) {
				return err
			}
			seq = now.Seq
		}
		if seq == from || seq >= known.Seq {
			return nil
		}
	}
}

// Stopwatch tells the time that a solve has spent between the moments when its worker says so.
type Stopwatch struct {
	spent time.Duration
	// since is zero while no worker has the dataset.
	since time.Time
}

// Set takes the latest word.
func (w *Stopwatch) Set(m protocol.Metadata) {
	if spent := time.Duration(m.Spent); m.Final || m.WorkerID == "" {
		*w = Stopwatch{spent: spent}
	} else if w.since.IsZero() || spent > w.Spent() {
		*w = Stopwatch{spent: spent, since: time.Now()}
	}
}

// Spent is the time by now.
func (w *Stopwatch) Spent() time.Duration {
	if w.since.IsZero() {
		return w.spent
	}
	return w.spent + time.Since(w.since)
}
