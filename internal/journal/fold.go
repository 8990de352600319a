package journal

import (
	"fmt"
	"time"

	"satisfactory/internal/lease"
	"satisfactory/protocol"
)

// Kind is what happened.
type Kind string

// The kinds of event.
const (
	Created    Kind = "created"
	Scheduled  Kind = "scheduled"
	Claimed    Kind = "claimed"
	Validated  Kind = "validated"
	Computed   Kind = "computed"
	Started    Kind = "started"
	Improved   Kind = "improved"
	StopAsked  Kind = "stop-asked"
	Released   Kind = "released"
	Expired    Kind = "expired"
	Ended      Kind = "ended"
	Relabelled Kind = "relabelled"
	Purged     Kind = "purged"
	Restored   Kind = "restored"
	Erased     Kind = "erased"
)

// Event is one step in a dataset's life. Each kind sets the few fields that Fold reads for it.
type Event struct {
	Seq  int64     `json:"-"`
	At   time.Time `json:"-"`
	Kind Kind      `json:"-"`

	// Epoch is the lease that the event began or came from, and Command the worker's command behind it.
	Epoch   int64       `json:"epoch,omitempty"`
	Command string      `json:"command,omitempty"`
	Usage   lease.Usage `json:"usage,omitzero"`
	// Body refers to the blob that was stored with the event.
	Body lease.Body `json:"body,omitempty"`

	Origin     Origin                      `json:"origin,omitzero"`
	Labels     Labels                      `json:"labels,omitzero"`
	Solve      bool                        `json:"solve,omitempty"`
	Worker     string                      `json:"worker,omitempty"`
	Token      string                      `json:"token,omitempty"`
	Validation *protocol.ValidationSummary `json:"validation,omitempty"`
	Score      *protocol.Score             `json:"score,omitempty"`
	KPIs       protocol.Figures            `json:"kpis,omitempty"`
	Metrics    protocol.Figures            `json:"metrics,omitempty"`
	Reason     lease.Reason                `json:"reason,omitempty"`
	Failure    string                      `json:"failure,omitempty"`
	Child      string                      `json:"child,omitempty"`
	EraseAt    time.Time                   `json:"eraseAt,omitzero"`
}

// Fold gives the state after an event. It refuses one that is out of order, from a fenced epoch, or no improvement,
// so that no journal that replays can hold one.
func Fold(s State, e Event) (State, error) {
	if err := s.admit(e); err != nil {
		return s, err
	}
	s.Seq, s.Usage = e.Seq, s.Usage.Max(e.Usage)
	switch e.Kind {
	case Created:
		s.Origin, s.Labels, s.Status, s.Submitted = e.Origin, e.Labels, protocol.StatusCreated, e.At
	case Scheduled:
		s.Status, s.Solve, s.Queued = protocol.StatusScheduled, e.Solve, e.At
		s.FinalSeq, s.Ended, s.Stopping = 0, time.Time{}, ""
	case Claimed:
		s.Epoch, s.Worker, s.Token = e.Epoch, e.Worker, e.Token
	case Validated:
		s.Status, s.Validation = protocol.StatusValidated, e.Validation
		if e.Validation.Summary == protocol.ValidityErrors {
			s.end(e, protocol.StatusInvalid)
		}
	case Computed:
		s.Status, s.Score, s.KPIs, s.Metrics = protocol.StatusComputed, e.Score, e.KPIs, e.Metrics
		if !s.Solve {
			s.end(e, protocol.StatusComputed)
		}
	case Started:
		s.Status, s.Started = protocol.StatusStarted, e.At
	case Improved:
		if !s.HasPlan() {
			s.Status, s.Active = protocol.StatusActive, e.At
		}
		s.Score, s.KPIs, s.PlanSeq = e.Score, e.KPIs, e.Seq
	case StopAsked:
		s.Stopping = e.Reason
	case Released:
		s.dropLease(e)
	case Expired:
		s.Lost++
		s.dropLease(e)
	case Ended:
		s.Failure, s.SupersededBy = e.Failure, e.Child
		s.end(e, s.outcome())
	case Relabelled:
		s.Labels = e.Labels
	case Purged:
		s.Purged, s.EraseAt = true, e.EraseAt
	case Restored:
		s.Purged, s.EraseAt = false, time.Time{}
	case Erased:
		s.Purged, s.EraseAt, s.Validation = true, time.Time{}, withoutMessages(s.Validation)
	}
	return s, nil
}

func (s State) admit(e Event) error {
	switch {
	case e.Seq != s.Seq+1:
		return fmt.Errorf("journal: event %d of %s follows event %d", e.Seq, s.ID, s.Seq)
	case e.Kind == Claimed && (e.Epoch != s.Epoch+1 || !s.Waiting()):
		return fmt.Errorf("journal: event %d of %s claims epoch %d out of turn", e.Seq, s.ID, e.Epoch)
	case e.Kind != Claimed && e.Epoch != 0 && (e.Epoch != s.Epoch || !s.Leased()):
		return fmt.Errorf("journal: event %d of %s comes from epoch %d, which is fenced", e.Seq, s.ID, e.Epoch)
	case e.Kind == Improved && !s.improvedBy(*e.Score):
		return fmt.Errorf("journal: event %d of %s scores %s, no better than %s", e.Seq, s.ID, e.Score, s.Score)
	}
	return nil
}

func (s State) improvedBy(score protocol.Score) bool { return !s.HasPlan() || score.Better(*s.Score) }

func (s State) outcome() protocol.Status {
	switch {
	case s.Failure != "":
		return protocol.StatusFailed
	case s.HasPlan():
		return protocol.StatusCompleted
	}
	return protocol.StatusIncomplete
}

func (s *State) end(e Event, status protocol.Status) {
	s.Status, s.FinalSeq, s.Ended = status, e.Seq, e.At
	s.dropLease(e)
}

func (s *State) dropLease(e Event) {
	if e.Command != "" {
		s.Ending = Ending{Token: s.Token, Command: e.Command}
	}
	s.Worker, s.Token = "", ""
}

// withoutMessages drops the sentences of a summary, which quote the input.
func withoutMessages(summary *protocol.ValidationSummary) *protocol.ValidationSummary {
	if summary == nil {
		return nil
	}
	return new(protocol.ValidationResult{Status: summary.Summary}.Summary())
}
