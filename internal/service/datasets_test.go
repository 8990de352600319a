package service_test

import (
	"encoding/json"
	"strings"
	"testing"

	"satisfactory/internal/app/apptest"
	"satisfactory/internal/runner"
	"satisfactory/protocol"
)

func TestADatasetIsSolvedAndRead(t *testing.T) {
	s, ctx := newScene(t), t.Context()
	request := []byte("{ \"modelInput\": {\"bins\": 2,\n \"jobs\": [{\"id\": \"a\", \"size\": 3}, {\"id\": \"b\", \"size\": 4}, {\"id\": \"c\"}]} }")
	queued := must(s.Submit(ctx, tenant, "toy", request, protocol.Submission{Name: "week 5", Tags: []string{"leeds"}}))
	equal(t, "status", queued.SolverStatus, protocol.StatusScheduled)
	equal(t, "waiting for", queued.WaitingFor, protocol.WaitWorker)
	equal(t, "validation", must(s.Validation(ctx, ref(queued.ID))).Status, protocol.ValidityPending)
	equal(t, "output before a plan", len(must(s.Result(ctx, ref(queued.ID))).ModelOutput), 0)
	equal(t, "depth", must(s.Queue(ctx, tenant)).Depth, 1)

	apptest.Worker(t, s.app, runner.Options{ID: "w1"})
	apptest.Await(t, s.app, queued.ID, apptest.Final)
	result := must(s.Result(ctx, ref(queued.ID)))
	equal(t, "status", result.Metadata.SolverStatus, protocol.StatusCompleted)
	equal(t, "score", *result.Metadata.Score, protocol.Score{Soft: -(3*3 + 4*4)})
	equal(t, "output", string(result.ModelOutput), `{"bins":2,"jobs":[{"id":"a","size":3,"bin":1},{"id":"b","size":4,"bin":2},{"id":"c","bin":1}]}`)
	equal(t, "placed", result.KPIs["placed"], "3")
	equal(t, "jobs", result.InputMetrics["jobs"], "3")
	equal(t, "weights", string(must(json.Marshal(result.Config))), `{"model":{"overrides":{"imbalanceWeight":1,"unplacedWeight":1}}}`)
	equal(t, "request", string(must(s.Request(ctx, ref(queued.ID)))), string(request))
	equal(t, "input", string(must(s.Input(ctx, ref(queued.ID)))), string(request[16:len(request)-2]))
	equal(t, "the warning's line", must(s.Validation(ctx, ref(queued.ID))).Issues[0].Line, 2)
	if log := must(s.Logs(ctx, ref(queued.ID))).Details; !strings.Contains(log, "on worker w1") || !strings.Contains(log, "completed with 0hard/0medium/-25soft") {
		t.Errorf("the log is %q", log)
	}
	equal(t, "found", must(s.Find(ctx, tenant, "week 5")).ID, queued.ID)
	for _, tags := range [][]string{nil, {"leeds"}} {
		equal(t, "listed", len(must(s.List(ctx, tenant, protocol.Filter{Tags: tags})).Content), 1)
	}
	equal(t, "listed", len(must(s.List(ctx, tenant, protocol.Filter{Tags: []string{"leeds", "york"}})).Content), 0)
	equal(t, "workers", len(must(s.Workers(ctx))), 1)
	check(s.Sweep(ctx))
	check(s.CleanUp(ctx))
}
