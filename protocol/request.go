package protocol

import (
	"cmp"
	"encoding/json"
	"maps"
	"strings"
)

// Limits on a request. Past one, the answer is a refusal that names it.
const (
	MaxRequestBytes    = 256 << 20
	MaxNesting         = 64
	MaxNameLength      = 255
	MaxTags            = 100
	MaxPatchOperations = 10_000
	MaxThreads         = 1024
	MaxPriority        = 10
	DefaultPriority    = 5
	MaxPageSize        = 200
	DefaultPageSize    = 50
)

// Request is a problem and how to solve it.
type Request struct {
	ModelInput json.RawMessage `json:"modelInput"`
	Config     Config          `json:"config,omitzero"`
}

// Config holds a dataset's settings. A zero field is not set.
type Config struct {
	Run   RunConfig   `json:"run,omitzero"`
	Model ModelConfig `json:"model,omitzero"`
}

// RunConfig says how to run a solve.
type RunConfig struct {
	Name           string      `json:"name,omitempty"`
	Tags           []string    `json:"tags,omitempty"`
	MaxThreadCount int         `json:"maxThreadCount,omitempty" exclusiveMinimum:"0" doc:"Default 1. Each thread takes one of a worker's slots."`
	Seed           *int64      `json:"seed,omitempty"`
	Termination    Termination `json:"termination,omitzero"`
}

// Termination ends a solve at the first of its limits. Time and counts add up across attempts.
type Termination struct {
	SpentLimit              Duration `json:"spentLimit,omitzero" doc:"Time spent, set-up included."`
	UnimprovedSpentLimit    Duration `json:"unimprovedSpentLimit,omitzero" doc:"Time since the best plan improved."`
	SlidingWindowDuration   Duration `json:"slidingWindowDuration,omitzero" doc:"The window over which gains are compared. Default PT30S when only the ratio is given."`
	MinimumImprovementRatio float64  `json:"minimumImprovementRatio,omitempty" exclusiveMinimum:"0" doc:"Stop when the last window gained less than this share of what the first gained. Default 0.0001 when only the window is given."`
	StepCountLimit          int64    `json:"stepCountLimit,omitempty" exclusiveMinimum:"0" doc:"Moves accepted."`
	MoveCountLimit          int64    `json:"moveCountLimit,omitempty" exclusiveMinimum:"0" doc:"Moves tried."`
}

// ModelConfig holds the weights of a model's constraints.
type ModelConfig struct {
	Overrides map[string]int64 `json:"overrides,omitempty" doc:"A constraint's key followed by Weight, to its weight. 0 turns it off."`
}

// Over returns c with each setting that it lacks taken from below. The limits of a Termination belong together, so
// they all come from the same side: a request for a million moves is not cut short by its parent's ten seconds.
func (c Config) Over(below Config) Config {
	c.Run.Name = cmp.Or(c.Run.Name, below.Run.Name)
	c.Run.MaxThreadCount = cmp.Or(c.Run.MaxThreadCount, below.Run.MaxThreadCount)
	c.Run.Seed = cmp.Or(c.Run.Seed, below.Run.Seed)
	c.Run.Termination = cmp.Or(c.Run.Termination, below.Run.Termination)
	if c.Run.Tags == nil {
		c.Run.Tags = below.Run.Tags
	}
	if len(below.Model.Overrides) > 0 {
		overrides := maps.Clone(below.Model.Overrides)
		maps.Copy(overrides, c.Model.Overrides)
		c.Model.Overrides = overrides
	}
	return c
}

// Submission holds the query and headers of a request that creates a dataset. Name and Tags win over the Config.
type Submission struct {
	Name            string
	Tags            []string
	Priority        *int
	ConfigurationID string
	Operation       Operation
	IdempotencyKey  string
	// Select says what a child starts from. By default a patch applies to the plan, and from-input takes the input.
	Select Selection
}

// Selection is the parent's best plan or its input.
type Selection string

// The selections.
const (
	SelectSolved   Selection = "SOLVED"
	SelectUnsolved Selection = "UNSOLVED"
)

// Change is the body of a request for a child dataset.
type Change struct {
	Patch  []PatchOperation `json:"patch,omitempty" limit:"10000"`
	Config Config           `json:"config,omitzero"`
}

// PatchOperation is one step of a patch, as in JSON Patch. A step of Path may be [key=value].
type PatchOperation struct {
	Op    string          `json:"op" required:"true" enum:"add,remove,replace"`
	Path  string          `json:"path" required:"true"`
	Value json.RawMessage `json:"value,omitempty"`
}

var escapePointer = strings.NewReplacer("~", "~0", "/", "~1")

// ItemPath is the patch path of the item of a top-level list whose key has that value, such as /shifts/[id=mon-early].
func ItemPath(list, key, value string) string {
	return "/" + list + "/[" + key + "=" + escapePointer.Replace(value) + "]"
}
