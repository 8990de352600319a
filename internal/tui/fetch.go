package tui

import (
	"context"
	"sync"

	"satisfactory/client"
	"satisfactory/internal/format"
	"satisfactory/internal/tui/show"
	"satisfactory/model"
	"satisfactory/protocol"
)

// FetchResult is Dataset.Result without the two passes that encoding/json makes over the output.
func FetchResult(ctx context.Context, dataset client.Dataset) (protocol.Result, error) {
	text, err := dataset.Export(ctx, "json", "")
	if err != nil {
		return protocol.Result{}, err
	}
	return format.ReadAnswer(text)
}

// FetchPlan gives a dataset's best plan, ready to be shown. The result has no ModelOutput before there is a plan. The
// plan of a dataset that was only scored is the one in its input.
func FetchPlan(ctx context.Context, c *client.Client, catalog model.Catalog, m protocol.Metadata, justify bool) (protocol.Result, show.Plan, error) {
	var analysis protocol.Analysis
	var analysisErr error
	var analysed sync.WaitGroup
	analysed.Go(func() { analysis, analysisErr = c.Dataset(m).Analyze(ctx, justify) })
	result, err := FetchResult(ctx, c.Dataset(m))
	scoredOnly := err == nil && result.ModelOutput == nil && result.Metadata.Final && result.Metadata.SolverStatus == protocol.StatusComputed
	if scoredOnly {
		result.ModelOutput, err = c.Dataset(m).Input(ctx)
	}
	plan := show.Load(catalog, result)
	if scoredOnly && plan.Instance != nil {
		result.ModelOutput, err = format.Marshal(plan.Instance.Problem.Output(plan.Decisions))
	}
	if analysed.Wait(); err != nil || result.ModelOutput == nil {
		return result, plan, err
	}
	// A better plan may have come between the two answers. The one in hand is then analysed here.
	if stale := result.Metadata.Score != nil && analysis.Score != *result.Metadata.Score; (stale || analysisErr != nil) && !m.Final && plan.Instance != nil {
		analysis, analysisErr = plan.Reanalyze(*result.Metadata.Score, justify), nil
	}
	plan.Analysis = analysis
	return result, plan, analysisErr
}
