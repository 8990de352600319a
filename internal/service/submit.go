package service

import (
	"context"
	"crypto/rand"
	"errors"
	"strings"

	"github.com/jackc/pgx/v5"

	"satisfactory/internal/engine"
	"satisfactory/internal/format"
	"satisfactory/internal/journal"
	"satisfactory/internal/queue"
	"satisfactory/protocol"
)

// draft is a dataset that is about to be created.
type draft struct {
	submission protocol.Submission
	document   *format.Document
	request    []byte
	// parent is zero unless the dataset is a child.
	parent journal.State
	replan bool
}

// Submit stores a request, {modelInput, config}, as a new dataset and queues it. A request of the wrong shape is
// refused and creates nothing. One that makes no sense is accepted, for a worker to find invalid.
func (s *Service) Submit(ctx context.Context, tenant, modelName string, request []byte, submission protocol.Submission) (protocol.Metadata, error) {
	m, err := s.Catalog.Find(modelName)
	if err != nil {
		return protocol.Metadata{}, err
	}
	return s.create(ctx, tenant, newKey(submission, "submit "+modelName, request), submission, func() (draft, error) {
		document, err := format.ReadRequest(m, request)
		return draft{document: document, request: request}, err
	})
}

// Tenant finds a tenant by its id or its name. The Identity has no key or role.
func (s *Service) Tenant(ctx context.Context, ref string) (protocol.Identity, error) {
	tenant, err := s.tenant(ctx, ref)
	return protocol.Identity{TenantID: tenant.ID, TenantName: tenant.Name, QueuePaused: tenant.Wait == protocol.WaitPaused}, err
}

func (s *Service) tenant(ctx context.Context, ref string) (queue.Tenant, error) {
	tenant, err := s.store.Tenant(ctx, ref)
	if errors.Is(err, pgx.ErrNoRows) {
		return tenant, protocol.Errorf(protocol.CodeNotFound, "there is no tenant %.64q. sat tenant list shows them", ref)
	}
	return tenant, classify(err)
}

// create makes the dataset that prepare drafts, unless its idempotency key has made one already.
func (s *Service) create(ctx context.Context, tenantID string, key idempotencyKey, submission protocol.Submission, prepare func() (draft, error)) (protocol.Metadata, error) {
	if err := checkSubmission(submission); err != nil {
		return protocol.Metadata{}, err
	}
	if first, err := s.recall(ctx, tenantID, key); err != nil || first.ID != "" {
		return first, err
	}
	var d draft
	if err := engine.Contain(func() (err error) { d, err = prepare(); return err }); err != nil {
		return protocol.Metadata{}, err
	}
	d.submission = submission
	if len(d.request) > protocol.MaxRequestBytes {
		return protocol.Metadata{}, protocol.Errorf(protocol.CodeTooLarge, "the limit of a request is %d MiB", protocol.MaxRequestBytes>>20)
	}
	blob := journal.Pack(d.request)
	tenant, err := s.tenant(ctx, tenantID)
	if err != nil {
		return protocol.Metadata{}, err
	}
	config, err := s.resolve(ctx, tenant, d)
	if err != nil {
		return protocol.Metadata{}, err
	}
	birth := Birth{Command: d.command(tenant.ID, config), Tenant: tenant, Request: blob, Key: key.key, Digest: key.digest}
	if birth.Command.Solve && d.takesOver(config) {
		birth.Supersedes = d.parent.ID
	}
	created, err := s.store.Insert(ctx, birth)
	if errors.Is(err, ErrKeyTaken) {
		return s.recall(ctx, tenant.ID, key)
	}
	return created.Metadata(tenant.Wait), err
}

func (d draft) command(tenant string, config protocol.Config) journal.Submit {
	origin := journal.Origin{ID: newID(), Tenant: tenant, Model: d.document.Model.Name, Priority: protocol.DefaultPriority}
	if d.parent.ID != "" {
		origin.ParentID, origin.OriginID, origin.Priority = d.parent.ID, d.parent.OriginID, d.parent.Priority
		if origin.OriginID == "" {
			origin.OriginID = d.parent.ID
		}
	}
	if d.submission.Priority != nil {
		origin.Priority = *d.submission.Priority
	}
	labels := journal.Labels{Name: config.Run.Name, Tags: distinct(config.Run.Tags)}
	config.Run.Name, config.Run.Tags = "", nil
	origin.Config = config
	return journal.Submit{Origin: origin, Labels: labels, Solve: d.submission.Operation != protocol.OperationNone}
}

// newID has 80 random bits.
func newID() string { return "ds_" + strings.ToLower(rand.Text()[:16]) }

// distinct drops repeats and keeps the order.
func distinct[T comparable](items []T) []T {
	var kept []T
	seen := map[T]bool{}
	for _, item := range items {
		if !seen[item] {
			kept, seen[item] = append(kept, item), true
		}
	}
	return kept
}

func checkSubmission(s protocol.Submission) error {
	faults := format.CheckLabels("", s.Name, s.Tags)
	check := func(ok bool, path, message string) {
		if !ok {
			faults = append(faults, protocol.Issue{Code: format.CodeWrongValue, Severity: protocol.SeverityError, Path: path, Message: message})
		}
	}
	check(s.Priority == nil || *s.Priority >= 0 && *s.Priority <= protocol.MaxPriority, "priority", "expected 0 to 10")
	check(s.Operation == "" || s.Operation == protocol.OperationSolve || s.Operation == protocol.OperationNone, "operation", "expected SOLVE or NONE")
	check(s.Select == "" || s.Select == protocol.SelectSolved || s.Select == protocol.SelectUnsolved, "select", "expected SOLVED or UNSOLVED")
	check(len(s.IdempotencyKey) <= protocol.MaxNameLength && storable(s.IdempotencyKey), "Idempotency-Key", "expected at most 255 bytes of text")
	return format.Refusal(faults)
}
