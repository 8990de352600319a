package sattest

import (
	"cmp"
	"crypto/rand"
	"encoding/json"
	"fmt"

	"satisfactory/internal/engine"
	"satisfactory/internal/format"
	"satisfactory/internal/journal"
	"satisfactory/internal/lease"
	"satisfactory/internal/runner"
	"satisfactory/internal/service"
	"satisfactory/model"
)

// changed announces a change, and gives a dataset that was just queued its worker.
func (s *Server) changed(change journal.Change) {
	s.service.Announce(change)
	if change.Events[len(change.Events)-1].Kind != journal.Scheduled {
		return
	}
	var steps []Step
	if change.After.Solve {
		var scripted bool
		if steps, scripted = next(s, &s.scripts); !scripted {
			steps = []Step{Solve()}
		}
	}
	w := &worker{Server: s, state: change.After}
	s.workers.Go(func() { w.run(steps) })
}

// worker plays one dataset's script. Once the dataset has been ended for it, the journal refuses all that it does.
type worker struct {
	*Server
	state    journal.State
	document *format.Document
	instance *model.Instance
}

func (w *worker) run(steps []Step) {
	if w.claim() != nil {
		return
	}
	var ending journal.Act = journal.Complete{}
	if err := engine.Contain(func() error {
		err := w.check()
		for i := 0; i < len(steps) && err == nil && !w.state.Final(); i++ {
			err = steps[i].run(w)
		}
		return err
	}); err != nil {
		ending = journal.Fail{Message: err.Error()}
	}
	_ = w.act(ending, nil) // it is refused if the dataset has ended already
}

// claim fails if the dataset was ended or queued anew since the worker last saw it, which makes it another's.
func (w *worker) claim() error {
	defer w.store.lock()()
	d := w.store.get(w.state.ID)
	if d.Solve != w.state.Solve {
		return journal.Fenced(lease.Ref{Dataset: d.ID})
	}
	state, err := w.store.apply(d, journal.Claim{Worker: fmt.Sprint("sattest-", d.Epoch+1), Token: rand.Text()}, nil)
	if err == nil {
		w.state = state
	}
	return err
}

func (w *worker) act(act journal.Act, body []byte) error {
	ref := lease.Ref{Dataset: w.state.ID, Epoch: w.state.Epoch, Token: w.state.Token}
	state, err := w.store.work(w.state.ID, journal.Work{Ref: ref, Act: act}, body)
	if err == nil {
		w.state = state
	}
	return err
}

func (w *worker) check() error {
	request, err := w.service.Request(w.life, service.Ref{Tenant: service.DefaultTenant, ID: w.state.ID})
	if err != nil {
		return err
	}
	if w.document, err = format.ReadFile(w.service.Catalog, w.state.Model, request); err != nil {
		return err
	}
	w.document.Config = w.state.Settings()
	outcome, err := runner.Session{Document: w.document, CheckOnly: true}.Run(w.life)
	if err != nil {
		return err
	}
	w.instance = outcome.Instance
	issues, err := json.Marshal(outcome.Check.Issues)
	return cmp.Or(err, w.act(journal.Check(outcome.Check), issues))
}

func (w *worker) report(plan model.Plan) error {
	body, err := json.Marshal(plan)
	return cmp.Or(err, w.act(journal.Report{Score: w.instance.Score(plan), KPIs: w.instance.Problem.KPIs(plan)}, body))
}
