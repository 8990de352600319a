package service

import (
	"context"
	"slices"

	"satisfactory/internal/format"
	"satisfactory/internal/journal"
	"satisfactory/internal/lease"
	"satisfactory/protocol"
)

// FromInput makes a child that starts from its parent's input. The body is {config}, or nothing.
func (s *Service) FromInput(ctx context.Context, parent Ref, body []byte, submission protocol.Submission) (protocol.Metadata, error) {
	return s.create(ctx, parent.Tenant, newKey(submission, "from-input "+parent.ID, body), submission, func() (draft, error) {
		return s.child(ctx, parent, body, false, submission.Select == protocol.SelectSolved)
	})
}

// FromPatch makes a child that starts from its parent's best plan, patched. The body is {patch, config}. Such a replan
// supersedes a parent that is still solving.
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
	// A dataset that was only scored holds its plan, if it has one, in its input.
	fromPlan = fromPlan && (parent.state.HasPlan() || parent.state.Final() && parent.state.Status == protocol.StatusComputed)
	if fromPlan {
		loaded, err := parent.compile()
		if err != nil {
			return draft{}, err
		}
		if fromPlan = loaded.Solved || slices.ContainsFunc(loaded.Plan, func(row []int32) bool { return len(row) > 0 }); loaded.Solved {
			document.Input = loaded.Instance.Problem.Output(loaded.Plan)
		}
	}
	if patching {
		if document.Input, err = format.Patch(m, document.Input, change.Patch); err != nil {
			return draft{}, err
		}
	}
	if patching || fromPlan {
		if document.RawInput, err = format.Marshal(document.Input); err != nil {
			return draft{}, err
		}
	}
	request, err := document.Request()
	return draft{document: document, request: request, parent: parent.state, replan: patching && fromPlan}, err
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
