package sattest_test

import (
	"fmt"
	"io"
	"testing"

	"satisfactory/client"
	"satisfactory/internal/models"
	"satisfactory/internal/models/toy"
	"satisfactory/protocol"
	"satisfactory/sattest"

	. "satisfactory/internal/expect"
)

func TestScripts(t *testing.T) {
	plan := func(first, second int) sattest.Step {
		return sattest.Plan(fmt.Appendf(nil, `{"bins": 2, "jobs": [{"id": "j1", "size": 1, "bin": %d}, {"id": "j2", "size": 2, "bin": %d}]}`, first, second))
	}
	lose := sattest.LoseWorker()
	for want, steps := range map[string][]sattest.Step{
		"SOLVING_INCOMPLETE 0hard/-2medium/0soft 1":                {},
		"SOLVING_COMPLETED 0hard/0medium/-5soft 1":                 {plan(1, 1), plan(1, 2), plan(2, 2)},
		"SOLVING_COMPLETED 0hard/0medium/-5soft 2":                 {plan(1, 1), lose, sattest.Solve(), plan(1, 2)},
		"SOLVING_FAILED 0hard/0medium/-9soft 1 out of memory":      {plan(1, 1), sattest.Fail("out of memory"), plan(1, 2)},
		"SOLVING_FAILED 0hard/-2medium/0soft 3 3 workers were":     {lose, lose, lose, plan(1, 2)},
		"SOLVING_FAILED 0hard/-2medium/0soft 1 sattest.Plan: the ": {sattest.Plan(toy.New(3).Request())},
	} {
		w := fake(t)
		w.script(steps...)
		m := Must(w.submit(toy.New(2), protocol.Submission{}).Wait(w.ctx))
		Contains(t, "the end", fmt.Sprintln(m.SolverStatus, m.Score, m.Attempt, m.FailureMessage), want)
	}
}

func TestAClientRidesOutRefusalsAndCuts(t *testing.T) {
	s, release := sattest.New(t, toy.Model), make(chan struct{})
	s.Script(sattest.Hold(release), sattest.Solve())
	s.Refuse(protocol.Errorf(protocol.CodeRateLimited, "later"), protocol.Errorf(protocol.CodeForbidden, "no"))
	c := s.Client()
	Refused(t, "the retry", Err(c.AboutMe(t.Context())), protocol.CodeForbidden)

	queued := Must(c.Model("toy").Submit(t.Context(), toy.New(1).Request(), protocol.Submission{}))
	var seq int64
	for m, err := range c.Dataset(queued).Events(t.Context(), client.EventOptions{After: new(seq), OnConnection: func(lost error) {
		if lost != nil {
			close(release)
		}
	}}) {
		seq++
		if Equal(t, "seq", Must(m, err).Seq, seq); m.SolverStatus == protocol.StatusStarted {
			s.CutConnections()
		}
	}
	body := func() string { return string(Must(io.ReadAll(Must(s.Delivery(t.Context(), queued.ID, "/")).Body))) }
	first := body()
	Must(c.Dataset(queued).Change(t.Context(), protocol.MetadataChange{Name: new("renamed")}))
	Equal(t, "a repeated delivery", body(), first)
}

func TestEachModelIsSolvedTheSameEveryTime(t *testing.T) {
	c := sattest.New(t).Client()
	for _, m := range models.Builtin() {
		request := Must(c.Model(m.Name).Demo(t.Context(), m.Demos[0].ID))
		solve := func() protocol.Result {
			d := c.Dataset(Must(c.Model(m.Name).Submit(t.Context(), request, protocol.Submission{})))
			Equal(t, m.Name, Must(d.Wait(t.Context())).SolverStatus, protocol.StatusCompleted)
			return Must(d.Result(t.Context()))
		}
		first := solve()
		Equal(t, m.Name+": hard score", first.Metadata.Score.Hard, 0)
		Equal(t, m.Name+": the same plan", string(solve().ModelOutput) == string(first.ModelOutput), true)
	}
}

// BenchmarkATest starts a server, solves a small roster on it, and closes it.
func BenchmarkATest(b *testing.B) {
	request := []byte(`{"modelInput": {"employees": [{"name": "Ada"}, {"name": "Bo"}], "shifts": [{"id": "early", "start": "2027-02-03T06:00", "end": "2027-02-03T14:00"}]}}`)
	for b.Loop() {
		s := sattest.Start()
		c := s.Client()
		Must(c.Dataset(Must(c.Model("employee-scheduling").Submit(b.Context(), request, protocol.Submission{}))).Wait(b.Context()))
		s.Close()
	}
}
