package service

import (
	"cmp"
	"context"
	"time"

	"satisfactory/internal/engine"
	"satisfactory/internal/format"
	"satisfactory/internal/journal"
	"satisfactory/internal/queue"
	"satisfactory/model"
	"satisfactory/protocol"
)

// resolve is the one place where settings are resolved. Each comes from the first of the query, the request, its
// profile, the parent and the model, and the tenant's limits cap the result.
func (s *Service) resolve(ctx context.Context, tenant queue.Tenant, d draft) (protocol.Config, error) {
	profile, err := s.profile(ctx, tenant.ID, d.document.Model.Name, d.submission.ConfigurationID)
	if err != nil {
		return protocol.Config{}, err
	}
	query := protocol.Config{Run: protocol.RunConfig{Name: d.submission.Name, Tags: d.submission.Tags}}
	if len(query.Run.Tags) == 0 {
		query.Run.Tags = nil
	}
	document := *d.document
	document.Config = query.Over(document.Config).Over(profile).Over(inheritable(document.Model, d.parent))
	config, err := Defaults(&document, d.replan)

	if tenant.MaxThreads > 0 {
		config.Run.MaxThreadCount = min(config.Run.MaxThreadCount, tenant.MaxThreads)
	}
	// A solve with no limit on time gets none here, which would change how it cools. The sweep ends it at the ceiling.
	if limit := &config.Run.Termination.SpentLimit; tenant.Ceiling > 0 {
		*limit = protocol.Duration(min(time.Duration(*limit), tenant.Ceiling))
	}
	return config, err
}

// Defaults gives a document's settings with all that it leaves out taken from its model: every weight, one thread, and
// limits that suit the input's size. It needs no database.
func Defaults(document *format.Document, replan bool) (protocol.Config, error) {
	weights := map[string]int64{}
	for _, constraint := range document.Model.Constraints {
		if weights[constraint.Override()] = constraint.DefaultWeight; replan {
			weights[constraint.Override()] = cmp.Or(constraint.ReplanWeight, constraint.DefaultWeight)
		}
	}
	config := document.Config.Over(protocol.Config{Run: protocol.RunConfig{MaxThreadCount: 1}, Model: protocol.ModelConfig{Overrides: weights}})
	err := engine.Contain(func() error {
		config.Run.Termination = engine.Limits(config.Run.Termination, document.Input)
		return nil
	})
	return config, err
}

// inheritable is a dataset's settings without the weights that count change from its own input.
func inheritable(m *model.Model, s journal.State) protocol.Config {
	config := s.Settings()
	config.Model.Overrides = m.Inheritable(config.Model.Overrides)
	return config
}
