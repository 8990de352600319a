package service_test

import (
	"testing"

	"satisfactory/internal/models/toy"
	"satisfactory/protocol"

	. "satisfactory/internal/expect"
)

func (s *scene) patch(parent, patch string) (child string, disruption int64) {
	child = Must(s.FromPatch(s.t.Context(), ref(parent), []byte(patch), protocol.Submission{})).ID
	return child, Must(s.Config(s.t.Context(), ref(child))).Model.Overrides["disruptionWeight"]
}

func TestAReplanOfAQueuedReplanIsAReplan(t *testing.T) {
	s := newScene(t)
	first := s.submit(toy.New(3), protocol.Submission{})
	Must(s.report(s.claim(worker("w1")), 2))
	middle, _ := s.patch(first, `[{"op": "remove", "path": "/jobs/[id=j3]"}]`)
	last, disruption := s.patch(middle, `[{"op": "remove", "path": "/jobs/[id=j2]"}]`)
	Equal(t, "disruption", disruption, 10)
	Equal(t, "superseded by", s.metadata(middle).SupersededBy, last)
	Equal(t, "input", string(Must(s.Input(t.Context(), ref(last)))), `{"bins":2,"jobs":[{"id":"j1","size":1,"bin":1}]}`)
}

func TestAReplanLeavesAParentThatIsOnlyToBeScored(t *testing.T) {
	s := newScene(t)
	parent := s.submit(&toy.Input{Bins: 1, Jobs: []toy.Job{{ID: "a", Size: 1, Bin: 1}}}, protocol.Submission{Operation: protocol.OperationNone})
	_, disruption := s.patch(parent, `[]`)
	Equal(t, "disruption", disruption, 10)
	Equal(t, "the parent is final", s.metadata(parent).Final, false)
}

func TestAnInvalidReplanLeavesItsParentSolvingAndCanBeMended(t *testing.T) {
	s := newScene(t)
	parent := s.submit(toy.New(3), protocol.Submission{})
	held := s.claim(worker("w1"))
	Must(s.report(held, 1))
	for fault, cure := range map[string]string{
		`[{"op": "add", "path": "/jobs/[id=j2]/bin", "value": 9}]`:       `[{"op": "remove", "path": "/jobs/[id=j2]/bin"}]`,
		`[{"op": "add", "path": "/fault", "value": "PANIC_IN_COMPILE"}]`: `[{"op": "remove", "path": "/fault"}]`,
	} {
		faulty, _ := s.patch(parent, fault)
		Equal(t, "the parent is final", s.metadata(parent).Final, false)
		_, disruption := s.patch(faulty, cure)
		Equal(t, "disruption once mended", disruption, 10)
	}
	Must(s.report(held, 2))
}
