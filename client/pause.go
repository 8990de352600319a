package client

import (
	"context"
	"net/http"
)

// PauseQueue keeps workers from claiming a tenant's datasets. Running solves carry on. It is for operators.
func (c *Client) PauseQueue(ctx context.Context, tenant string) error {
	return c.orderQueue(ctx, tenant, "pause")
}

// ResumeQueue undoes PauseQueue. It is for operators.
func (c *Client) ResumeQueue(ctx context.Context, tenant string) error {
	return c.orderQueue(ctx, tenant, "resume")
}

func (c *Client) orderQueue(ctx context.Context, tenant, order string) error {
	_, err := c.fetch(ctx, request{method: http.MethodPost, route: at(platformPath, "ops", "tenants", tenant, "queue", order), repeatable: true})
	return err
}
