package every

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"path/filepath"
	"time"

	"satisfactory/client"
	"satisfactory/internal/format"
	"satisfactory/protocol"
)

// scene is one problem at a site. A step names what it needs by a $word, which the scene makes before the clock starts.
type scene struct {
	*site
	document *format.Document
	title    string
	made     map[string]string
}

func (s *scene) model() client.Model { return s.client.Model(s.document.Model.Name) }

func (s *scene) expand(ctx context.Context, text string) (_ string, err error) {
	text = os.Expand(text, func(word string) (value string) {
		if err == nil {
			value, err = s.make(ctx, word)
		}
		return value
	})
	return text, err
}

// make gives something new, for a step to change or use up, or else what keep gives.
func (s *scene) make(ctx context.Context, word string) (string, error) {
	switch word {
	case "name":
		return s.name(), nil
	case "path":
		return filepath.Join(s.Scratch, s.title+"-"+s.name()), nil
	case "tenant":
		tenant, err := s.client.CreateTenant(ctx, protocol.NewTenant{Name: s.name()})
		return tenant.ID, err
	case "key":
		key, err := s.admin.CreateKey(ctx, protocol.NewKey{})
		return key.ID, err
	case "member":
		member, err := s.admin.SetMember(ctx, protocol.Member{Subject: s.name(), Role: protocol.RoleMember})
		return member.Subject, err
	case "profile":
		profile, err := s.admin.CreateProfile(ctx, s.profile(""))
		return profile.ID, err
	case "webhook":
		hook, err := s.admin.CreateWebhook(ctx, protocol.Webhook{URL: s.receiver})
		s.undo = append(s.undo, func() { _ = s.admin.DeleteWebhook(ctx, hook.ID) }) // the step may have deleted it
		return hook.ID, err
	case "delivery":
		return s.delivery(ctx)
	case "unsolved":
		return s.submit(ctx, time.Hour, protocol.OperationNone, "final_at IS NOT NULL")
	case "claimed":
		return s.submit(ctx, time.Hour, protocol.OperationSolve, "epoch > 0")
	case "solving":
		return s.submit(ctx, time.Hour, protocol.OperationSolve, "status = 'SOLVING_ACTIVE'")
	case "busy":
		return worker, done(s.make(ctx, "solving"))
	case "drained":
		s.working = true
		return worker, nil
	case "ended":
		id, err := s.submit(ctx, time.Hour, protocol.OperationNone, "")
		return id, cmp.Or(err, s.tidy(ctx))
	case "purged":
		id, err := s.make(ctx, "ended")
		return id, cmp.Or(err, s.model().Dataset(id).Purge(ctx, false))
	}
	var err error
	if s.made[word] == "" {
		s.made[word], err = s.keep(ctx, word)
	}
	return s.made[word], err
}

// keep makes what all the steps of a scene share.
func (s *scene) keep(ctx context.Context, word string) (string, error) {
	m := s.document.Model
	lists := format.KeyedLists(m, s.document.Input)
	items := lists[len(lists)-1]
	switch word {
	case "model":
		return m.Name, nil
	case "demo":
		return m.Demos[0].ID, nil
	case "issue":
		return m.IssueTypes[0].Code, nil
	case "receiver":
		return s.receiver, nil
	case "item":
		return items.Keys[len(items.Keys)/2], nil
	case "holder":
		return lists[len(lists)-2].Keys[0], nil
	case "problem":
		request, err := s.request(time.Hour)
		if err != nil {
			return "", err
		}
		return s.Write(s.title+".json", request)
	case "solved":
		id, err := s.submit(ctx, time.Second, protocol.OperationSolve, "final_at IS NOT NULL")
		return id, cmp.Or(err, s.tidy(ctx))
	case "replanned":
		parent, err := s.make(ctx, "solved")
		if err = cmp.Or(err, s.work(ctx)); err != nil {
			return "", err
		}
		child, err := s.model().Dataset(parent).FromPatch(ctx, s.change(), protocol.Submission{})
		if err == nil {
			err = done(s.client.Dataset(child).Wait(ctx))
		}
		return child.ID, cmp.Or(err, s.tidy(ctx))
	case "json", "xlsx", "csv":
		path := filepath.Join(s.Scratch, s.title+"-plan."+word)
		if word == "csv" {
			path += "s/"
		}
		id, err := s.make(ctx, "solved")
		return path, cmp.Or(err, finished(s.command(ctx, "get", id, "-o", path).CombinedOutput()))
	}
	return "", fmt.Errorf("no scene has a $%s", word)
}

func (s *scene) request(limit time.Duration) ([]byte, error) {
	s.document.Config.Run.Termination.SpentLimit = protocol.Duration(limit)
	return s.document.Request()
}

// submit queues the problem. With a condition on its row, the worker takes it as far as that.
func (s *scene) submit(ctx context.Context, limit time.Duration, operation protocol.Operation, condition string) (string, error) {
	request, err := s.request(limit)
	if err != nil {
		return "", err
	}
	dataset, err := s.model().Submit(ctx, request, protocol.Submission{Operation: operation})
	if err != nil || condition == "" {
		return dataset.ID, err
	}
	if err := s.work(ctx); err != nil {
		return "", err
	}
	return dataset.ID, s.Until(ctx, `EXISTS (SELECT FROM datasets WHERE id = $1 AND `+condition+`)`, dataset.ID)
}

// change removes the first shift or visit.
func (s *scene) change() protocol.Change {
	lists := format.KeyedLists(s.document.Model, s.document.Input)
	items := lists[len(lists)-1]
	return protocol.Change{Patch: []protocol.PatchOperation{{Op: "remove", Path: items.Path(items.Keys[0])}}}
}

func (s *scene) profile(id string) protocol.Profile {
	return protocol.Profile{ID: id, Name: s.name(), Model: s.document.Model.Name}
}

func (s *scene) delivery(ctx context.Context) (string, error) {
	hook, err := s.make(ctx, "webhook")
	if err != nil {
		return "", err
	}
	id, err := s.submit(ctx, time.Hour, protocol.OperationSolve, "")
	if err = cmp.Or(err, done(s.client.TerminateAny(ctx, id, true))); err != nil {
		return "", err
	}
	if err := s.Until(ctx, `EXISTS (SELECT FROM deliveries WHERE webhook_id = $1 AND status = 'delivered')`, hook); err != nil {
		return "", err
	}
	err = s.Pool.QueryRow(ctx, `SELECT id FROM deliveries WHERE webhook_id = $1`, hook).Scan(&id)
	return id, err
}
