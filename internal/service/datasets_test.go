package service_test

import (
	"context"
	"encoding/json"
	"errors"
	"strings"
	"sync"
	"testing"

	"satisfactory/internal/app/apptest"
	"satisfactory/internal/models/toy"
	"satisfactory/internal/pipeline"
	"satisfactory/internal/runner"
	"satisfactory/internal/service"
	"satisfactory/protocol"

	. "satisfactory/internal/expect"
)

func TestADatasetIsSolvedAndRead(t *testing.T) {
	s, ctx := newScene(t), t.Context()
	request := []byte("{ \"modelInput\": {\"bins\": 2,\n \"jobs\": [{\"id\": \"a\", \"size\": 3}, {\"id\": \"b\", \"size\": 4}, {\"id\": \"c\"}]} }")
	queued := Must(s.Submit(ctx, tenant, "toy", request, protocol.Submission{Name: "week 5", Tags: []string{"leeds"}}))
	Equal(t, "status", queued.SolverStatus, protocol.StatusScheduled)
	Equal(t, "waiting for", queued.WaitingFor, protocol.WaitWorker)
	Equal(t, "validation", Must(s.Validation(ctx, ref(queued.ID))).Status, protocol.ValidityPending)
	Equal(t, "output before a plan", len(Must(s.Result(ctx, ref(queued.ID))).ModelOutput), 0)
	Equal(t, "depth", Must(s.Queue(ctx, tenant)).Depth, 1)

	apptest.Worker(t, s.app, runner.Options{ID: "w1"})
	apptest.Await(t, s.app, queued.ID, apptest.Final)
	result := Must(s.Result(ctx, ref(queued.ID)))
	Equal(t, "status", result.Metadata.SolverStatus, protocol.StatusCompleted)
	Equal(t, "score", *result.Metadata.Score, protocol.Score{Soft: -(3*3 + 4*4)})
	Equal(t, "output", string(result.ModelOutput), `{"bins":2,"jobs":[{"id":"a","size":3,"bin":1},{"id":"b","size":4,"bin":2},{"id":"c","bin":1}]}`)
	Equal(t, "placed", result.KPIs["placed"], "3")
	Equal(t, "jobs", result.InputMetrics["jobs"], "3")
	Equal(t, "weights", string(Must(json.Marshal(result.Config))), `{"model":{"overrides":{"imbalanceWeight":1,"unplacedWeight":1}}}`)
	Equal(t, "request", string(Must(s.Request(ctx, ref(queued.ID)))), string(request))
	Equal(t, "input", string(Must(s.Input(ctx, ref(queued.ID)))), string(request[16:len(request)-2]))
	Equal(t, "the warning's line", Must(s.Validation(ctx, ref(queued.ID))).Issues[0].Line, 2)
	if log := Must(s.Logs(ctx, ref(queued.ID))).Details; !strings.Contains(log, "on worker w1") || !strings.Contains(log, "completed with 0hard/0medium/-25soft") {
		t.Errorf("the log is %q", log)
	}
}

func TestAWrongRequestCreatesNothing(t *testing.T) {
	s, ctx, good := newScene(t), t.Context(), toy.New(1).Request()
	for name, submission := range map[string]protocol.Submission{
		"a NUL in the name": {Name: "a\x00b"}, "a long name": {Name: strings.Repeat("x", 256)}, "bytes for a tag": {Tags: []string{"\xff"}},
		"too many tags": {Tags: make([]string, 101)}, "priority": {Priority: new(11)}, "operation": {Operation: "GO"},
		"a long key": {IdempotencyKey: strings.Repeat("k", 256)},
	} {
		Refused(t, name, Err(s.Submit(ctx, tenant, "toy", good, submission)), protocol.CodeValidation)
	}
	Refused(t, "shape", Err(s.Submit(ctx, tenant, "toy", []byte(`{"modelInput": {"bins": "two"}}`), protocol.Submission{})), protocol.CodeValidation)
	Refused(t, "profile", Err(s.Submit(ctx, tenant, "toy", good, protocol.Submission{ConfigurationID: "fast"})), protocol.CodeBadRequest)
	Refused(t, "model", Err(s.Submit(ctx, tenant, "chess", good, protocol.Submission{})), protocol.CodeNotFound)
	Refused(t, "tenant", Err(s.Submit(ctx, "nobody", "toy", good, protocol.Submission{})), protocol.CodeNotFound)
	Equal(t, "datasets and blobs", s.count("datasets")+s.count("blobs"), 0)
}

