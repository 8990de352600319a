package client

import (
	"context"
	"net/http"

	"satisfactory/protocol"
)

const platformPath = "/api/platform/v1"

// Workers lists the workers. It is for operators.
func (c *Client) Workers(ctx context.Context) ([]protocol.Worker, error) {
	return get[[]protocol.Worker](ctx, c, at(platformPath, "ops", "workers"), nil)
}

// Drain makes a worker hand back its datasets and take no more, and returns once it holds none. It is for operators.
func (c *Client) Drain(ctx context.Context, workerID string) (protocol.Worker, error) {
	return c.orderWorker(ctx, workerID, "drain")
}

// Undrain lets a drained worker take datasets again. It is for operators.
func (c *Client) Undrain(ctx context.Context, workerID string) (protocol.Worker, error) {
	return c.orderWorker(ctx, workerID, "undrain")
}

func (c *Client) orderWorker(ctx context.Context, workerID, order string) (protocol.Worker, error) {
	return call[protocol.Worker](ctx, c, request{method: http.MethodPost, route: at(platformPath, "ops", "workers", workerID, order), repeatable: true})
}
