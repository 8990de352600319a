package queue

import (
	"context"
	"fmt"
	"strings"
	"time"

	"satisfactory/internal/journal"
	"satisfactory/internal/service"
	"satisfactory/protocol"
)

// listing gives one tenant all of the datasets, with statuses, models and tags that are common, rare, old or at odds.
func listing(ctx context.Context, s *stage) error {
	var weeks []string
	for week := range million/20000 + 1 {
		weeks = append(weeks, fmt.Sprint(journal.Signature(fmt.Sprint("week-", week))))
	}
	if err := s.Fill(ctx, fmt.Sprintf(`
		CREATE TEMP VIEW plan AS SELECT i, 'default' AS tenant,
			CASE WHEN i %% 5000 = 7 THEN '%s' ELSE 'toy' END AS model,
			CASE WHEN i %% 10000 = 2 THEN 'SOLVING_FAILED' WHEN i %% 20 = 0 THEN 'SOLVING_SCHEDULED' ELSE 'SOLVING_COMPLETED' END AS status,
			array_remove(ARRAY[CASE WHEN i %% 2 = 0 THEN 'even' ELSE 'odd' END, 'week-' || i / 20000, CASE WHEN i %% 50000 = 1 THEN 'rare' END], NULL) AS tags,
			CASE WHEN i %% 2 = 0 THEN %d ELSE %d END | ('{%s}'::bigint[])[i / 20000 + 1] | CASE WHEN i %% 50000 = 1 THEN %d ELSE 0 END AS signature
		FROM generate_series(1, %d) i`,
		s.Catalog[0].Name, journal.Signature("even"), journal.Signature("odd"), strings.Join(weeks, ","), journal.Signature("rare"), million), ""); err != nil {
		return err
	}
	type statuses = []protocol.Status
	latencyHeader()
	for _, row := range []struct {
		what   string
		filter protocol.Filter
	}{
		{"everything", protocol.Filter{}},
		{"200 to a page, with the expired", protocol.Filter{Size: 200, IncludeExpired: true}},
		{"page 100", protocol.Filter{Page: 100}},
		{"a rare model", protocol.Filter{Model: s.Catalog[0].Name}},
		{"a rare status", protocol.Filter{Statuses: statuses{protocol.StatusFailed}}},
		{"two statuses", protocol.Filter{Statuses: statuses{protocol.StatusScheduled, protocol.StatusCompleted}}},
		{"a common tag", protocol.Filter{Tags: []string{"even"}}},
		{"an old tag", protocol.Filter{Tags: []string{"week-0"}}},
		{"a rare tag", protocol.Filter{Tags: []string{"rare"}}},
		{"a tag and a status that never meet", protocol.Filter{Tags: []string{"odd"}, Statuses: statuses{protocol.StatusScheduled}}},
		{"a common tag and an old one", protocol.Filter{Tags: []string{"even", "week-0"}}},
		{"a common tag and a rare one", protocol.Filter{Tags: []string{"odd", "rare"}}},
		{"two weeks' tags, which never meet", protocol.Filter{Tags: []string{"week-3", "week-30"}}},
		{"two common tags that never meet", protocol.Filter{Tags: []string{"even", "odd"}}},
	} {
		if err := measure(row.what, 9, 20*time.Millisecond, median, func() (time.Duration, error) {
			began := time.Now()
			_, err := s.Service.List(ctx, service.DefaultTenant, row.filter)
			return time.Since(began), err
		}); err != nil {
			return err
		}
	}
	return nil
}