func TestADatasetIsHiddenFromOtherTenantsAndModels(t *testing.T) {
	s, ctx := newScene(t), t.Context()
	id := s.submit(toy.New(1), protocol.Submission{Name: "mine"})
	for _, r := range []service.Ref{{Tenant: "other", ID: id}, {ID: id}, {Tenant: tenant, Model: "chess", ID: id}, ref("ds_none"), ref("a\x00")} {
		for _, err := range []error{
			Err(s.Metadata(ctx, r)), Err(s.Result(ctx, r)), Err(s.Input(ctx, r)), Err(s.Request(ctx, r)), Err(s.Config(ctx, r)),
			Err(s.Validation(ctx, r)), Err(s.Logs(ctx, r)), Err(s.Load(ctx, r)), Err(s.Solve(ctx, r)), Err(s.Terminate(ctx, r, true)),
			Err(s.Relabel(ctx, r, protocol.MetadataChange{})), s.Purge(ctx, r, true), s.Restore(ctx, r), Err(s.Events(ctx, r, service.Watch{})),
			Err(s.FromInput(ctx, r, nil, protocol.Submission{})), Err(s.FromPatch(ctx, r, nil, protocol.Submission{})),
		} {
			Refused(t, r.Tenant+" "+r.ID, err, protocol.CodeNotFound)
		}
	}
	for _, by := range []string{id, id[:6], "mine"} {
		Refused(t, by, Err(s.Find(ctx, "other", by)), protocol.CodeNotFound)
	}
}

func TestOneKeyMakesOneDataset(t *testing.T) {
	s, keyed := newScene(t), protocol.Submission{IdempotencyKey: "k"}
	ids := make([]string, 8)
	var together sync.WaitGroup
	for i := range ids {
		together.Go(func() { ids[i] = s.submit(toy.New(1), keyed) })
	}
	together.Wait()
	for _, id := range ids {
		Equal(t, "id", id, ids[0])
	}
	Equal(t, "blobs", s.count("blobs"), 1)
	Refused(t, "another request", Err(s.Submit(t.Context(), tenant, "toy", toy.New(2).Request(), keyed)), protocol.CodeConflict)
	s.sql(`UPDATE idempotency_keys SET expires_at = now()`)
	s.submit(toy.New(2), keyed)
	Equal(t, "datasets after a day", s.count("datasets"), 2)
}

func TestSettingsComeFromTheRequestTheParentAndTheModelUnderTheTenantsLimits(t *testing.T) {
	s, ctx := newScene(t), t.Context()
	s.sql(`UPDATE tenants SET max_thread_count = 3, lifetime_ceiling = '10 min'`)
	asked := protocol.Config{
		Run:   protocol.RunConfig{Name: "body", Tags: []string{"a", "a"}, MaxThreadCount: 8, Seed: new(int64(7))},
		Model: protocol.ModelConfig{Overrides: map[string]int64{"imbalanceWeight": 2, "disruptionWeight": 4}},
	}
	parent := Must(s.Submit(ctx, tenant, "toy", toy.New(2).Request(asked), protocol.Submission{Name: "query"})).ID
	child := Must(s.FromInput(ctx, ref(parent), []byte(`{"config": {"run": {"termination": {"moveCountLimit": 5}}}}`), protocol.Submission{})).ID
	settings := func(id string) string { return string(Must(json.Marshal(Must(s.Config(ctx, ref(id)))))) }
	Equal(t, "the parent's", settings(parent), `{"run":{"name":"query","tags":["a"],"maxThreadCount":3,"seed":7,"termination":{"spentLimit":"PT10M"}},`+
		`"model":{"overrides":{"disruptionWeight":4,"imbalanceWeight":2,"unplacedWeight":1}}}`)
	Equal(t, "the child's", settings(child), `{"run":{"name":"query","tags":["a"],"maxThreadCount":3,"seed":7,"termination":{"moveCountLimit":5}},`+
		`"model":{"overrides":{"disruptionWeight":0,"imbalanceWeight":2,"unplacedWeight":1}}}`)
}

