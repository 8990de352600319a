// Package workerapi serves /internal/…, the calls of workers that have no database. It belongs on a listener of its
// own, and holds no rule about leases.
package workerapi

import (
	"context"
	"crypto/rand"
	"crypto/sha256"
	"crypto/subtle"
	"encoding/json"
	"errors"
	"io"
	"log/slog"
	"net/http"
	"strings"
	"time"

	"satisfactory/internal/lease"
	"satisfactory/internal/service"
	"satisfactory/protocol"
)

const (
	// maxCallBytes is far above the plan of the largest problem allowed.
	maxCallBytes = 64 << 20
	// transferTime bounds reading a call and writing its answer.
	transferTime = 5 * time.Minute
	callTime     = lease.MaxWait + 40*time.Second
)

type handler struct {
	*http.ServeMux
	serving context.Context
	token   string
	log     *slog.Logger
}

// New makes the handler. It lets in a caller whose certificate the listener has verified, or who has the token, unless
// that is empty. When serving ends, held calls are answered at once, so that their workers go to another server.
func New(serving context.Context, desk service.Desk, token string, log *slog.Logger) http.Handler {
	h := &handler{ServeMux: http.NewServeMux(), serving: serving, token: token, log: log}
	ask(h, lease.PathRegister, desk.Register)
	ask(h, lease.PathClaim, held(h, desk.Claim))
	ask(h, lease.PathHeartbeat, held(h, desk.Heartbeat))
	ask(h, lease.PathReport, func(ctx context.Context, report lease.Report) (receipt lease.Receipt, err error) {
		receipt.Recorded, err = desk.Report(ctx, report)
		return receipt, err
	})
	route(h, lease.PathFetch, func(ctx context.Context, fetch lease.Fetch) ([]byte, error) {
		return desk.Fetch(ctx, fetch.Ref, fetch.Body)
	})
	tell(h, lease.PathPhase, desk.Phase)
	tell(h, lease.PathComplete, desk.Complete)
	tell(h, lease.PathFail, desk.Fail)
	tell(h, lease.PathRelease, desk.Release)
	tell(h, lease.PathDeregister, desk.Deregister)
	h.HandleFunc("/", func(w http.ResponseWriter, r *http.Request) {
		h.refuse(w, r, protocol.Errorf(protocol.CodeNotFound, "this address serves only workers, and has no such route"))
	})
	return h
}

func (h *handler) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	control := http.NewResponseController(w)
	if !h.welcome(r) {
		_ = control.SetReadDeadline(time.Now().Add(time.Second)) // a stranger's body is not waited for
		h.refuse(w, r, protocol.Errorf(protocol.CodeUnauthorized, "a worker needs a certificate from this server's authority (--cert and --key), or its SAT_RUNNER_TOKEN"))
		return
	}
	// Neither fails on a real connection.
	_ = control.SetReadDeadline(time.Now().Add(transferTime))
	_ = control.SetWriteDeadline(time.Now().Add(transferTime))
	h.ServeMux.ServeHTTP(w, r)
}

func (h *handler) welcome(r *http.Request) bool {
	if r.TLS != nil && len(r.TLS.VerifiedChains) > 0 {
		return true
	}
	given, bearer := strings.CutPrefix(r.Header.Get("Authorization"), "Bearer ")
	got, want := sha256.Sum256([]byte(given)), sha256.Sum256([]byte(h.token))
	return bearer && h.token != "" && subtle.ConstantTimeCompare(got[:], want[:]) == 1
}

func route[Call any](h *handler, path string, answer func(context.Context, Call) ([]byte, error)) {
	h.HandleFunc("POST "+path, func(w http.ResponseWriter, r *http.Request) {
		var call Call
		text, err := io.ReadAll(http.MaxBytesReader(w, r.Body, maxCallBytes))
		if _, large := errors.AsType[*http.MaxBytesError](err); large {
			h.refuse(w, r, protocol.Errorf(protocol.CodeTooLarge, "the limit of a worker's call is %d MiB", maxCallBytes>>20))
			return
		}
		if err != nil {
			h.refuse(w, r, protocol.Errorf(protocol.CodeUnavailable, "the call did not arrive whole"))
			return
		}
		if err := json.Unmarshal(text, &call); err != nil {
			h.refuse(w, r, protocol.Errorf(protocol.CodeBadRequest, "the call is malformed: %.200v", err))
			return
		}
		ctx, cancel := context.WithTimeout(r.Context(), callTime)
		defer cancel()
		switch body, err := answer(ctx, call); {
		case err != nil:
			h.refuse(w, r, err)
		case body == nil || string(body) == "null":
			w.WriteHeader(http.StatusNoContent)
		default:
			w.Header().Set("Content-Type", "application/json")
			_, _ = w.Write(body) // a worker that misses the answer asks again
		}
	})
}

func ask[Call, Answer any](h *handler, path string, answer func(context.Context, Call) (Answer, error)) {
	route(h, path, func(ctx context.Context, call Call) ([]byte, error) {
		value, err := answer(ctx, call)
		if err != nil {
			return nil, err
		}
		return json.Marshal(value)
	})
}

func tell[Call any](h *handler, path string, hear func(context.Context, Call) error) {
	route(h, path, func(ctx context.Context, call Call) ([]byte, error) { return nil, hear(ctx, call) })
}

// held ends a call's wait when the server stops.
func held[Call, Answer any](h *handler, answer func(context.Context, Call) (Answer, error)) func(context.Context, Call) (Answer, error) {
	return func(ctx context.Context, call Call) (Answer, error) {
		ctx, cancel := context.WithCancel(ctx)
		defer cancel()
		defer context.AfterFunc(h.serving, cancel)()
		return answer(ctx, call)
	}
}

func (h *handler) refuse(w http.ResponseWriter, r *http.Request, err error) {
	refusal := protocol.Error{Code: protocol.CodeInternal, Message: "something went wrong on the server; its log has the cause"}
	if known, ok := errors.AsType[*protocol.Error](err); ok {
		refusal = *known
	} else if errors.Is(err, context.Canceled) {
		refusal = protocol.Error{Code: protocol.CodeUnavailable, Message: "the server is shutting down"}
	}
	refusal.ID, refusal.Details = "req_"+strings.ToLower(rand.Text()[:12]), []protocol.Issue{}
	if refusal.Code == protocol.CodeInternal || refusal.Code == protocol.CodeUnauthorized {
		h.log.Warn("a worker's call failed", "id", refusal.ID, "route", r.Pattern, "from", r.RemoteAddr, "error", err)
	}
	w.Header().Set("Content-Type", "application/json")
	w.WriteHeader(refusal.GetStatus())
	_ = json.NewEncoder(w).Encode(refusal) // it fails only when the worker has left
}
