package api

import (
	"cmp"
	"context"
	"mime"

	"satisfactory/internal/format/export"
	"satisfactory/internal/service"
	"satisfactory/internal/tui/show"
	"satisfactory/protocol"
)

// Exporting is the query that asks for a plan as a file.
type Exporting struct {
	Format string `query:"format" enum:"json,csv,xlsx,html,ics,geojson" doc:"The kind of file. The default is json."`
	For    string `query:"for" doc:"With ics, html or geojson: only this person's or vehicle's part of the plan."`
}

// export answers with a dataset's best plan in the format asked for.
func (m modelRoutes) export(ctx context.Context, id string, as Exporting) (*file, error) {
	kind, found := export.Find(as.Format)
	if err := kind.CheckFor(as.For); err != nil {
		return nil, err
	}
	if !found {
		return m.result(ctx, id)
	}
	return withLoaded(ctx, m, id, func(d *service.Loaded) (*file, error) {
		// The plan of a dataset that was only scored is the one in its input.
		if !d.Solved && (!d.Metadata.Final || d.Metadata.SolverStatus != protocol.StatusComputed) {
			return nil, protocol.Errorf(protocol.CodeConflict, "%s has no plan to export: it is %s", id, d.Metadata.SolverStatus)
		}
		body, err := kind.Write(export.Plan{
			Plan:     show.Plan{Instance: d.Instance, Input: d.Document.Input, Decisions: d.Plan, KPIs: d.Instance.Problem.KPIs(d.Plan)},
			Metadata: d.Metadata, Config: d.Weights(), For: as.For,
		})
		name := map[string]string{"filename": cmp.Or(d.Metadata.Name, id) + "." + kind.Name}
		return &file{ContentType: kind.MediaType, Disposition: mime.FormatMediaType("attachment", name), Body: body}, err
	})
}