func TestOnlyAReplanThatIsToBeSolvedSupersedesItsParent(t *testing.T) {
	s, ctx := newScene(t), t.Context()
	parent, patch := s.submit(toy.New(3), protocol.Submission{}), []byte(`{"patch": [{"op": "remove", "path": "/jobs/[id=j3]"}]}`)
	held := s.claim(worker("w1"))
	const unplaced, placed = `{"bins":2,"jobs":[{"id":"j1","size":1},{"id":"j2","size":2}]}`, `{"bins":2,"jobs":[{"id":"j1","size":1,"bin":1},{"id":"j2","size":2}]}`
	child := func(submission protocol.Submission, input string, disruption int64) protocol.Metadata {
		t.Helper()
		made := Must(s.FromPatch(ctx, ref(parent), patch, submission))
		Equal(t, "input", string(Must(s.Input(ctx, ref(made.ID)))), input)
		Equal(t, "disruption", Must(s.Config(ctx, ref(made.ID))).Model.Overrides["disruptionWeight"], disruption)
		return made
	}
	child(protocol.Submission{}, unplaced, 0) // there is no plan yet
	Must(s.report(held, 1))
	child(protocol.Submission{Select: protocol.SelectUnsolved}, unplaced, 0)
	child(protocol.Submission{Operation: protocol.OperationNone}, placed, 10)
	solved := Must(s.FromInput(ctx, ref(parent), nil, protocol.Submission{Select: protocol.SelectSolved}))
	Contains(t, "from-input, solved", string(Must(s.Input(ctx, ref(solved.ID)))), `"bin":1`)
	Refused(t, "a patch that fails", Err(s.FromPatch(ctx, ref(parent), []byte(`[{"op": "remove", "path": "/jobs/9"}]`), protocol.Submission{})), protocol.CodeValidation)
	Equal(t, "the parent is final", s.metadata(parent).Final, false)

	replan := child(protocol.Submission{}, placed, 10)
	Equal(t, "superseded by", s.metadata(parent).SupersededBy, replan.ID)
	Equal(t, "the parent's status", s.metadata(parent).SolverStatus, protocol.StatusCompleted)
	Refused(t, "the parent's worker", Err(s.report(held, 2)), protocol.CodeConflict)
	grandchild := Must(s.FromInput(ctx, ref(replan.ID), nil, protocol.Submission{}))
	Equal(t, "lineage", [2]string{grandchild.ParentID, grandchild.OriginID}, [2]string{replan.ID, parent})
	Check(s.Purge(ctx, ref(parent), true))
	Equal(t, "the child's own copy", string(Must(s.Input(ctx, ref(replan.ID)))), placed)
}

func TestADatasetIsScoredNowAndSolvedLater(t *testing.T) {
	s, ctx := newScene(t), t.Context()
	apptest.Worker(t, s.app, runner.Options{})
	id := s.submit(toy.New(2), protocol.Submission{Operation: protocol.OperationNone})
	scored := apptest.Await(t, s.app, id, apptest.Final)
	Equal(t, "status", scored.SolverStatus, protocol.StatusComputed)
	Equal(t, "score", *scored.Score, protocol.Score{Medium: -2})
	Equal(t, "final once asked", Must(s.Solve(ctx, ref(id))).Final, false)
	Equal(t, "score", *apptest.Await(t, s.app, id, apptest.Final).Score, protocol.Score{Soft: -5})
	Refused(t, "solving again", Err(s.Solve(ctx, ref(id))), protocol.CodeConflict)
}

