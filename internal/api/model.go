package api

import (
	"context"
	"net/http"
	"slices"
	"strings"

	"satisfactory/internal/format"
	"satisfactory/model"
	"satisfactory/protocol"
)

// modelRoutes adds the routes of one model.
type modelRoutes struct {
	*API
	model *model.Model
}

// route makes a Route under the model's base, in which {e} stands for the model's entity path.
func (m modelRoutes) route(access Access, method, path, id, summary string) Route {
	return Route{
		Method: method, Path: "/api/models/" + m.model.Name + "/" + m.model.Version + strings.Replace(path, "{e}", m.model.Entity, 1),
		ID: m.model.Name + "." + id, Summary: summary, Tag: m.model.Name, Access: access,
	}
}

func (r Route) uploading(schema string) Route { r.Upload = schema; return r }
func (r Route) answering(schema string) Route { r.Answer = schema; return r }
func (r Route) accepted() Route               { r.Status = http.StatusAccepted; return r }

// addDescriptions adds the routes that describe the model and touch no dataset.
func (m modelRoutes) addDescriptions() {
	add(m.API, m.route(Reader, http.MethodGet, "/model", "describe", "The schemas, constraints, KPIs and patch paths"),
		func(context.Context, *none) (protocol.Descriptor, error) { return format.Describe(m.model), nil })
	add(m.API, m.route(Reader, http.MethodGet, "/demo-data", "listDemos", "The example problems"),
		func(context.Context, *none) ([]protocol.DemoInfo, error) {
			demos := make([]protocol.DemoInfo, len(m.model.Demos))
			for i, demo := range m.model.Demos {
				demos[i] = demo.DemoInfo
			}
			return demos, nil
		})
	addFile(m.API, m.route(Reader, http.MethodGet, "/demo-data/{id}", "demo", "An example problem as a request").answering(schemaName(m.model, "Request")),
		func(_ context.Context, in *ByID) (*file, error) {
			document, err := m.demo(in.ID)
			if err != nil {
				return nil, err
			}
			return jsonFile(document.Request())
		})
	addFile(m.API, m.route(Reader, http.MethodGet, "/demo-data/{id}/input", "demoInput", "An example problem's input").answering(schemaName(m.model, "Input")),
		func(_ context.Context, in *ByID) (*file, error) {
			document, err := m.demo(in.ID)
			if err != nil {
				return nil, err
			}
			return jsonFile(document.RawInput, nil)
		})

	add(m.API, m.route(Reader, http.MethodGet, "/{e}/validation-issue-types", "listIssueTypes", "What validation can find"),
		func(context.Context, *none) ([]protocol.IssueType, error) { return m.model.IssueTypes, nil })
	type byCode struct {
		Code string `path:"code"`
	}
	add(m.API, m.route(Reader, http.MethodGet, "/{e}/validation-issue-types/{code}", "issueType", "One thing that validation can find"),
		func(_ context.Context, in *byCode) (protocol.IssueType, error) {
			i := slices.IndexFunc(m.model.IssueTypes, func(t protocol.IssueType) bool { return t.Code == in.Code })
			if i < 0 {
				return protocol.IssueType{}, notFound("%s has no issue type %.80q", m.model.Name, in.Code)
			}
			return m.model.IssueTypes[i], nil
		})
}

func (m modelRoutes) demo(id string) (*format.Document, error) {
	for _, demo := range m.model.Demos {
		if strings.EqualFold(demo.ID, id) {
			return format.NewDocument(m.model, demo.Input(), protocol.Config{})
		}
	}
	return nil, notFound("%s has no demo data %.80q", m.model.Name, id)
}
