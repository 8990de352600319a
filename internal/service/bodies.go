package service

import (
	"context"
	"encoding/json"
	"fmt"

	"satisfactory/internal/engine"
	"satisfactory/internal/format"
	"satisfactory/internal/journal"
	"satisfactory/internal/lease"
	"satisfactory/model"
	"satisfactory/protocol"
)

// bodies reads a caller's dataset with some of its bodies, in the order asked for. One that it lacks is nil.
func (s *Service) bodies(ctx context.Context, ref Ref, kinds ...lease.Body) (journal.State, [][]byte, error) {
	state, blobs, err := s.store.Bodies(ctx, ref.ID, kinds...)
	if err := ref.check(state, err); err != nil {
		return state, nil, err
	}
	if err := state.Gone(); err != nil {
		return state, nil, err
	}
	bodies := make([][]byte, len(kinds))
	for i, kind := range kinds {
		if bodies[i], err = blobs[kind].Unpack(); err != nil {
			return state, nil, fmt.Errorf("the %s of %s: %w", kind, state.ID, err)
		}
	}
	return state, bodies, nil
}

// opened is a dataset whose request is read, under its resolved settings.
type opened struct {
	state    journal.State
	document *format.Document
	plan     []byte
}

func (s *Service) open(ctx context.Context, ref Ref) (opened, error) {
	state, bodies, err := s.bodies(ctx, ref, lease.BodyRequest, lease.BodyPlan)
	if err != nil {
		return opened{}, err
	}
	m, err := s.Catalog.Find(state.Model)
	if err != nil {
		return opened{}, err
	}
	document, err := format.ReadRequest(m, bodies[0])
	if err != nil {
		return opened{}, err
	}
	document.Config = state.Settings()
	return opened{state: state, document: document, plan: bodies[1]}, nil
}

// Loaded is a dataset ready to be explained. Its Instance is a model's code: call it under engine.Contain.
type Loaded struct {
	Metadata protocol.Metadata
	// Document holds the input and the resolved settings.
	Document *format.Document
	Instance *model.Instance
	// Plan is the best so far if Solved, and otherwise the input's own.
	Plan   model.Plan
	Solved bool

	state journal.State
}

// Weights gives the settings that a Result carries.
func (l *Loaded) Weights() protocol.Config {
	return protocol.Config{Model: inheritable(l.Document.Model, l.state).Model}
}

func (o opened) compile() (*Loaded, error) {
	loaded := &Loaded{Metadata: o.state.Metadata(protocol.WaitWorker), Document: o.document, Solved: o.state.HasPlan(), state: o.state}
	return loaded, engine.Contain(func() error {
		var issues []protocol.Issue
		if loaded.Instance, issues = o.document.Compile(); loaded.Instance == nil {
			return format.Refusal(issues)
		}
		if loaded.Solved {
			return json.Unmarshal(o.plan, &loaded.Plan)
		}
		loaded.Plan = loaded.Instance.Problem.Given()
		return nil
	})
}

// Load compiles a dataset and reads its best plan. An invalid one gives a validation error that lists its faults.
func (s *Service) Load(ctx context.Context, ref Ref) (*Loaded, error) {
	o, err := s.open(ctx, ref)
	if err != nil {
		return nil, err
	}
	return o.compile()
}

// Result gives a dataset with its best plan so far, rendered from its input and the stored decisions.
func (s *Service) Result(ctx context.Context, ref Ref) (protocol.Result, error) {
	standing, err := s.standing(ctx, ref)
	if err != nil {
		return protocol.Result{}, err
	}
	if err := standing.Gone(); err != nil {
		return protocol.Result{}, err
	}
	m, err := s.Catalog.Find(standing.Model)
	if err != nil {
		return protocol.Result{}, err
	}
	var output []byte
	if standing.HasPlan() {
		loaded, err := s.Load(ctx, ref)
		if err != nil {
			return protocol.Result{}, err
		}
		standing.State = loaded.state // the plan may be a later one
		if err := engine.Contain(func() (err error) {
			output, err = format.Marshal(loaded.Instance.Problem.Output(loaded.Plan))
			return err
		}); err != nil {
			return protocol.Result{}, err
		}
	}
	return protocol.Result{
		Metadata: standing.Present(), ModelOutput: output, InputMetrics: standing.Metrics, KPIs: standing.KPIs,
		Config: protocol.Config{Model: inheritable(m, standing.State).Model},
	}, nil
}

// Input gives a dataset's modelInput as it was sent.
func (s *Service) Input(ctx context.Context, ref Ref) ([]byte, error) {
	o, err := s.open(ctx, ref)
	if err != nil {
		return nil, err
	}
	return o.document.RawInput, nil
}

// Request gives a dataset's request as it was sent. A child's holds its own input and the settings sent for it.
func (s *Service) Request(ctx context.Context, ref Ref) ([]byte, error) {
	_, bodies, err := s.bodies(ctx, ref, lease.BodyRequest)
	if err != nil {
		return nil, err
	}
	return bodies[0], nil
}

// Config gives a dataset's settings as they were resolved.
func (s *Service) Config(ctx context.Context, ref Ref) (protocol.Config, error) {
	standing, err := s.standing(ctx, ref)
	return standing.Settings(), err
}

// Validation gives all that a worker found in a dataset's input.
func (s *Service) Validation(ctx context.Context, ref Ref) (protocol.ValidationResult, error) {
	state, bodies, err := s.bodies(ctx, ref, lease.BodyIssues)
	if err != nil || state.Validation == nil {
		return protocol.ValidationResult{Status: protocol.ValidityPending, Issues: []protocol.Issue{}}, err
	}
	var issues []protocol.Issue
	if len(bodies[0]) > 0 {
		err = json.Unmarshal(bodies[0], &issues)
	}
	return protocol.Validated(issues), err
}

// Logs gives what workers wrote about a dataset.
func (s *Service) Logs(ctx context.Context, ref Ref) (protocol.Logs, error) {
	if _, _, err := s.bodies(ctx, ref); err != nil {
		return protocol.Logs{}, err
	}
	text, err := s.store.Log(ctx, ref.ID)
	return protocol.Logs{Details: text}, classify(err)
}
