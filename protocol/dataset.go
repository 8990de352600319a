package protocol

import (
	"encoding/json"
	"time"
)

// Status is where a dataset stands.
type Status string

// The statuses, in the order that a dataset meets them.
const (
	StatusCreated    Status = "DATASET_CREATED"
	StatusScheduled  Status = "SOLVING_SCHEDULED"
	StatusValidated  Status = "DATASET_VALIDATED"
	StatusInvalid    Status = "DATASET_INVALID"
	StatusComputed   Status = "DATASET_COMPUTED"
	StatusStarted    Status = "SOLVING_STARTED"
	StatusActive     Status = "SOLVING_ACTIVE"
	StatusCompleted  Status = "SOLVING_COMPLETED"
	StatusIncomplete Status = "SOLVING_INCOMPLETE"
	StatusFailed     Status = "SOLVING_FAILED"
)

// Statuses lists every Status.
func Statuses() []Status {
	return []Status{
		StatusCreated, StatusScheduled, StatusValidated, StatusInvalid, StatusComputed,
		StatusStarted, StatusActive, StatusCompleted, StatusIncomplete, StatusFailed,
	}
}

// UnfinishedStatuses lists those that a dataset may have before it is final. A final one may have StatusComputed too.
func UnfinishedStatuses() []Status {
	return []Status{StatusCreated, StatusScheduled, StatusValidated, StatusComputed, StatusStarted, StatusActive}
}

// Wait says why a queued dataset is not being solved.
type Wait string

// The reasons to wait.
const (
	WaitWorker      Wait = "worker"
	WaitTenantLimit Wait = "tenant-limit"
	WaitPaused      Wait = "paused"
)

// Operation says what to do with a submitted dataset.
type Operation string

// The operations. OperationNone validates and scores the input, and does not solve.
const (
	OperationSolve Operation = "SOLVE"
	OperationNone  Operation = "NONE"
)

// Metadata is everything about a dataset but its bodies.
type Metadata struct {
	ID               string             `json:"id"`
	Model            string             `json:"model"`
	ParentID         string             `json:"parentId,omitempty"`
	OriginID         string             `json:"originId,omitempty"`
	SupersededBy     string             `json:"supersededBy,omitempty"`
	Name             string             `json:"name"`
	Tags             []string           `json:"tags"`
	Priority         int                `json:"priority"`
	SolverStatus     Status             `json:"solverStatus"`
	Score            *Score             `json:"score,omitempty"`
	Seq              int64              `json:"seq" doc:"The number of the dataset's latest event, from 1."`
	SubmitDateTime   time.Time          `json:"submitDateTime"`
	StartDateTime    *time.Time         `json:"startDateTime,omitempty"`
	ActiveDateTime   *time.Time         `json:"activeDateTime,omitempty"`
	CompleteDateTime *time.Time         `json:"completeDateTime,omitempty"`
	ShutdownDateTime *time.Time         `json:"shutdownDateTime,omitempty"`
	ValidationResult *ValidationSummary `json:"validationResult,omitempty"`
	FailureMessage   string             `json:"failureMessage,omitempty"`
	Final            bool               `json:"final" doc:"Nothing more will happen unless someone asks for it."`
	WaitingFor       Wait               `json:"waitingFor,omitempty"`
	Attempt          int                `json:"attempt" doc:"How many times a worker has claimed it."`
	WorkerID         string             `json:"workerId,omitempty"`
	Spent            Duration           `json:"spent"`
	MoveCount        int64              `json:"moveCount"`
	MovesPerSecond   int64              `json:"movesPerSecond"`
}

// MetadataChange renames or retags a dataset. A nil field stays as it is.
type MetadataChange struct {
	Name *string   `json:"name,omitempty"`
	Tags *[]string `json:"tags,omitempty"`
}

// Validity sums up a validation.
type Validity string

// The outcomes of validation. ValidityPending stands until a worker has looked.
const (
	ValidityPending  Validity = "PENDING"
	ValidityOK       Validity = "OK"
	ValidityWarnings Validity = "WARNINGS"
	ValidityErrors   Validity = "ERRORS"
)

// ValidationResult is what a worker found when it checked a dataset.
type ValidationResult struct {
	Status Validity `json:"status"`
	Issues []Issue  `json:"issues"`
}

// Validated sums up issues.
func Validated(issues []Issue) ValidationResult {
	result := ValidationResult{Status: ValidityOK, Issues: append([]Issue{}, issues...)}
	for _, issue := range issues {
		if result.Status = ValidityWarnings; issue.Severity == SeverityError {
			result.Status = ValidityErrors
			break
		}
	}
	return result
}

// ValidationSummary is the start of a ValidationResult, as sentences.
type ValidationSummary struct {
	Summary  Validity `json:"summary"`
	Errors   []string `json:"errors"`
	Warnings []string `json:"warnings"`
}

// Summary keeps the first ten errors and the first ten warnings, so that metadata stays small.
func (r ValidationResult) Summary() ValidationSummary {
	const most = 10
	summary := ValidationSummary{Summary: r.Status, Errors: []string{}, Warnings: []string{}}
	for _, issue := range r.Issues {
		list := &summary.Warnings
		if issue.Severity == SeverityError {
			list = &summary.Errors
		}
		if len(*list) < most {
			*list = append(*list, issue.String())
		}
	}
	return summary
}

// Figures are named numbers: a plan's KPIs, or the metrics of an input.
type Figures map[string]json.Number

// Result is a dataset with its best plan so far. It is itself a valid request.
type Result struct {
	Metadata     Metadata        `json:"metadata"`
	ModelOutput  json.RawMessage `json:"modelOutput,omitempty" doc:"The input with the plan filled in. Absent before there is a plan."`
	InputMetrics Figures         `json:"inputMetrics,omitempty"`
	KPIs         Figures         `json:"kpis,omitempty"`
	Config       Config          `json:"config" doc:"The weights that give the score, disruption apart."`
}

// Page is one page of a listing, newest first.
type Page struct {
	Content []Metadata `json:"content"`
	Page    int        `json:"page"`
	Size    int        `json:"size"`
	HasMore bool       `json:"hasMore"`
}

// Filter chooses datasets to list. A dataset must have one of Statuses and all of Tags.
type Filter struct {
	Model          string
	Statuses       []Status
	Tags           []string
	Page, Size     int
	IncludeExpired bool
}

// Logs is what workers wrote about a dataset, a line to an entry.
type Logs struct {
	Details string `json:"details"`
}

// Queue is how much waits and for how long.
type Queue struct {
	Depth      int64    `json:"depth"`
	OldestWait Duration `json:"oldestWait"`
	Solving    int64    `json:"solving"`
}

// Worker is a process that solves datasets.
type Worker struct {
	ID        string    `json:"id"`
	Models    []string  `json:"models"`
	Slots     int       `json:"slots"`
	BusySlots int       `json:"busySlots"`
	Datasets  []string  `json:"datasets"`
	Draining  bool      `json:"draining"`
	Alive     bool      `json:"alive"`
	Version   string    `json:"version"`
	LastSeen  time.Time `json:"lastSeen"`
}

// Identity is who the server takes the caller to be.
type Identity struct {
	TenantID    string `json:"tenantId"`
	TenantName  string `json:"tenantName"`
	KeyID       string `json:"keyId,omitempty"`
	Role        string `json:"role"`
	QueuePaused bool   `json:"queuePaused"`
}
