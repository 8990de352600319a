package api

import (
	"github.com/danielgtaylor/huma/v2"

	"satisfactory/protocol"
)

// Access says who may call a route.
type Access string

// The kinds of access.
const (
	Anyone   Access = "anyone"
	Reader   Access = "reader"   // any of the tenant's keys
	Writer   Access = "writer"   // a read-write key
	Operator Access = "operator" // a token with the operator's role
)

// Caller is who a request comes from.
type Caller struct {
	protocol.Identity
}

// authorize finds out who the caller is, and refuses one who may not call the route.
func (a *API) authorize(ctx huma.Context, route Route, r *request) error {
	if caller, ok := inProcessCaller(ctx.Context()); ok {
		r.caller = caller
		return nil
	}
	if route.Access == Anyone {
		return nil
	}
	return protocol.Errorf(protocol.CodeUnauthorized, "send an API key in the header X-API-KEY. `sat key create` makes one")
}
