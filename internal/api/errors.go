package api

import (
	"context"
	"encoding/json"
	"errors"
	"net/http"
	"net/url"
	"strconv"
	"strings"
	"time"
	"unicode/utf8"

	"github.com/danielgtaylor/huma/v2"

	"satisfactory/protocol"
)

// huma makes its own refusals through these two variables.
func init() {
	huma.NewError = func(status int, message string, causes ...error) huma.StatusError {
		refusal := protocol.Errorf(protocol.CodeFor(status), "%s", message)
		if status == http.StatusUnprocessableEntity {
			refusal.Code, refusal.Message = protocol.CodeValidation, "the request has faults"
		}
		for _, cause := range causes {
			issue := protocol.Issue{Code: "WrongValue", Severity: protocol.SeverityError, Message: cause.Error()}
			if detail, ok := errors.AsType[*huma.ErrorDetail](cause); ok {
				issue.Path, issue.Message = strings.TrimPrefix(detail.Location, "body."), detail.Message
			}
			refusal.Details = append(refusal.Details, issue)
		}
		return refusal
	}
	huma.NewErrorWithContext = func(ctx huma.Context, status int, message string, causes ...error) huma.StatusError {
		return requestOf(ctx.Context()).refuse(huma.NewError(status, message, causes...))
	}
}

func notFound(format string, args ...any) error {
	return protocol.Errorf(protocol.CodeNotFound, format, args...)
}

func badRequest(format string, args ...any) error {
	return protocol.Errorf(protocol.CodeBadRequest, format, args...)
}

func unavailable(message string) *protocol.Error {
	return &protocol.Error{Code: protocol.CodeUnavailable, Message: message, RetryAfter: time.Second}
}

// refuse turns any error into the answer's body, and sets the headers that go with it.
func (r *request) refuse(err error) *protocol.Error {
	known, ok := errors.AsType[*protocol.Error](err)
	switch {
	case ok && known.Code == protocol.CodeUnavailable && err != error(known): //nolint:errorlint // It wraps its cause.
		r.failure = err
	case ok:
	case r.http.Context().Err() != nil:
		known = unavailable("the caller has left")
	case errors.Is(err, context.DeadlineExceeded):
		r.failure, known = err, unavailable("the request took too long")
	default:
		r.failure, known = err, protocol.Errorf(protocol.CodeInternal, "something went wrong on the server; its log has the cause under the id %s", r.id)
	}
	refusal := *known
	refusal.ID, refusal.Details = r.id, append([]protocol.Issue{}, known.Details...)
	if _, own := inProcessCaller(r.http.Context()); own && r.failure != nil {
		refusal.Message = r.failure.Error() // whoever has the database has nothing to be kept from, and no log to read
	}
	if refusal.RetryAfter > 0 {
		r.Header().Set("Retry-After", strconv.Itoa(int((refusal.RetryAfter+time.Second-1)/time.Second)))
	}
	return &refusal
}

// writeError answers with an error, outside huma.
func (r *request) writeError(err error) {
	refusal := r.refuse(err)
	r.Header().Set("Content-Type", "application/json")
	r.WriteHeader(refusal.GetStatus())
	_ = json.NewEncoder(r).Encode(refusal) // it fails only when the client has left
}

// checkText refuses a path, a query or a key that is not text, which Postgres would not take, and a query that is
// malformed, of which a part would be dropped without a word.
func checkText(r *http.Request) error {
	if _, err := url.ParseQuery(r.URL.RawQuery); err != nil {
		return badRequest("the query is malformed: %v", err)
	}
	query, _ := url.QueryUnescape(r.URL.RawQuery)
	for _, text := range []string{r.URL.Path, query, r.Header.Get("Idempotency-Key"), r.Header.Get("Last-Event-ID")} {
		if !utf8.ValidString(text) || strings.ContainsRune(text, 0) {
			return badRequest("the path, the query and the headers must be UTF-8 text with no NUL character")
		}
	}
	return nil
}
