package every

import (
	"context"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"strings"

	"satisfactory/internal/api"
	"satisfactory/internal/models"
)

// call is one request in a scene. id is the first of the words that it needs.
type call struct {
	context.Context
	*scene
	id string
}

func route(operation, needs string, do func(call) error) step {
	return step{name: operation, ready: func(ctx context.Context, s *scene) (func() error, error) {
		words, err := s.expand(ctx, needs)
		id, _, _ := strings.Cut(words, " ")
		return func() error { return do(call{ctx, s, id}) }, err
	}}
}

// upload is a route that takes a file.
func upload(operation, file string, do func(call, []byte) error) step {
	return step{name: operation, ready: func(ctx context.Context, s *scene) (func() error, error) {
		path, err := s.expand(ctx, file)
		if err != nil {
			return nil, err
		}
		body, err := os.ReadFile(path)
		return func() error { return do(call{Context: ctx, scene: s}, body) }, err
	}}
}

func export(format string) step {
	return route("result as "+format, "$solved", func(c call) error { return done(c.dataset().Export(c, format, "")) })
}

// bare is a route that the client has no method for.
func bare(operation, method, path, body string) step {
	return step{name: operation, ready: func(ctx context.Context, s *scene) (func() error, error) {
		text, err := s.expand(ctx, body)
		if err != nil {
			return nil, err
		}
		request, err := http.NewRequestWithContext(ctx, method, s.address+path, strings.NewReader(text))
		return func() error {
			if request.Header.Set("Authorization", "Bearer "+s.token); path == "/metrics" {
				request.Header.Set("Authorization", "Bearer "+metricsToken)
			}
			response, err := http.DefaultClient.Do(request)
			if err != nil {
				return err
			}
			defer response.Body.Close()
			answer, err := io.ReadAll(response.Body)
			if response.StatusCode >= http.StatusMultipleChoices {
				return fmt.Errorf("%s: %.2000s", response.Status, answer)
			}
			return err
		}, err
	}}
}

func checkRoutes(ctx context.Context) error {
	answer := httptest.NewRecorder()
	api.New(api.Options{Catalog: models.Builtin()}).ServeHTTP(answer, httptest.NewRequestWithContext(ctx, http.MethodGet, "/openapi.json", nil))
	var document struct {
		Paths map[string]map[string]struct{ OperationID string }
	}
	if err := json.Unmarshal(answer.Body.Bytes(), &document); err != nil || len(document.Paths) == 0 {
		return fmt.Errorf("there is no OpenAPI document in %.200s", answer.Body)
	}
	var operations []string
	for _, methods := range document.Paths {
		for _, operation := range methods {
			operations = append(operations, operation.OperationID)
		}
	}
	return lacking("route", operations, func(id string) bool {
		if _, ofModel, found := strings.Cut(id, "."); found {
			return named(modelRoutes, ofModel)
		}
		return named(otherRoutes, id)
	})
}
