package journal

import "context"

// ListEveryones is List for an operator: the datasets that are not purged, of the search's tenant or, if that is "",
// of all. It takes no notice of tags. With unfinished, it leaves out those that are final.
func ListEveryones(ctx context.Context, db DB, search Search, unfinished bool) ([]string, error) {
	rest := newest
	if unfinished {
		rest = `AND final_at IS NULL ` + newest
	}
	return ids(db.Query(ctx, `
		SELECT found.id FROM (SELECT id FROM tenants WHERE $1 IN ('', id)) t, `+shelves+`, LATERAL (
			SELECT id, n FROM datasets WHERE tenant_id = t.id AND model = m COLLATE "C" AND status = s COLLATE "C" AND purged = p `+rest,
		search.Tenant, search.Models, search.Statuses, []bool{false}, search.Offset, search.Limit))
}
