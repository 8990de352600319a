package client

import (
	"context"
	"net/http"
	"net/url"

	"satisfactory/protocol"
)

// AllDatasets gives a page of the datasets of one tenant or, given "", of all. It is for operators.
func (c *Client) AllDatasets(ctx context.Context, tenant string, statuses []protocol.Status, paging protocol.Paging) (protocol.PageOf[protocol.TenantDataset], error) {
	query := pagingQuery(paging, map[string]string{"tenant": tenant})
	query["status"] = filterQuery(protocol.Filter{Statuses: statuses})["status"]
	return get[protocol.PageOf[protocol.TenantDataset]](ctx, c, at(platformPath, "ops", "datasets"), query)
}

// UnfinishedDatasets is AllDatasets for those that wait or are solving.
func (c *Client) UnfinishedDatasets(ctx context.Context, tenant string, paging protocol.Paging) (protocol.PageOf[protocol.TenantDataset], error) {
	query := pagingQuery(paging, map[string]string{"tenant": tenant, "unfinished": "true"})
	return get[protocol.PageOf[protocol.TenantDataset]](ctx, c, at(platformPath, "ops", "datasets"), query)
}

// TerminateAny ends a solve of any tenant, and keeps its best plan. It is for operators.
func (c *Client) TerminateAny(ctx context.Context, id string, force bool) (protocol.Metadata, error) {
	return call[protocol.Metadata](ctx, c, request{
		method: http.MethodPost, route: at(platformPath, "ops", "datasets", id, "terminate"), query: forceQuery(force), repeatable: true,
	})
}

// Audit gives a page of the audit log of one tenant or, given "", of all. It is for operators.
func (c *Client) Audit(ctx context.Context, tenant string, paging protocol.Paging) (protocol.PageOf[protocol.AuditEntry], error) {
	return get[protocol.PageOf[protocol.AuditEntry]](ctx, c, at(platformPath, "ops", "audit"), pagingQuery(paging, map[string]string{"tenant": tenant}))
}

// PauseQueue makes workers take none of the tenant's datasets. Running solves carry on. It is for operators.
func (t Tenant) PauseQueue(ctx context.Context) (protocol.Tenant, error) {
	return t.orderQueue(ctx, "pause")
}

// ResumeQueue undoes PauseQueue. It is for operators.
func (t Tenant) ResumeQueue(ctx context.Context) (protocol.Tenant, error) {
	return t.orderQueue(ctx, "resume")
}

func (t Tenant) orderQueue(ctx context.Context, order string) (protocol.Tenant, error) {
	return call[protocol.Tenant](ctx, t.client, request{method: http.MethodPost, route: at(platformPath, "ops", "tenants", t.ref, "queue", order), repeatable: true})
}

// pagingQuery leaves out the filters that are empty.
func pagingQuery(paging protocol.Paging, filters map[string]string) url.Values {
	query := filterQuery(protocol.Filter{Page: paging.Page, Size: paging.Size})
	for name, value := range filters {
		if value != "" {
			query.Set(name, value)
		}
	}
	return query
}
