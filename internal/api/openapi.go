package api

import (
	"encoding/json"
	"net/http"
	"reflect"
	"strconv"

	"github.com/danielgtaylor/huma/v2"

	"satisfactory/internal/format"
	"satisfactory/model"
	"satisfactory/protocol"
)

const schemaPrefix = "#/components/schemas/"

// An empty list is [] in every answer, never null.
func init() { huma.DefaultArrayNullable = false }

func humaConfig(version string) huma.Config {
	config := huma.DefaultConfig("satisfactory", version)
	// No page that loads scripts from elsewhere, and no $schema field in answers. describe serves the document.
	config.OpenAPIPath, config.DocsPath, config.SchemasPath, config.CreateHooks = "", "", "", nil
	config.Info.Description = "Solves staff rosters and vehicle routes. Submit a problem, follow its events, fetch the plan."
	config.Info.License = &huma.License{Name: "Apache-2.0", Identifier: "Apache-2.0"}
	config.Components.SecuritySchemes = map[string]*huma.SecurityScheme{
		"apiKey": {Type: "apiKey", In: "header", Name: "X-API-KEY"},
		"token":  {Type: "http", Scheme: "bearer", BearerFormat: "JWT"},
	}
	config.Components.Schemas.RegisterTypeAlias(reflect.TypeFor[json.Number](), reflect.TypeFor[float64]())
	config.Components.Schemas.RegisterTypeAlias(reflect.TypeFor[protocol.LimitsChange](), reflect.TypeFor[protocol.Limits]())
	return config
}

// describe completes the OpenAPI document with what huma cannot see: who may call each route, and the bodies that
// pass through as bytes. It waits until the document is asked for, because the CLI makes an API for every command.
func (a *API) describe() ([]byte, error) {
	document := a.huma.OpenAPI()
	schemas := document.Components.Schemas
	for _, t := range []reflect.Type{reflect.TypeFor[protocol.Result](), reflect.TypeFor[protocol.Change](), reflect.TypeFor[protocol.Request]()} {
		schemas.Schema(t, true, "")
	}
	for _, m := range a.Catalog {
		if err := describeModel(schemas.Map(), m); err != nil {
			return nil, err
		}
	}
	for _, route := range a.routes {
		item := document.Paths[route.Path]
		describeRoute(route, map[string]*huma.Operation{
			http.MethodGet: item.Get, http.MethodPost: item.Post, http.MethodPut: item.Put, http.MethodPatch: item.Patch, http.MethodDelete: item.Delete,
		}[route.Method])
	}
	return json.Marshal(document)
}

// describeModel adds a model's input and output, and the request and the result that hold them.
func describeModel(schemas map[string]*huma.Schema, m *model.Model) error {
	descriptor := format.Describe(m)
	for _, body := range []struct {
		name, holder, field string
		schema              json.RawMessage
	}{{"Input", "Request", "modelInput", descriptor.InputSchema}, {"Output", "Result", "modelOutput", descriptor.OutputSchema}} {
		var keywords map[string]any // huma's own type for keywords that it passes through
		if err := json.Unmarshal(body.schema, &keywords); err != nil {
			return err
		}
		schemas[schemaName(m, body.name)] = &huma.Schema{Extensions: keywords}
		schemas[schemaName(m, body.holder)] = &huma.Schema{AllOf: []*huma.Schema{
			schemaRef(body.holder),
			{Type: huma.TypeObject, Properties: map[string]*huma.Schema{body.field: schemaRef(schemaName(m, body.name))}},
		}}
	}
	return nil
}

func schemaName(m *model.Model, body string) string { return m.Name + "." + body }

func schemaRef(name string) *huma.Schema { return &huma.Schema{Ref: schemaPrefix + name} }

func jsonContent(schema *huma.Schema) map[string]*huma.MediaType {
	return map[string]*huma.MediaType{"application/json": {Schema: schema}}
}

func describeRoute(route Route, operation *huma.Operation) {
	if route.Tag != "" {
		operation.Tags = []string{route.Tag}
	}
	switch route.Access {
	case Anyone:
	case Reader, Writer:
		operation.Security = []map[string][]string{{"apiKey": {}}}
	default:
		operation.Security = []map[string][]string{{"token": {}}}
	}
	if route.Upload != "" {
		operation.RequestBody = &huma.RequestBody{Description: "It may be sent with Content-Encoding: gzip.", Content: jsonContent(schemaRef(route.Upload))}
	}
	switch success := operation.Responses[strconv.Itoa(operation.DefaultStatus)]; {
	case route.Stream:
		success.Content = map[string]*huma.MediaType{"text/event-stream": {Schema: &huma.Schema{
			Type: huma.TypeString, Description: "Server-sent events. The data of each is a dataset's Metadata.",
		}}}
		operation.Responses["204"] = &huma.Response{Description: "The final event was had already."}
	case route.Answer != "":
		success.Content = jsonContent(schemaRef(route.Answer))
	case route.Access == Scraper:
		success.Content = map[string]*huma.MediaType{"text/plain": {Schema: &huma.Schema{Type: huma.TypeString}}}
	case route.Path == "/openapi.json":
		success.Content = jsonContent(&huma.Schema{Type: huma.TypeObject})
	}
}
