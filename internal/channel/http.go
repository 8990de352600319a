package channel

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
	"net/url"
	"strings"
	"time"

	"satisfactory/internal/certs"
	"satisfactory/internal/lease"
	"satisfactory/internal/runner"
	"satisfactory/protocol"
)

// Remote says how to reach a server's worker listener, and what to show there: a certificate or a token.
type Remote struct {
	URL   string
	Files certs.Files
	Token string
}

// HTTP makes a channel to a server. It connects at its first call.
func HTTP(remote Remote) (runner.Channel, error) {
	address, err := url.Parse(remote.URL)
	if err != nil || address.Host == "" || address.Scheme != "http" && address.Scheme != "https" {
		return nil, errors.New("a worker's --url is the server's --worker-listen address, such as https://sat.example.com:8443")
	}
	if address.Scheme == "http" && remote.Files != (certs.Files{}) {
		return nil, fmt.Errorf("certificates need https, not http://%s", address.Host)
	}
	secure, err := remote.Files.Client()
	if err != nil {
		return nil, err
	}
	// Over HTTP/1 a call that is given up takes its connection with it. HTTP/2 would send the next down the same
	// stalled one.
	var protocols http.Protocols
	protocols.SetHTTP1(true)
	return &overHTTP{base: strings.TrimRight(remote.URL, "/"), token: strings.TrimSpace(remote.Token), client: &http.Client{
		Transport: &http.Transport{
			Proxy: http.ProxyFromEnvironment, TLSClientConfig: secure, Protocols: &protocols,
			DialContext: (&net.Dialer{Timeout: 10 * time.Second}).DialContext, TLSHandshakeTimeout: 10 * time.Second,
			MaxIdleConnsPerHost: 16, IdleConnTimeout: 30 * time.Second,
		},
		CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse },
	}}, nil
}

type overHTTP struct {
	base, token string
	client      *http.Client
}

func (c *overHTTP) Register(ctx context.Context, worker lease.Worker) (lease.Terms, error) {
	return ask[lease.Terms](ctx, c, lease.PathRegister, worker)
}

func (c *overHTTP) Claim(ctx context.Context, claim lease.Claim) (*lease.Lease, error) {
	return ask[*lease.Lease](ctx, c, lease.PathClaim, claim)
}

func (c *overHTTP) Fetch(ctx context.Context, ref lease.Ref, body lease.Body) ([]byte, error) {
	return post(ctx, c, lease.PathFetch, lease.Fetch{Ref: ref, Body: body})
}

func (c *overHTTP) Phase(ctx context.Context, phase lease.Phase) error {
	return tell(ctx, c, lease.PathPhase, phase)
}

func (c *overHTTP) Report(ctx context.Context, report lease.Report) (bool, error) {
	receipt, err := ask[lease.Receipt](ctx, c, lease.PathReport, report)
	return receipt.Recorded, err
}

func (c *overHTTP) Heartbeat(ctx context.Context, beat lease.Beat) (lease.Orders, error) {
	return ask[lease.Orders](ctx, c, lease.PathHeartbeat, beat)
}

func (c *overHTTP) Complete(ctx context.Context, end lease.End) error {
	return tell(ctx, c, lease.PathComplete, end)
}

func (c *overHTTP) Fail(ctx context.Context, end lease.End) error {
	return tell(ctx, c, lease.PathFail, end)
}

func (c *overHTTP) Release(ctx context.Context, end lease.End) error {
	return tell(ctx, c, lease.PathRelease, end)
}

func (c *overHTTP) Deregister(ctx context.Context, worker lease.Worker) error {
	return tell(ctx, c, lease.PathDeregister, worker)
}

func tell[Call any](ctx context.Context, c *overHTTP, path string, call Call) error {
	_, err := post(ctx, c, path, call)
	return err
}

func ask[Answer, Call any](ctx context.Context, c *overHTTP, path string, call Call) (answer Answer, err error) {
	body, err := post(ctx, c, path, call)
	if err == nil && len(body) > 0 {
		err = json.Unmarshal(body, &answer)
	}
	return answer, err
}

func post[Call any](ctx context.Context, c *overHTTP, path string, call Call) ([]byte, error) {
	text, err := json.Marshal(call)
	if err != nil {
		return nil, protocol.Errorf(protocol.CodeBadRequest, "the call cannot be written: %v", err)
	}
	request, err := http.NewRequestWithContext(ctx, http.MethodPost, c.base+path, bytes.NewReader(text))
	if err != nil {
		return nil, err
	}
	request.Header.Set("Content-Type", "application/json")
	request.Header["Idempotency-Key"] = nil // not sent; it lets net/http repeat the call if an idle connection has closed
	if c.token != "" {
		request.Header.Set("Authorization", "Bearer "+c.token)
	}
	response, err := c.client.Do(request)
	if err != nil {
		c.client.CloseIdleConnections() // they may lead to the same dead server
		return nil, distrusted(err)
	}
	defer response.Body.Close()
	body, err := io.ReadAll(response.Body)
	if err != nil || response.StatusCode < http.StatusMultipleChoices {
		return body, err
	}
	return nil, refusal(response, body)
}

// refusal reads an answer that is not a success. Only the service's own word may fence a worker or fail a dataset, so
// whatever a gateway says, but for a wrong address, credential or size, is worth another try.
func refusal(response *http.Response, body []byte) error {
	var said protocol.Error
	if json.Unmarshal(body, &said) != nil || said.Code == "" {
		said = *protocol.Errorf(protocol.CodeFor(response.StatusCode), "the answer was %s: %.100q", response.Status, bytes.TrimSpace(body))
		if said.Code == protocol.CodeConflict || said.Code == protocol.CodeBadRequest {
			said.Code = protocol.CodeUnavailable
		}
	}
	if said.Code == protocol.CodeNotFound {
		said.Message = "no worker listener is at this address. Give --url the server's --worker-listen address, not that of its API"
	}
	return &said
}

// distrusted marks a failure of TLS that trying again will not cure.
func distrusted(err error) error {
	if _, ours := errors.AsType[*tls.CertificateVerificationError](err); ours {
		return protocol.Errorf(protocol.CodeUnauthorized, "the server's certificate is not trusted: %v. Give its authority with --ca", err)
	}
	if alert, ok := errors.AsType[*net.OpError](err); ok && alert.Op == "remote error" {
		return protocol.Errorf(protocol.CodeUnauthorized, "the server refused this worker (%v). Give it a certificate from the server's authority with --cert and --key", alert.Err)
	}
	return err
}
