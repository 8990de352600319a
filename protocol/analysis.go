package protocol

import "encoding/json"

// Analysis is a plan's score, constraint by constraint.
type Analysis struct {
	Score       Score                `json:"score"`
	Constraints []ConstraintAnalysis `json:"constraints"`
	Unassigned  []Unassigned         `json:"unassigned"`
}

// ConstraintAnalysis is what one constraint adds to a score.
type ConstraintAnalysis struct {
	Key        string  `json:"key"`
	Name       string  `json:"name"`
	Level      Level   `json:"level"`
	Weight     int64   `json:"weight"`
	Score      Score   `json:"score"`
	MatchCount int     `json:"matchCount"`
	Matches    []Match `json:"matches,omitempty" doc:"Only with includeJustifications. They add up to the constraint's score."`
}

// Match is one place where a constraint costs or rewards.
type Match struct {
	Score Score    `json:"score"`
	IDs   []string `json:"ids"`
	Text  string   `json:"text"`
}

// Unassigned says what stands in the way of a shift or a visit.
type Unassigned struct {
	ID     string  `json:"id"`
	Text   string  `json:"text"`
	Causes []Cause `json:"causes"`
}

// Cause counts the people or vehicles that one constraint rules out.
type Cause struct {
	Constraint string `json:"constraint"`
	Count      int    `json:"count"`
}

// Recommendation is one way to place a shift or a visit.
type Recommendation struct {
	Description string             `json:"description"`
	ScoreChange Score              `json:"scoreChange"`
	Constraints []ConstraintChange `json:"constraints"`
	Patch       []PatchOperation   `json:"patch"`
}

// ConstraintChange is how much one constraint's score changes.
type ConstraintChange struct {
	Key         string `json:"key"`
	Name        string `json:"name"`
	Level       Level  `json:"level"`
	ScoreChange Score  `json:"scoreChange"`
}

// Diff is what changed from one dataset's plan to another's.
type Diff struct {
	From        string             `json:"from"`
	To          string             `json:"to"`
	ScoreChange Score              `json:"scoreChange"`
	Moves       []Move             `json:"moves"`
	Reordered   []string           `json:"reordered" doc:"The vehicles that kept some visits but make them in another order."`
	Constraints []ConstraintChange `json:"constraints" doc:"Those whose score changed."`
	KPIs        []FigureChange     `json:"kpis" doc:"Those that changed."`
}

// Move is a shift or a visit that changed hands.
type Move struct {
	ID      string   `json:"id"`
	From    []string `json:"from" doc:"Who had it and no longer does."`
	To      []string `json:"to" doc:"Who has it now and did not before."`
	Added   bool     `json:"added,omitempty" doc:"It is only in the second dataset."`
	Removed bool     `json:"removed,omitempty" doc:"It is only in the first dataset."`
}

// FigureChange is a KPI before and after.
type FigureChange struct {
	FigureInfo
	From json.Number `json:"from"`
	To   json.Number `json:"to"`
}
