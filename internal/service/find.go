package service

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"slices"
	"strings"

	"satisfactory/internal/format"
	"satisfactory/internal/journal"
	"satisfactory/protocol"
)

// Metadata reads a dataset's metadata.
func (s *Service) Metadata(ctx context.Context, ref Ref) (protocol.Metadata, error) {
	standing, err := s.standing(ctx, ref)
	return standing.Present(), err
}

// List gives a page of a tenant's datasets, newest first. Purged ones are left out unless the filter includes expired.
func (s *Service) List(ctx context.Context, tenant string, filter protocol.Filter) (protocol.Page, error) {
	page := protocol.Page{Page: filter.Page, Size: cmp.Or(filter.Size, protocol.DefaultPageSize)}
	search := journal.Search{
		Tenant: tenant, Models: s.Catalog.Names(), Statuses: distinct(filter.Statuses), Tags: distinct(filter.Tags),
		IncludePurged: filter.IncludeExpired, Offset: int64(page.Page) * int64(page.Size), Limit: int64(page.Size) + 1,
	}
	if page.Page < 0 || page.Page > math.MaxInt32 || page.Size < 1 || page.Size > protocol.MaxPageSize {
		return page, badRequest("page counts from 0, and size is from 1 to %d", protocol.MaxPageSize)
	}
	if err := format.Refusal(format.CheckLabels("", "", search.Tags)); err != nil {
		return page, err
	}
	if err := checkStatuses(search.Statuses); err != nil {
		return page, err
	}
	if len(search.Statuses) == 0 {
		search.Statuses = protocol.Statuses()
	}
	if filter.Model != "" {
		if _, err := s.Catalog.Find(filter.Model); err != nil {
			return page, err
		}
		search.Models = []string{filter.Model}
	}
	ids, err := s.store.List(ctx, search)
	if err != nil {
		return page, classify(err)
	}
	page.HasMore = len(ids) > page.Size
	page.Content, err = s.metadataOf(ctx, ids[:min(len(ids), page.Size)])
	return page, err
}

func checkStatuses(statuses []protocol.Status) error {
	for _, status := range statuses {
		if !slices.Contains(protocol.Statuses(), status) {
			return badRequest("there is no status %.64q. There are: %s", status, strings.Trim(fmt.Sprint(protocol.Statuses()), "[]"))
		}
	}
	return nil
}

func (s *Service) metadataOf(ctx context.Context, ids []string) ([]protocol.Metadata, error) {
	standings, err := s.store.Standings(ctx, ids...)
	all := make([]protocol.Metadata, len(standings))
	for i, standing := range standings {
		all[i] = standing.Present()
	}
	return all, classify(err)
}

// Find tries ref as a whole id, then as a name (the newest that has it), then as the start of exactly one id. Several
// matches are a conflict that lists them.
func (s *Service) Find(ctx context.Context, tenant, ref string) (protocol.Metadata, error) {
	const listed = 10
	var matches []protocol.Metadata
	if ref != "" && storable(ref) {
		ids, err := s.store.Match(ctx, tenant, ref, listed+1)
		if err == nil {
			matches, err = s.metadataOf(ctx, ids)
		}
		if err != nil {
			return protocol.Metadata{}, classify(err)
		}
	}
	switch len(matches) {
	case 0:
		return protocol.Metadata{}, protocol.Errorf(protocol.CodeNotFound, "no dataset has the id or the name %.255q. sat list shows them", ref)
	case 1:
		return matches[0], nil
	}
	var names []string
	for _, match := range matches[:min(len(matches), listed)] {
		names = append(names, strings.TrimSuffix(fmt.Sprintf("%s %q", match.ID, match.Name), ` ""`))
	}
	if len(matches) > listed {
		names = append(names, "and more")
	}
	return protocol.Metadata{}, protocol.Errorf(protocol.CodeConflict, "%q is the start of several ids: %s. Give more of it", ref, strings.Join(names, ", "))
}

// Queue measures a tenant's queue or, given AnyTenant, the whole.
func (s *Service) Queue(ctx context.Context, tenant string) (protocol.Queue, error) {
	depth, err := s.store.Depth(ctx, strings.TrimPrefix(tenant, AnyTenant))
	return depth, classify(err)
}
