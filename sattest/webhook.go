package sattest

import (
	"context"
	"fmt"
	"net/http"

	"satisfactory/internal/journal"
	"satisfactory/internal/service"
	"satisfactory/internal/webhook"
	"satisfactory/protocol"
)

// Delivery waits for a dataset to end, and gives the request that a webhook at url would get, signed with
// WebhookSecret. Pass it to a handler, or send it. Each call gives the same event, as a retry does.
func (s *Server) Delivery(ctx context.Context, datasetID, url string) (*http.Request, error) {
	stream, err := s.service.Events(ctx, service.Ref{Tenant: service.DefaultTenant, ID: datasetID}, service.Watch{})
	if err != nil {
		return nil, err
	}
	defer stream.Close()
	for !stream.Over() {
		if _, err := stream.Next(ctx); err != nil {
			return nil, err
		}
	}
	ended, err := s.store.ending(datasetID)
	if err != nil {
		return nil, err
	}
	id := fmt.Sprintf("%s_%d", datasetID, ended.Seq)
	event := webhook.Ending(service.DefaultTenant, ended)
	event.ID = "evt_" + id
	return webhook.Request(ctx, s.service.Catalog, s.URL, protocol.Webhook{URL: url, Secret: WebhookSecret}, "dlv_"+id, event)
}

// ending gives a dataset's metadata as it was when it last became final, whatever has happened to it since.
func (m *memory) ending(id string) (last protocol.Metadata, err error) {
	defer m.lock()()
	var state journal.State
	for _, event := range m.get(id).events {
		if state, err = journal.Fold(state, event); err != nil {
			return last, err
		}
		if state.FinalSeq == event.Seq {
			last = state.Metadata("")
		}
	}
	return last, nil
}
