// Package journal keeps a dataset as its events. Decide turns a command into events or a refusal, and Fold turns an
// event into the next state; neither reads a clock or does I/O. The rest of the package stores events, the folded row
// and the bodies. It knows no one model and nothing of HTTP.
package journal

import (
	"time"

	"satisfactory/internal/lease"
	"satisfactory/protocol"
)

// MaxLostLeases is how many lost leases fail a dataset.
const MaxLostLeases = 3

// Origin is what a dataset is born with and never changes.
type Origin struct {
	ID       string `json:"id"`
	Tenant   string `json:"tenant"`
	Model    string `json:"model"`
	ParentID string `json:"parentId,omitempty"`
	OriginID string `json:"originId,omitempty"`
	Priority int    `json:"priority"`
	// Config is resolved, but for the name and tags, which are Labels.
	Config protocol.Config `json:"config"`
}

// Labels are what users know a dataset by.
type Labels struct {
	Name string   `json:"name,omitempty"`
	Tags []string `json:"tags,omitempty"`
}

// Ending identifies the worker's command that ended a lease, so that its repeat can be told from a stale command.
type Ending struct {
	Token   string `json:"token"`
	Command string `json:"command"`
}

// State is the fold of a dataset's events. The zero value is a dataset that does not exist yet.
type State struct {
	Origin
	Labels
	Seq    int64           `json:"seq"`
	Status protocol.Status `json:"status"`
	// Solve says that a solve is asked for.
	Solve bool `json:"solve,omitempty"`

	Submitted time.Time `json:"submitted"`
	// Queued is the dataset's place in the queue, which it keeps when a lease is lost or released.
	Queued  time.Time `json:"queued,omitzero"`
	Started time.Time `json:"started,omitzero"`
	Active  time.Time `json:"active,omitzero"`

	// Epoch counts claims. Worker and Token are set while the latest is held.
	Epoch    int64        `json:"epoch,omitempty"`
	Worker   string       `json:"worker,omitempty"`
	Token    string       `json:"token,omitempty"`
	Ending   Ending       `json:"ending,omitzero"`
	Lost     int          `json:"lost,omitempty"`
	Stopping lease.Reason `json:"stopping,omitempty"`
	Usage    lease.Usage  `json:"usage,omitzero"`

	Validation *protocol.ValidationSummary `json:"validation,omitempty"`
	Metrics    protocol.Figures            `json:"metrics,omitempty"`
	// Score and KPIs are the best plan's or, until there is one, the input's.
	Score *protocol.Score  `json:"score,omitempty"`
	KPIs  protocol.Figures `json:"kpis,omitempty"`
	// PlanSeq is the event that brought the best plan, and FinalSeq the one that made the dataset final, or 0.
	PlanSeq  int64 `json:"planSeq,omitempty"`
	FinalSeq int64 `json:"finalSeq,omitempty"`

	Ended        time.Time `json:"ended,omitzero"`
	Failure      string    `json:"failure,omitempty"`
	SupersededBy string    `json:"supersededBy,omitempty"`
	Purged       bool      `json:"purged,omitempty"`
	// EraseAt is set while the bodies of a purged dataset are still there.
	EraseAt time.Time `json:"eraseAt,omitzero"`
}

// Final reports whether nothing more will happen unless someone asks for it.
func (s State) Final() bool { return s.FinalSeq > 0 }

// Leased reports whether a worker holds the dataset.
func (s State) Leased() bool { return s.Worker != "" }

// Waiting reports whether the dataset is in the queue.
func (s State) Waiting() bool { return !s.Queued.IsZero() && !s.Leased() && !s.Final() }

// HasPlan reports whether a worker has reported a plan.
func (s State) HasPlan() bool { return s.PlanSeq > 0 }

// Erased reports whether the bodies are gone for good.
func (s State) Erased() bool { return s.Purged && s.EraseAt.IsZero() }

// Holds reports whether ref is the present lease.
func (s State) Holds(ref lease.Ref) bool {
	return s.Leased() && ref.Epoch == s.Epoch && ref.Token == s.Token
}

// Mode says how much of the work is left for the next worker.
func (s State) Mode() lease.Mode {
	switch {
	case s.HasPlan():
		return lease.ModeWarm
	case s.Score != nil:
		return lease.ModeSolve
	}
	return lease.ModeFull
}

// Settings are the resolved settings, with the present name and tags.
func (s State) Settings() protocol.Config {
	config := s.Config
	config.Run.Name, config.Run.Tags = s.Name, s.Tags
	return config
}

// Metadata is the state as users see it. The journal does not know why a dataset waits, and is told.
func (s State) Metadata(waitingFor protocol.Wait) protocol.Metadata {
	if !s.Waiting() {
		waitingFor = ""
	}
	return protocol.Metadata{
		ID: s.ID, Model: s.Model, ParentID: s.ParentID, OriginID: s.OriginID, SupersededBy: s.SupersededBy,
		Name: s.Name, Tags: append([]string{}, s.Tags...), Priority: s.Priority,
		SolverStatus: s.Status, Score: s.Score, Seq: s.Seq,
		SubmitDateTime: s.Submitted, StartDateTime: optional(s.Started), ActiveDateTime: optional(s.Active),
		CompleteDateTime: optional(s.Ended), ShutdownDateTime: optional(s.Ended),
		ValidationResult: s.Validation, FailureMessage: s.Failure, Final: s.Final(), WaitingFor: waitingFor,
		Attempt: int(s.Epoch), WorkerID: s.Worker,
		Spent: protocol.Duration(s.Usage.Spent.Round(time.Millisecond)), MoveCount: s.Usage.Moves, MovesPerSecond: s.Usage.Speed,
	}
}

func optional(t time.Time) *time.Time {
	if t.IsZero() {
		return nil
	}
	return &t
}
