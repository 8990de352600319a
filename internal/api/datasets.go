package api

import (
	"context"
	"net/http"

	"satisfactory/internal/format"
	"satisfactory/internal/service"
	"satisfactory/protocol"
)

func (m modelRoutes) ref(ctx context.Context, id string) service.Ref {
	return service.Ref{Tenant: tenantOf(ctx), Model: m.model.Name, ID: id}
}

// addOnDataset adds a route that passes a dataset to the service and answers with what that gives.
func addOnDataset[B any](m modelRoutes, route Route, call func(context.Context, service.Ref) (B, error)) {
	add(m.API, route, func(ctx context.Context, in *ByID) (B, error) { return call(ctx, m.ref(ctx, in.ID)) })
}

// addDatasets adds the routes that create, find and change datasets.
func (m modelRoutes) addDatasets() {
	add(m.API, m.route(Writer, http.MethodPost, "/{e}", "submit", "Submit a problem").uploading(schemaName(m.model, "Request")).accepted(),
		func(ctx context.Context, in *Creating) (protocol.Metadata, error) {
			submit := func() (protocol.Metadata, error) {
				return m.Service.Submit(ctx, tenantOf(ctx), m.model.Name, requestOf(ctx).upload, in.submission())
			}
			if len(requestOf(ctx).upload) < smallUpload {
				return submit()
			}
			return inTurn(ctx, m.submitting, submit)
		})
	add(m.API, m.route(Reader, http.MethodGet, "/{e}", "list", "List datasets, newest first"),
		func(ctx context.Context, in *Listing) (protocol.Page, error) {
			return m.Service.List(ctx, tenantOf(ctx), in.filter(m.model.Name))
		})
	addOnDataset(m, m.route(Writer, http.MethodPost, "/{e}/{id}", "solve", "Solve a dataset that was submitted with NONE").accepted(), m.Service.Solve)
	addOnDataset(m, m.route(Reader, http.MethodGet, "/{e}/{id}/metadata", "metadata", "Where a dataset stands"), m.Service.Metadata)

	type relabelling struct {
		ByID
		Body protocol.MetadataChange
	}
	add(m.API, m.route(Writer, http.MethodPatch, "/{e}/{id}/metadata", "relabel", "Change a dataset's name or tags"),
		func(ctx context.Context, in *relabelling) (protocol.Metadata, error) {
			return m.Service.Relabel(ctx, m.ref(ctx, in.ID), in.Body)
		})

	type forcing struct {
		ByID
		Force bool `query:"force" doc:"Do not wait."`
	}
	type terminating struct {
		ByID
		Force bool `query:"force" doc:"Do not wait."`
		Brief bool `query:"brief" doc:"Answer with the metadata alone."`
	}
	addFile(m.API, m.route(Writer, http.MethodDelete, "/{e}/{id}", "terminate", "End a solve and get its best plan").answering(schemaName(m.model, "Result")),
		func(ctx context.Context, in *terminating) (*file, error) {
			metadata, err := m.Service.Terminate(ctx, m.ref(ctx, in.ID), in.Force)
			if err != nil {
				return nil, err
			} else if in.Brief {
				return jsonFile(format.Answer(protocol.Result{Metadata: metadata}))
			}
			return m.result(ctx, in.ID)
		})
	addAction(m.API, m.route(Writer, http.MethodDelete, "/{e}/{id}/purge", "purge", "Hide a final dataset's bodies, and erase them after 7 days"),
		func(ctx context.Context, in *forcing) error { return m.Service.Purge(ctx, m.ref(ctx, in.ID), in.Force) })
	addAction(m.API, m.route(Writer, http.MethodPut, "/{e}/{id}", "restore", "Undo a purge"),
		func(ctx context.Context, in *ByID) error { return m.Service.Restore(ctx, m.ref(ctx, in.ID)) })

	m.addChild("from-input", "fromInput", "Make a child from a dataset's input", m.Service.FromInput)
	m.addChild("from-patch", "fromPatch", "Replan: make a child from a dataset's plan and a patch", m.Service.FromPatch)
}

func (m modelRoutes) addChild(path, id, summary string, create func(context.Context, service.Ref, []byte, protocol.Submission) (protocol.Metadata, error)) {
	type input struct {
		ByID
		Creating
		Select string `query:"select" enum:"SOLVED,UNSOLVED" doc:"Start from the parent's best plan, or from its input."`
	}
	add(m.API, m.route(Writer, http.MethodPost, "/{e}/{id}/"+path, id, summary).uploading("Change").accepted(),
		func(ctx context.Context, in *input) (protocol.Metadata, error) {
			submission := in.submission()
			submission.Select = protocol.Selection(in.Select)
			return inTurn(ctx, m.turns, func() (protocol.Metadata, error) {
				return create(ctx, m.ref(ctx, in.ID), requestOf(ctx).upload, submission)
			})
		})
}

// addBodies adds the routes that read what a dataset holds.
func (m modelRoutes) addBodies() {
	type getting struct {
		ByID
		Exporting
	}
	addFile(m.API, m.route(Reader, http.MethodGet, "/{e}/{id}", "result", "The best plan so far").answering(schemaName(m.model, "Result")),
		func(ctx context.Context, in *getting) (*file, error) { return m.export(ctx, in.ID, in.Exporting) })

	addStored := func(route Route, read func(context.Context, service.Ref) ([]byte, error)) {
		addFile(m.API, route, func(ctx context.Context, in *ByID) (*file, error) {
			return inTurn(ctx, m.turns, func() (*file, error) { return jsonFile(read(ctx, m.ref(ctx, in.ID))) })
		})
	}
	addStored(m.route(Reader, http.MethodGet, "/{e}/{id}/input", "input", "The input as it was sent").answering(schemaName(m.model, "Input")), m.Service.Input)
	addStored(m.route(Reader, http.MethodGet, "/{e}/{id}/model-request", "request", "The request as it was sent").answering(schemaName(m.model, "Request")), m.Service.Request)
	addOnDataset(m, m.route(Reader, http.MethodGet, "/{e}/{id}/config", "config", "The settings as they were resolved"), m.Service.Config)
	addOnDataset(m, m.route(Reader, http.MethodGet, "/{e}/{id}/validation-result", "validation", "What validation found"), m.Service.Validation)
	addOnDataset(m, m.route(Reader, http.MethodGet, "/{e}/{id}/logs", "logs", "What workers wrote"), m.Service.Logs)
}

func (m modelRoutes) result(ctx context.Context, id string) (*file, error) {
	return inTurn(ctx, m.turns, func() (*file, error) {
		result, err := m.Service.Result(ctx, m.ref(ctx, id))
		if err != nil {
			return nil, err
		}
		return jsonFile(format.Answer(result))
	})
}
