// Package channel connects a runner to the service: directly, for a worker that has the database, or over HTTP, for
// one that has only a certificate or a token.
package channel

import (
	"satisfactory/internal/runner"
	"satisfactory/internal/service"
)

// Direct calls the service in this process.
func Direct(s *service.Service) runner.Channel { return s.Desk() }
