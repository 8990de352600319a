package api

import (
	"context"
	"net/http"
	"slices"

	"github.com/danielgtaylor/huma/v2"

	"satisfactory/internal/tenant"
)

// Route is one row of the route table.
type Route struct {
	Method, Path string
	// ID, Summary and Tag name the operation in the OpenAPI document.
	ID, Summary, Tag string
	Access           Access
	// Status is that of a success, when it is not 200, or 204 with no body.
	Status int
	// Upload names the schema of a body that the handler gets as bytes, from requestOf.
	Upload string
	// Answer names the schema of an answer that the handler gives as bytes.
	Answer string
	// Stream says that the answer lasts for as long as the client listens.
	Stream bool
}

// Routes is the route table.
func (a *API) Routes() []Route { return slices.Clone(a.routes) }

// none is the input of a route that has none, and the output likewise.
type none struct{}

// add adds a route that answers with JSON.
func add[I, B any](a *API, route Route, handle func(context.Context, *I) (B, error)) {
	type output struct{ Body B }
	register(a, route, func(ctx context.Context, input *I) (*output, error) {
		body, err := handle(ctx, input)
		return &output{body}, err
	})
}

// addAction adds a route that answers with no body.
func addAction[I any](a *API, route Route, handle func(context.Context, *I) error) {
	register(a, route, func(ctx context.Context, input *I) (*none, error) { return nil, handle(ctx, input) })
}

// file is an answer that is bytes already.
type file struct {
	ContentType string `header:"Content-Type" hidden:"true"`
	Disposition string `header:"Content-Disposition" hidden:"true"`
	Body        []byte
}

func jsonFile(body []byte, err error) (*file, error) {
	return &file{ContentType: "application/json", Body: body}, err
}

// addFile adds a route that answers with bytes.
func addFile[I any](a *API, route Route, handle func(context.Context, *I) (*file, error)) {
	register(a, route, handle)
}

// register is the one way in: no route runs without its access being checked, or fails in another shape.
func register[I, O any](a *API, route Route, handle func(context.Context, *I) (*O, error)) {
	if route.Access == "" {
		panic(route.Path + " does not say who may call it")
	}
	a.routes = append(a.routes, route)
	operation := huma.Operation{
		Method: route.Method, Path: route.Path, OperationID: route.ID, Summary: route.Summary, DefaultStatus: route.Status,
		// A misspelt filter must not pass for none. An EventSource may add parameters of its own.
		RejectUnknownQueryParameters: !route.Stream,
		Middlewares:                  huma.Middlewares{func(ctx huma.Context, next func(huma.Context)) { a.admit(route, ctx, next) }},
	}
	huma.Register(a.huma, operation, func(ctx context.Context, input *I) (*O, error) {
		output, err := handle(ctx, input)
		if err != nil {
			return nil, requestOf(ctx).refuse(err)
		}
		return output, nil
	})
}

// admit checks the caller, sets the request's deadlines and reads its upload, in that order.
func (a *API) admit(route Route, ctx huma.Context, next func(huma.Context)) {
	request := requestOf(ctx.Context())
	request.route = route.Path
	if route.Stream {
		request.liftDeadlines()
	} else {
		timed, cancel := context.WithTimeout(ctx.Context(), requestTimeout)
		defer cancel()
		ctx = huma.WithContext(ctx, timed)
	}
	err := a.authorize(ctx, route, request)
	if err == nil {
		err = checkText(request.http)
	}
	if err == nil && route.Upload != "" {
		var release func()
		request.upload, release, err = a.uploads.read(ctx.Context(), request.http)
		defer release()
		if err == nil {
			err = a.authorize(ctx, route, request) // an upload can outlast its key
		}
	}
	if err != nil {
		request.writeError(err)
		return
	}
	if subject := request.caller.user.Subject; subject != "" {
		ctx = huma.WithContext(ctx, tenant.WithActor(ctx.Context(), subject))
	}
	if route.Stream && request.caller.KeyID != "" {
		valid, release := a.Tenants.WhileValid(ctx.Context(), request.caller.KeyID)
		defer release()
		ctx = huma.WithContext(ctx, valid)
	}
	next(ctx)
}

func (a *API) noSuchRoute(_ http.ResponseWriter, r *http.Request) {
	requestOf(r.Context()).writeError(notFound("there is no route %.10s %.200s; /openapi.json lists them", r.Method, r.URL.EscapedPath()))
}
