package journal

import (
	"fmt"
	"slices"
	"time"

	"satisfactory/internal/lease"
	"satisfactory/protocol"
)

// Command is something asked of a dataset.
type Command interface {
	// decide gives the events, without their numbers and times. None means that there is nothing to do.
	decide(s State) ([]Event, error)
}

// Decide gives the events that a command brings about at a time, or a *protocol.Error that refuses it.
func Decide(s State, command Command, now time.Time) ([]Event, error) {
	events, err := command.decide(s)
	for i := range events {
		events[i].Seq, events[i].At = s.Seq+int64(i)+1, now.UTC()
	}
	return events, err
}

// Change is what one command did.
type Change struct {
	Before, After State
	Events        []Event
}

// Apply decides a command and folds its events.
func Apply(s State, command Command, now time.Time) (Change, error) {
	events, err := Decide(s, command, now)
	if err != nil {
		return Change{}, err
	}
	after, err := Replay(s, events)
	return Change{Before: s, After: after, Events: events}, err
}

// Replay folds events in order.
func Replay(s State, events []Event) (State, error) {
	for _, event := range events {
		var err error
		if s, err = Fold(s, event); err != nil {
			return s, err
		}
	}
	return s, nil
}

func conflict(format string, args ...any) error {
	return protocol.Errorf(protocol.CodeConflict, format, args...)
}

// Gone refuses to touch the bodies of a purged dataset. It is nil for any other.
func (s State) Gone() error {
	switch {
	case s.Erased():
		return protocol.Errorf(protocol.CodeGone, "%s was purged, and its input and plan are erased", s.ID)
	case s.Purged:
		return protocol.Errorf(protocol.CodeGone, "%s was purged. Until %s, sat restore %s brings it back", s.ID, s.EraseAt.Format(time.RFC3339), s.ID)
	}
	return nil
}

// Submit creates a dataset and queues it.
type Submit struct {
	Origin Origin
	Labels Labels
	Solve  bool
}

func (c Submit) decide(s State) ([]Event, error) {
	if s.Seq > 0 {
		return nil, conflict("%s exists already", s.ID)
	}
	return []Event{{Kind: Created, Origin: c.Origin, Labels: c.Labels, Body: lease.BodyRequest}, {Kind: Scheduled, Solve: c.Solve}}, nil
}

// Solve asks for a solve of a dataset that was submitted without one. Asking again while it lasts changes nothing.
type Solve struct{}

func (Solve) decide(s State) ([]Event, error) {
	switch {
	case s.Purged:
		return nil, s.Gone()
	case s.Final() && s.Status != protocol.StatusComputed:
		return nil, conflict("%s has ended as %s. To solve its problem again, make a child with sat replan or from-input", s.ID, s.Status)
	case s.Solve:
		return nil, nil
	case !s.Final() && s.Stopping != "":
		return nil, conflict("%s is being stopped", s.ID)
	case s.Leased():
		// Its worker was told not to solve, so the lease is taken back.
		return []Event{{Kind: Released, Epoch: s.Epoch}, {Kind: Scheduled, Solve: true}}, nil
	}
	return []Event{{Kind: Scheduled, Solve: true}}, nil
}

// Claim gives a waiting dataset to a worker.
type Claim struct{ Worker, Token string }

func (c Claim) decide(s State) ([]Event, error) {
	if !s.Waiting() {
		return nil, conflict("%s is not waiting", s.ID)
	}
	return []Event{{Kind: Claimed, Epoch: s.Epoch + 1, Worker: c.Worker, Token: c.Token}}, nil
}

// Expire takes back a lease that was not renewed.
type Expire struct {
	Epoch int64
	Usage lease.Usage
}

func (c Expire) decide(s State) ([]Event, error) { //nolint:unparam // it is a Command
	if !s.Leased() || s.Epoch != c.Epoch {
		return nil, nil
	}
	events := []Event{{Kind: Expired, Epoch: c.Epoch, Usage: c.Usage}}
	switch {
	case s.Stopping != "":
		events = append(events, Event{Kind: Ended, Reason: s.Stopping})
	case s.Lost+1 >= MaxLostLeases:
		events = append(events, Event{Kind: Ended, Failure: fmt.Sprintf(
			"%d workers were lost while they held it, the last being %s. See whether they run out of memory", MaxLostLeases, s.Worker)})
	}
	return events, nil
}

// Terminate ends a dataset with the plan that it has. Unless it is forced, a worker first gives its last report.
type Terminate struct {
	Reason lease.Reason
	Force  bool
	// Child is the dataset that supersedes this one, if any. It needs Force.
	Child string
	Usage lease.Usage
}

func (c Terminate) decide(s State) ([]Event, error) { //nolint:unparam // it is a Command
	switch {
	case s.Final():
		return nil, nil
	case c.Force || !s.Leased():
		return []Event{{Kind: Ended, Reason: c.Reason, Child: c.Child, Usage: c.Usage}}, nil
	case s.Stopping != "":
		return nil, nil
	}
	return []Event{{Kind: StopAsked, Reason: c.Reason, Usage: c.Usage}}, nil
}

// Relabel changes the name, the tags or both.
type Relabel protocol.MetadataChange

func (c Relabel) decide(s State) ([]Event, error) { //nolint:unparam // it is a Command
	labels := s.Labels
	if c.Name != nil {
		labels.Name = *c.Name
	}
	if c.Tags != nil {
		labels.Tags = append([]string(nil), *c.Tags...)
	}
	if labels.Name == s.Name && slices.Equal(labels.Tags, s.Tags) {
		return nil, nil
	}
	return []Event{{Kind: Relabelled, Labels: labels}}, nil
}

// Purge hides a final dataset's bodies, to be erased at a time.
type Purge struct{ EraseAt time.Time }

func (c Purge) decide(s State) ([]Event, error) {
	if !s.Final() || s.Purged {
		return nil, s.mustBeFinal()
	}
	return []Event{{Kind: Purged, EraseAt: c.EraseAt.UTC()}}, nil
}

// Erase removes a final dataset's bodies for good.
type Erase struct{}

func (Erase) decide(s State) ([]Event, error) {
	if !s.Final() || s.Erased() {
		return nil, s.mustBeFinal()
	}
	return []Event{{Kind: Erased}}, nil
}

func (s State) mustBeFinal() error {
	if s.Final() {
		return nil
	}
	return conflict("%s has not ended. Stop it first: sat stop %s", s.ID, s.ID)
}

// Restore undoes a Purge.
type Restore struct{}

func (Restore) decide(s State) ([]Event, error) {
	switch {
	case s.Erased():
		return nil, s.Gone()
	case s.Purged:
		return []Event{{Kind: Restored}}, nil
	}
	return nil, nil
}
