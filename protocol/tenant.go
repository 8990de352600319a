package protocol

import (
	"encoding/json"
	"time"
)

// Tenant is one of the parties that share an installation.
type Tenant struct {
	ID          string    `json:"id"`
	Name        string    `json:"name"`
	QueuePaused bool      `json:"queuePaused"`
	Limits      Limits    `json:"limits"`
	CreatedAt   time.Time `json:"createdAt"`
}

// NewTenant asks for a tenant.
type NewTenant struct {
	Name              string       `json:"name" minLength:"1" maxLength:"255"`
	FirstAdminSubject string       `json:"firstAdminSubject,omitempty" maxLength:"255" doc:"The sub claim of its first admin. Without one, only operators administer it."`
	Limits            LimitsChange `json:"limits,omitzero"`
}

// TenantChange renames a tenant.
type TenantChange struct {
	Name string `json:"name" minLength:"1" maxLength:"255"`
}

// Limits bound what a tenant may use. Nil is no limit.
type Limits struct {
	Concurrency     *int      `json:"concurrency" required:"false" minimum:"0" maximum:"1000000" doc:"Datasets solving at once."`
	MaxThreadCount  *int      `json:"maxThreadCount" required:"false" minimum:"1" maximum:"1024" doc:"Threads of one solve."`
	SubmitPerMinute *int      `json:"submitPerMinute" required:"false" minimum:"0" maximum:"1000000" doc:"New datasets in any 60 seconds."`
	LifetimeCeiling *Duration `json:"lifetimeCeiling" required:"false" nullable:"true" doc:"The longest that one dataset is solved for."`
	Retention       *Duration `json:"retention" required:"false" nullable:"true" doc:"How long after its end a dataset's input and plan are erased."`
}

// LimitsChange changes some limits, and leaves the others as they are.
type LimitsChange struct {
	Concurrency     NewLimit[int]      `json:"concurrency,omitzero"`
	MaxThreadCount  NewLimit[int]      `json:"maxThreadCount,omitzero"`
	SubmitPerMinute NewLimit[int]      `json:"submitPerMinute,omitzero"`
	LifetimeCeiling NewLimit[Duration] `json:"lifetimeCeiling,omitzero"`
	Retention       NewLimit[Duration] `json:"retention,omitzero"`
}

// NewLimit is a limit's new value. The zero NewLimit changes nothing, and one with a nil Value, null in JSON, lifts it.
type NewLimit[T int | Duration] struct {
	Given bool
	Value *T
}

// LimitOf sets a limit.
func LimitOf[T int | Duration](value T) NewLimit[T] { return NewLimit[T]{Given: true, Value: &value} }

// MarshalJSON writes the value, or null.
func (l NewLimit[T]) MarshalJSON() ([]byte, error) { return json.Marshal(l.Value) }

// UnmarshalJSON reads a value, or null.
func (l *NewLimit[T]) UnmarshalJSON(text []byte) error {
	l.Given = true
	return json.Unmarshal(text, &l.Value)
}

// MemberRole says what a person may do with a tenant.
type MemberRole string

// A member reads a tenant's settings, and an admin also changes them.
const (
	RoleMember MemberRole = "member"
	RoleAdmin  MemberRole = "admin"
)

// Member is a person of a tenant.
type Member struct {
	Subject string     `json:"subject" minLength:"1" maxLength:"255" doc:"The sub claim of their token."`
	Role    MemberRole `json:"role" enum:"member,admin"`
}

// Person is who the server takes a token's bearer to be.
type Person struct {
	Subject  string       `json:"subject"`
	Operator bool         `json:"operator"`
	Tenants  []Membership `json:"tenants"`
}

// Membership is a person's place in one tenant.
type Membership struct {
	TenantID   string     `json:"tenantId"`
	TenantName string     `json:"tenantName"`
	Role       MemberRole `json:"role" enum:"member,admin"`
}

// StandardProfile is the id and the name of the profile that every tenant has for every model. It sets nothing.
const StandardProfile = "standard"

// Profile is a set of settings that a request can name as its configurationId.
type Profile struct {
	ID                 string      `json:"id,omitempty" readOnly:"true"`
	Model              string      `json:"model"`
	Name               string      `json:"name" minLength:"1" maxLength:"255"`
	Description        string      `json:"description,omitempty" maxLength:"1000"`
	RunConfiguration   RunConfig   `json:"runConfiguration,omitzero"`
	ModelConfiguration ModelConfig `json:"modelConfiguration,omitzero"`
}

// Config is the profile's settings as a request would hold them.
func (p Profile) Config() Config { return Config{Run: p.RunConfiguration, Model: p.ModelConfiguration} }

// AuditEntry is one administrative change.
type AuditEntry struct {
	ID       int64     `json:"id"`
	At       time.Time `json:"at"`
	Actor    string    `json:"actor" doc:"A token's subject, or database: and the Postgres user."`
	Action   string    `json:"action" doc:"Such as key.create."`
	TenantID string    `json:"tenantId,omitempty"`
	Target   string    `json:"target" doc:"The id of what changed."`
	Detail   string    `json:"detail,omitempty"`
}

// TenantDataset is a dataset as an operator sees it.
type TenantDataset struct {
	TenantID string `json:"tenantId"`
	Metadata
}

// Paging chooses a page, from 0. A Size of 0 is DefaultPageSize.
type Paging struct {
	Page int `query:"page" minimum:"0" maximum:"1000000"`
	Size int `query:"size" minimum:"1" maximum:"200" default:"50"`
}

// Offset is how many items come before the page.
func (p Paging) Offset() int { return p.Page * p.Size }

// PageOf is one page of a listing, newest first.
type PageOf[T any] struct {
	Content []T  `json:"content"`
	Page    int  `json:"page"`
	Size    int  `json:"size"`
	HasMore bool `json:"hasMore"`
}

// NewPage makes a page of what was read from its offset, which is one item more than its size if there are more.
func NewPage[T any](items []T, paging Paging) PageOf[T] {
	content := append([]T{}, items[:min(len(items), paging.Size)]...)
	return PageOf[T]{Content: content, Page: paging.Page, Size: paging.Size, HasMore: len(items) > paging.Size}
}
