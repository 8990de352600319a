package protocol

import "time"

// KeyRole says what an API key may do with its tenant's datasets.
type KeyRole string

// The roles of keys.
const (
	KeyReadOnly  KeyRole = "read-only"
	KeyReadWrite KeyRole = "read-write"
)

// NewKey asks for an API key.
type NewKey struct {
	Label string  `json:"label,omitempty" maxLength:"255" doc:"Who or what will use it."`
	Role  KeyRole `json:"role,omitempty" enum:"read-only,read-write" doc:"Default read-write."`
}

// Key is an API key.
type Key struct {
	ID        string    `json:"id"`
	Label     string    `json:"label"`
	Role      KeyRole   `json:"role" enum:"read-only,read-write"`
	CreatedAt time.Time `json:"createdAt"`
	Key       string    `json:"key,omitempty" doc:"The key itself. Only the answer that creates it has it."`
}
