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

func (h *Hooks) post(ctx context.Context, d delivery) (status int, err error) {
	if data := &d.event.Data; data.Model != "" {
		data.OutputLink = strings.TrimRight(h.PublicURL, "/") + h.outputPath(*data)
	}
	body, err := json.Marshal(d.event)
	if err != nil {
		return 0, err
	}
	request, err := http.NewRequestWithContext(ctx, http.MethodPost, d.hook.URL, bytes.NewReader(body))
	if err != nil {
		return 0, err
	}
	request.Header.Set("User-Agent", "satisfactory")
	for name, value := range d.hook.Headers {
		request.Header.Set(name, value)
	}
	timestamp := time.Now().UTC().Format(time.RFC3339)
	request.Header.Set("Content-Type", "application/json")
	request.Header.Set(protocol.HeaderTimestamp, timestamp)
	request.Header.Set(protocol.HeaderSignature, protocol.Sign(d.hook.Secret, timestamp, body))
	request.Header.Set(protocol.HeaderEvent, string(d.event.Type))
	request.Header.Set(protocol.HeaderDelivery, d.Delivery)
	// Unsent, this lets the transport try again at once on a kept connection that the receiver had closed.
	request.Header["X-Idempotency-Key"] = nil

	response, err := h.http.Do(request)
	if err != nil {
		return 0, err
	}
	defer response.Body.Close()
	_, _ = io.CopyN(io.Discard, response.Body, 4<<10) // only so that the connection can be used again
	return response.StatusCode, nil
}

// outputPath is made by the process that sends, because the one that ends a dataset may not have its model.
func (h *Hooks) outputPath(dataset protocol.EventData) string {
	m, err := h.catalog.Find(dataset.Model)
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