func TestAModelsFaultFailsOnlyItsDataset(t *testing.T) {
	s, ctx := newScene(t), t.Context()
	apptest.Worker(t, s.app, runner.Options{Slots: 2})
	bystander := s.submit(toy.Endless(1), protocol.Submission{})
	for fault, message := range map[string]string{
		toy.PanicInCompile: "the model panicked: (", toy.PanicInSearch: "the model panicked: (", toy.Misreport: "but the plain scorer gives",
	} {
		failed := apptest.Await(t, s.app, s.submit(toy.New(3).With(fault), protocol.Submission{}), apptest.Final)
		Equal(t, fault, failed.SolverStatus, protocol.StatusFailed)
		Contains(t, fault, failed.FailureMessage, message)
		if fault == toy.PanicInSearch {
			Contains(t, "the best plan", string(Must(s.Result(ctx, ref(failed.ID))).ModelOutput), `"bin":1`)
		}
	}
	unreadable := apptest.Await(t, s.app, s.submit(toy.New(1).With(toy.PanicInOutput), protocol.Submission{}), apptest.Final)
	Contains(t, "rendering", Err(s.Result(ctx, ref(unreadable.ID))), "the model panicked")
	invalid := apptest.Await(t, s.app, s.submit(&toy.Input{Bins: 1, Jobs: []toy.Job{{ID: "a", Size: 1, Bin: 2}}}, protocol.Submission{}), apptest.Final)
	Equal(t, "status", invalid.SolverStatus, protocol.StatusInvalid)
	Refused(t, "loading it", Err(s.Load(ctx, ref(invalid.ID))), protocol.CodeValidation)

	apptest.Await(t, s.app, bystander, apptest.Solving)
	Equal(t, "the bystander", Must(s.Terminate(ctx, ref(bystander), false)).SolverStatus, protocol.StatusCompleted)
	stuck := s.submit(toy.New(1).With(toy.StuckInSetUp), protocol.Submission{})
	apptest.Await(t, s.app, stuck, func(m protocol.Metadata) bool { return m.SolverStatus == protocol.StatusStarted })
	Equal(t, "stopped in set-up", Must(s.Terminate(ctx, ref(stuck), false)).SolverStatus, protocol.StatusIncomplete)
}

func TestAPurgeCanBeUndoneUntilItIsErased(t *testing.T) {
	s, ctx := newScene(t), t.Context()
	id := s.submit(&toy.Input{Bins: 1, Jobs: []toy.Job{{ID: "Ada"}}}, protocol.Submission{Tags: []string{"t"}})
	Refused(t, "purging too soon", s.Purge(ctx, ref(id), false), protocol.CodeConflict)
	apptest.Worker(t, s.app, runner.Options{})
	Contains(t, "the warning", apptest.Await(t, s.app, id, apptest.Final).ValidationResult.Warnings, "Ada")

	Check(s.Purge(ctx, ref(id), false))
	Check(s.CleanUp(ctx))
	for _, err := range []error{
		Err(s.Result(ctx, ref(id))), Err(s.Input(ctx, ref(id))), Err(s.Request(ctx, ref(id))), Err(s.Logs(ctx, ref(id))),
		Err(s.Validation(ctx, ref(id))), Err(s.FromInput(ctx, ref(id), nil, protocol.Submission{})),
	} {
		Refused(t, "a purged body", err, protocol.CodeGone)
	}
	Equal(t, "listed", s.names(protocol.Filter{})+"|"+s.names(protocol.Filter{Tags: []string{"t"}}), "|")
	Equal(t, "listed with the expired", len(Must(s.List(ctx, tenant, protocol.Filter{Tags: []string{"t"}, IncludeExpired: true})).Content), 1)
	Check(s.Restore(ctx, ref(id)))
	Contains(t, "the restored plan", string(Must(s.Result(ctx, ref(id))).ModelOutput), "Ada")

	Check(s.Purge(ctx, ref(id), false))
	Equal(t, "due in a week", s.count(`datasets WHERE erase_at - now() BETWEEN '167 h' AND '168 h'`), 1)
	s.sql(`UPDATE datasets SET erase_at = now(), state = regexp_replace(state::text, '"eraseAt":"\d+', '"eraseAt":"2001')::json`)
	Check(s.CleanUp(ctx))
	Refused(t, "restoring the erased", s.Restore(ctx, ref(id)), protocol.CodeGone)
	Equal(t, "what is left of it", s.count("blobs")+s.count("log_lines")+s.count(`events WHERE data::text LIKE '%Ada%'`)+s.count(`datasets WHERE state::text LIKE '%Ada%'`), 0)
}

func TestADatasetDoesNotEndWithoutWhatGoesWithIt(t *testing.T) {
	s, ctx := newScene(t), t.Context()
	id, failure, told := s.submit(toy.New(1), protocol.Submission{}), errors.New("no job"), 0
	s.OnFinal = func(context.Context, *pipeline.Tx, string, protocol.Metadata) error { told++; return failure }
	Equal(t, "the error", Err(s.Terminate(ctx, ref(id), false)), failure)
	Equal(t, "final", s.metadata(id).Final, false)
	failure = nil
	for range 2 {
		Equal(t, "status", Must(s.Terminate(ctx, ref(id), false)).SolverStatus, protocol.StatusIncomplete)
	}
	Equal(t, "times told", told, 2)
	Equal(t, "the queue", Must(s.Queue(ctx, service.AnyTenant)), protocol.Queue{})
}
