package service

import (
	"context"

	"satisfactory/internal/engine"
	"satisfactory/internal/format"
	"satisfactory/internal/freeze"
	"satisfactory/internal/journal"
	"satisfactory/internal/lease"
	"satisfactory/model"
	"satisfactory/protocol"
)

// FromInput makes a child that starts from its parent's input. The body is {config}, or nothing.
func (s *Service) FromInput(ctx context.Context, parent Ref, body []byte, submission protocol.Submission) (protocol.Metadata, error) {
	return s.create(ctx, parent.Tenant, newKey(submission, "from-input "+parent.ID, body), submission, func() (draft, error) {
		return s.child(ctx, parent, body, false, submission.Select == protocol.SelectSolved)
	})
}

// FromPatch makes a child that starts from its parent's best plan, patched. The body is {patch, config}. Such a replan
// supersedes a parent that is still to be solved, unless it is invalid.
func (s *Service) FromPatch(ctx context.Context, parent Ref, body []byte, submission protocol.Submission) (protocol.Metadata, error) {
	return s.create(ctx, parent.Tenant, newKey(submission, "from-patch "+parent.ID, body), submission, func() (draft, error) {
		return s.child(ctx, parent, body, true, submission.Select != protocol.SelectUnsolved)
	})
}

func (s *Service) child(ctx context.Context, ref Ref, body []byte, patching, fromPlan bool) (draft, error) {
	parent, err := s.open(ctx, ref)
	if err != nil {
		return draft{}, err
	}
	m := parent.document.Model
	change, err := format.ReadChange(m, body)
	switch {
	case err != nil:
		return draft{}, err
	case !patching && len(change.Patch) > 0:
		return draft{}, badRequest("from-input takes no patch. Send it to from-patch")
	}

	document := &format.Document{Model: m, Input: parent.document.Input, RawInput: parent.document.RawInput, Config: change.Config}
	solved := fromPlan && parent.state.HasPlan()
	if solved {
		loaded, err := parent.compile()
		if err != nil {
			return draft{}, err
		}
		document.Input = loaded.Instance.Problem.Output(loaded.Plan)
	}
	if patching {
		if document.Input, err = format.Patch(m, document.Input, change.Patch); err != nil {
			return draft{}, err
		}
	}
	if !fromPlan {
		if err := parent.keepsPast(document.Input); err != nil {
			return draft{}, err
		}
	}
	if patching || solved {
		if document.RawInput, err = format.Marshal(document.Input); err != nil {
			return draft{}, err
		}
	}
	request, err := document.Request()
	replan := patching && fromPlan && (solved || startsFromAPlan(parent.document, document))
	return draft{document: document, request: request, parent: parent.state, replan: replan}, err
}

// keepsPast refuses a child that is made from the dataset's input and freezes time that only its plan has filled.
func (o opened) keepsPast(child model.Input) error {
	before, after := freeze.Of(o.document.Model, o.document.Input), freeze.Of(o.document.Model, child)
	if after == before || !o.state.HasPlan() {
		return nil
	}
	loaded, err := o.compile()
	if err != nil {
		return err
	}
	if problem := loaded.Instance.Problem; freeze.LosesPast(problem, loaded.Plan, problem.Given(), before, after) {
		return protocol.Errorf(protocol.CodeBadRequest, "select=UNSOLVED starts from the input, and would lose what the plan has done before %s. "+
			"To keep that and plan the rest freely, leave select out and set disruptionWeight to 0. To plan the past again too, leave %s alone", after, freeze.Field)
	}
	return nil
}

// startsFromAPlan reports whether a parent that no worker has a plan for holds one in its input. An invalid parent
// cannot tell, so the child that mends it is asked.
func startsFromAPlan(parent, child *format.Document) bool {
	plan, valid := given(parent, parent.Config)
	if !valid {
		plan, _ = given(child, child.Config)
	}
	return !plan.Empty()
}

// given is the plan in a document's input, if that is valid under these settings. A model's panic counts as invalid
// here, and is left for a worker to report.
func given(document *format.Document, config protocol.Config) (plan model.Plan, valid bool) {
	err := engine.Contain(func() error {
		instance, issues := document.Model.Compile(document.Input, config.Model.Overrides)
		if instance == nil {
			return format.Refusal(issues)
		}
		plan = instance.Problem.Given()
		return nil
	})
	return plan, err == nil
}

// takesOver reports whether a draft that is to be solved ends its parent. It takes the resolved settings, because
// weights too can make an input invalid.
func (d draft) takesOver(config protocol.Config) bool {
	if !d.replan || !d.parent.Solve || d.parent.Final() {
		return false
	}
	_, valid := given(d.document, config)
	return valid
}

// supersede ends a parent in its child's transaction, after the child's request has gone over the wire.
func (t *transaction) supersede(ctx context.Context, parent, child string) error {
	state, now, err := journal.Lock(ctx, t, parent)
	if err != nil {
		return err
	}
	usage, err := t.lastWord(ctx, state)
	if err == nil {
		_, err = t.apply(state, now, journal.Terminate{Reason: lease.ReasonSuperseded, Force: true, Child: child, Usage: usage}, nil)
	}
	return err
}
