package webhook

import (
	"bytes"
	"context"
	"crypto/tls"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"strings"
	"time"

	"satisfactory/model"
	"satisfactory/protocol"
)

// attemptTimeout is how long a receiver has to answer.
const attemptTimeout = 5 * time.Second

// send makes one attempt.
func (h *Hooks) send(ctx context.Context, d delivery) protocol.DeliveryAttempt {
	ctx, cancel := context.WithTimeout(ctx, attemptTimeout)
	defer cancel()
	began := time.Now()
	status, err := h.post(ctx, d)
	attempt := protocol.DeliveryAttempt{At: began.UTC(), Status: status, Duration: protocol.Duration(time.Since(began).Round(time.Millisecond))}
	switch {
	case err != nil:
		attempt.Error = explain(err)
	case status/100 == 3:
		attempt.Error = fmt.Sprintf("the receiver answered %d, and redirects are not followed", status)
	case status/100 != 2:
		attempt.Error = fmt.Sprintf("the receiver answered %d", status)
	}
	return attempt
}

// Request makes the signed request of one attempt at a delivery. publicURL may be "".
func Request(ctx context.Context, catalog model.Catalog, publicURL string, hook protocol.Webhook, deliveryID string, event protocol.Event) (*http.Request, error) {
	if data := &event.Data; data.Model != "" {
		data.OutputLink = strings.TrimRight(publicURL, "/") + outputPath(catalog, *data)
	}
	body, err := json.Marshal(event)
	if err != nil {
		return nil, err
	}
	request, err := http.NewRequestWithContext(ctx, http.MethodPost, hook.URL, bytes.NewReader(body))
	if err != nil {
		return nil, err
	}
	request.Header.Set("User-Agent", "satisfactory")
	for name, value := range hook.Headers {
		request.Header.Set(name, value)
	}
	timestamp := time.Now().UTC().Format(time.RFC3339)
	request.Header.Set("Content-Type", "application/json")
	request.Header.Set(protocol.HeaderTimestamp, timestamp)
	request.Header.Set(protocol.HeaderSignature, protocol.Sign(hook.Secret, timestamp, body))
	request.Header.Set(protocol.HeaderEvent, string(event.Type))
	request.Header.Set(protocol.HeaderDelivery, deliveryID)
	// Unsent, this lets the transport try again at once on a kept connection that the receiver had closed.
	request.Header["X-Idempotency-Key"] = nil
	return request, nil
}

func (h *Hooks) post(ctx context.Context, d delivery) (status int, err error) {
	request, err := Request(ctx, h.catalog, h.PublicURL, d.hook, d.Delivery, d.event)
	if err != nil {
		return 0, err
	}
	response, err := h.http.Do(request)
	if err != nil {
		return 0, err
	}
	defer response.Body.Close()
	_, _ = io.CopyN(io.Discard, response.Body, 4<<10) // only so that the connection can be used again
	return response.StatusCode, nil
}

// outputPath is made by the process that sends, because the one that ends a dataset may not have its model.
func outputPath(catalog model.Catalog, dataset protocol.EventData) string {
	m, err := catalog.Find(dataset.Model)
	if err != nil {
		return "/api/datasets?ref=" + dataset.ID
	}
	return "/api/models/" + m.Name + "/" + m.Version + "/" + m.Entity + "/" + dataset.ID
}

// explain says why there was no answer. An error's own text could hold the URL, what the peer sent, or the addresses
// of the server and its resolver.
func explain(err error) string {
	if _, ok := errors.AsType[*net.DNSError](err); ok {
		return "the host's name could not be resolved"
	}
	if untrusted, ok := errors.AsType[*tls.CertificateVerificationError](err); ok {
		return fmt.Sprintf("the receiver's certificate is refused: %.200q", untrusted.Err)
	}
	failed, network := errors.AsType[*net.OpError](err)
	switch {
	case errors.Is(err, ErrRefusedAddress):
		return ErrRefusedAddress.Error()
	case errors.Is(err, context.DeadlineExceeded) || network && failed.Timeout():
		return fmt.Sprintf("no answer within %s", attemptTimeout)
	case network:
		return failed.Err.Error()
	case errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF):
		return "the receiver closed the connection without an answer"
	}
	return "the receiver does not speak the URL's protocol"
}
