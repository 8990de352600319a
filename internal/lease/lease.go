// Package lease holds what a worker and the service say to each other, whichever channel carries it. It does no I/O.
package lease

import (
	"time"

	"satisfactory/model"
	"satisfactory/protocol"
)

// The defaults of the settings that both sides know.
const (
	DefaultTTL       = 20 * time.Second
	DefaultHeartbeat = 5 * time.Second
	// MaxWait is the longest that a call is held.
	MaxWait = 20 * time.Second
)

// Worker is who calls.
type Worker struct {
	ID string `json:"id"`
	// Instance is random, and tells apart two processes with one ID.
	Instance string   `json:"instance"`
	Models   []string `json:"models"`
	Slots    int      `json:"slots"`
	Version  string   `json:"version"`
	// Standby says that it takes no dataset that another live, undrained worker could.
	Standby bool `json:"standby,omitempty"`
}

// Terms answer a registration.
type Terms struct {
	TTL time.Duration `json:"ttl"`
}

// Claim asks for a dataset.
type Claim struct {
	Worker Worker `json:"worker"`
	// Token is random. A claim that is repeated with it gets the same lease again.
	Token string `json:"token"`
	// After is the tenant that the worker served last, so that tenants take turns.
	After string        `json:"after,omitempty"`
	Wait  time.Duration `json:"wait"`
}

// Ref names a lease, and proves that the caller was given it.
type Ref struct {
	Dataset string `json:"dataset"`
	Epoch   int64  `json:"epoch"`
	Token   string `json:"token"`
}

// Mode says how much of the work is left.
type Mode string

// The modes.
const (
	ModeFull  Mode = "full"
	ModeSolve Mode = "solve"
	ModeWarm  Mode = "warm"
)

// Lease is the right to work on one dataset.
type Lease struct {
	Ref
	Tenant string `json:"tenant"`
	Model  string `json:"model"`
	Mode   Mode   `json:"mode"`
	// Solve is false when the dataset is only to be validated and scored.
	Solve bool `json:"solve"`
	// Config is resolved. Its MaxThreadCount is the number of slots that the lease takes.
	Config protocol.Config `json:"config"`
	Used   Usage           `json:"used"`
	TTL    time.Duration   `json:"ttl"`
}

// Usage is what a solve has used over all of its attempts, and its moves a second in the latest.
type Usage struct {
	Spent time.Duration `json:"spent,omitempty"`
	Moves int64         `json:"moves,omitempty"`
	Steps int64         `json:"steps,omitempty"`
	Speed int64         `json:"speed,omitempty"`
}

// Max is the later of two readings, whatever order they came in.
func (u Usage) Max(other Usage) Usage {
	if other.Spent >= u.Spent && other.Speed > 0 {
		u.Speed = other.Speed
	}
	return Usage{Spent: max(u.Spent, other.Spent), Moves: max(u.Moves, other.Moves), Steps: max(u.Steps, other.Steps), Speed: u.Speed}
}

// Progress goes with every call about a lease.
type Progress struct {
	Ref
	Usage Usage  `json:"usage"`
	Log   []Line `json:"log,omitempty"`
}

// Body names one of a dataset's bodies.
type Body string

// The bodies. A request is JSON as it was sent, and the others are JSON of a list of issues and of a model.Plan.
const (
	BodyRequest Body = "request"
	BodyIssues  Body = "issues"
	BodyPlan    Body = "plan"
)

// Check is what a worker finds before it searches. An input with errors has no score.
type Check struct {
	Issues  []protocol.Issue `json:"issues,omitempty"`
	Score   *protocol.Score  `json:"score,omitempty"`
	Metrics protocol.Figures `json:"metrics,omitempty"`
	KPIs    protocol.Figures `json:"kpis,omitempty"`
}

// Phase says that the input is checked and that the search, if one is asked for, is being set up. It ends the lease of
// a dataset that is invalid or is not to be solved.
type Phase struct {
	Progress
	Check Check `json:"check"`
}

// Solution is a plan that the plain scorer has confirmed.
type Solution struct {
	Plan  model.Plan       `json:"plan"`
	Score protocol.Score   `json:"score"`
	KPIs  protocol.Figures `json:"kpis,omitempty"`
}

// Report offers a better plan.
type Report struct {
	Progress
	Solution Solution `json:"solution"`
}

// Reason says why a lease or a solve ended early.
type Reason string

// The reasons. A worker gives the first two.
const (
	ReasonShutdown   Reason = "shutdown"
	ReasonDrained    Reason = "drained"
	ReasonTerminated Reason = "terminated"
	ReasonCeiling    Reason = "ceiling"
	ReasonSuperseded Reason = "superseded"
)

// End gives a lease up: complete, failed with a Message, or released for a Reason.
type End struct {
	Progress
	Reason  Reason `json:"reason,omitempty"`
	Message string `json:"message,omitempty"`
}

// Beat renews a worker's leases. Its answer is held for up to Wait, until there may be something for the worker to do.
type Beat struct {
	Worker Worker        `json:"worker"`
	Held   []Held        `json:"held,omitempty"`
	Wait   time.Duration `json:"wait"`
}

// Held is a lease in a Beat.
type Held struct {
	Progress
	// Stopping says that the solve is ending already, so that being told to end it is no news.
	Stopping bool `json:"stopping,omitempty"`
}

// Order is what the answer to a Beat says about one lease.
type Order string

// The orders.
const (
	OrderTerminate Order = "terminate"
	OrderDrain     Order = "drain"
	OrderFenced    Order = "fenced"
)

// Orders are keyed by the lease's token.
type Orders map[string]Order
