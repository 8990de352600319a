package protocol

import "encoding/json"

// ModelInfo names a model and the paths of its datasets: /api/models/{Name}/{Version}/{Entity}.
type ModelInfo struct {
	Name        string `json:"name"`
	Version     string `json:"version"`
	Entity      string `json:"entity"`
	Description string `json:"description"`
}

// Descriptor tells a program all about a model.
type Descriptor struct {
	ModelInfo
	InputSchema     json.RawMessage `json:"inputSchema"`
	OutputSchema    json.RawMessage `json:"outputSchema"`
	OverridesSchema json.RawMessage `json:"overridesSchema"`
	Constraints     []Constraint    `json:"constraints"`
	KPIs            []FigureInfo    `json:"kpis"`
	InputMetrics    []FigureInfo    `json:"inputMetrics"`
	PatchPaths      []string        `json:"patchPaths"`
}

// Constraint is one rule or wish of a model.
type Constraint struct {
	Key           string `json:"key"`
	Name          string `json:"name"`
	Description   string `json:"description" doc:"What one unit of its cost is."`
	Level         Level  `json:"level"`
	DefaultWeight int64  `json:"defaultWeight"`
	ReplanWeight  int64  `json:"replanWeight,omitempty" doc:"Set on a constraint that counts change from the input: its default in a replan. Such a weight is never inherited."`
}

// Override is the constraint's name in ModelConfig.Overrides.
func (c Constraint) Override() string { return c.Key + "Weight" }

// FigureInfo describes one of a model's Figures.
type FigureInfo struct {
	Key  string `json:"key"`
	Name string `json:"name"`
}

// DemoInfo names a model's example problem.
type DemoInfo struct {
	ID          string `json:"id"`
	Description string `json:"description"`
}
