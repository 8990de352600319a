package api

import (
	"cmp"
	"context"
	"net/http"

	"satisfactory/internal/format"
	"satisfactory/internal/service"
	"satisfactory/model"
	"satisfactory/protocol"
)

// Justifying is the query of a score analysis.
type Justifying struct {
	IncludeJustifications bool `query:"includeJustifications" doc:"List each constraint's matches."`
}

// withLoaded answers from a dataset's problem and its best plan.
func withLoaded[T any](ctx context.Context, m modelRoutes, id string, answer func(*service.Loaded) (T, error)) (T, error) {
	return inTurn(ctx, m.turns, func() (T, error) {
		loaded, err := m.Service.Load(ctx, m.ref(ctx, id))
		if err != nil {
			return *new(T), err
		}
		return answer(loaded)
	})
}

// addExplaining adds the routes that say why a plan is as it is.
func (m modelRoutes) addExplaining() {
	type analysing struct {
		ByID
		Justifying
	}
	add(m.API, m.route(Reader, http.MethodGet, "/{e}/{id}/score-analysis", "analyze", "The best plan's score by constraint"),
		func(ctx context.Context, in *analysing) (protocol.Analysis, error) {
			return withLoaded(ctx, m, in.ID, func(d *service.Loaded) (protocol.Analysis, error) {
				return d.Instance.Analyze(d.Plan, in.IncludeJustifications), nil
			})
		})
	add(m.API, m.route(Reader, http.MethodPost, "/{e}/score-analysis", "analyzeRequest", "Score the plan in a request, and store nothing").uploading(schemaName(m.model, "Request")),
		func(ctx context.Context, in *Justifying) (protocol.Analysis, error) {
			return inTurn(ctx, m.turns, func() (protocol.Analysis, error) {
				document, err := format.ReadRequest(m.model, requestOf(ctx).upload)
				if err != nil {
					return protocol.Analysis{}, err
				}
				instance, issues := document.Compile()
				if instance == nil {
					return protocol.Analysis{}, format.Refusal(issues)
				}
				return instance.Analyze(instance.Problem.Given(), in.IncludeJustifications), nil
			})
		})

	type recommending struct {
		ByID
		For  string `query:"for" required:"true" doc:"The id of a shift or a visit."`
		Size int    `query:"size" minimum:"1" maximum:"10000" default:"50"`
	}
	add(m.API, m.route(Reader, http.MethodGet, "/{e}/{id}/recommendations", "recommend", "The best ways to place a shift or a visit"),
		func(ctx context.Context, in *recommending) ([]protocol.Recommendation, error) {
			return withLoaded(ctx, m, in.ID, func(d *service.Loaded) ([]protocol.Recommendation, error) {
				return d.Instance.Recommend(d.Plan, in.For, in.Size)
			})
		})

	type comparing struct {
		ByID
		With string `query:"with" doc:"The id of the dataset to count changes from. By default it is the parent."`
	}
	add(m.API, m.route(Reader, http.MethodGet, "/{e}/{id}/diff", "diff", "What changed from another dataset's plan to this one's"),
		func(ctx context.Context, in *comparing) (protocol.Diff, error) {
			return withLoaded(ctx, m, in.ID, func(to *service.Loaded) (protocol.Diff, error) {
				other := cmp.Or(in.With, to.Metadata.ParentID)
				if other == "" {
					return protocol.Diff{}, badRequest("%s has no parent. Name the dataset to compare it with as with=ID", in.ID)
				}
				from, err := m.Service.Load(ctx, service.Ref{Tenant: tenantOf(ctx), ID: other})
				if err != nil {
					return protocol.Diff{}, err
				}
				if from.Metadata.Model != to.Metadata.Model {
					return protocol.Diff{}, badRequest("the models differ: %s is %s, and %s is %s. Compare two plans of one model", other, from.Metadata.Model, in.ID, to.Metadata.Model)
				}
				diff := model.Diff(from.Instance, from.Plan, to.Instance, to.Plan)
				diff.From, diff.To = other, in.ID
				return diff, nil
			})
		})
}
