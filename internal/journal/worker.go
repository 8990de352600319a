package journal

import (
	"cmp"
	"reflect"

	"satisfactory/internal/lease"
	"satisfactory/protocol"
)

// Work is a command from a worker. Its lease fences it.
type Work struct {
	Ref   lease.Ref
	Usage lease.Usage
	Act   Act
}

// Act is what a worker did: Check, Report, Complete, Fail or Release.
type Act interface {
	act(s State) ([]Event, error)
}

func (c Work) decide(s State) ([]Event, error) {
	name := reflect.TypeOf(c.Act).Name()
	if !s.Holds(c.Ref) {
		if s.Ending == (Ending{Token: c.Ref.Token, Command: name}) {
			return nil, nil
		}
		return nil, Fenced(c.Ref)
	}
	events, err := c.Act.act(s)
	for i := range events {
		events[i].Epoch, events[i].Command, events[i].Usage = c.Ref.Epoch, name, c.Usage
	}
	return events, err
}

// Fenced refuses a call about a lease that has ended.
func Fenced(ref lease.Ref) error {
	return conflict("the lease of epoch %d on %.64s has ended", ref.Epoch, ref.Dataset)
}

// Check records what validation and the plain scorer made of the input, and that the search is being set up.
type Check lease.Check

func (c Check) act(s State) ([]Event, error) {
	var events []Event
	summary := protocol.Validated(c.Issues).Summary()
	switch valid := summary.Summary != protocol.ValidityErrors; {
	case valid && c.Score == nil:
		return nil, protocol.Errorf(protocol.CodeBadRequest, "a valid input needs its score")
	case !valid && s.Score != nil:
		return []Event{{Kind: Ended, Failure: "a worker refused the input that another had accepted. See that all run the same version"}}, nil
	case s.Score == nil:
		validated := Event{Kind: Validated, Validation: &summary}
		if len(c.Issues) > 0 {
			validated.Body = lease.BodyIssues
		}
		if events = append(events, validated); !valid {
			return events, nil
		}
		events = append(events, Event{Kind: Computed, Score: c.Score, KPIs: c.KPIs, Metrics: c.Metrics})
	}
	if s.Solve && s.Started.IsZero() && !s.HasPlan() {
		events = append(events, Event{Kind: Started})
	}
	return events, nil
}

// Report offers a plan. It is recorded if it is the first, or strictly better.
type Report struct {
	Score protocol.Score
	KPIs  protocol.Figures
}

func (c Report) act(s State) ([]Event, error) {
	switch {
	case !s.Solve:
		return nil, conflict("%s is not to be solved", s.ID)
	case !s.improvedBy(c.Score):
		return nil, nil
	}
	return []Event{{Kind: Improved, Score: &c.Score, KPIs: c.KPIs, Body: lease.BodyPlan}}, nil
}

// Complete ends the dataset with the plan that it has.
type Complete struct{}

func (Complete) act(s State) ([]Event, error) { return []Event{{Kind: Ended, Reason: s.Stopping}}, nil }

// Fail ends the dataset as failed. Its best plan stays.
type Fail struct{ Message string }

func (c Fail) act(State) ([]Event, error) { //nolint:unparam // it is an Act
	return []Event{{Kind: Ended, Failure: cmp.Or(c.Message, "the worker gave no reason")}}, nil
}

// Release hands the dataset back to the queue, unless it was to stop anyway.
type Release struct{ Reason lease.Reason }

func (c Release) act(s State) ([]Event, error) {
	if s.Stopping != "" {
		return Complete{}.act(s)
	}
	return []Event{{Kind: Released, Reason: c.Reason}}, nil
}
