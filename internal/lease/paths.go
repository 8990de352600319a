package lease

// The calls over HTTP. Each is a POST of JSON, and is answered with JSON, or with 204 if there is nothing to say.
const (
	PathRegister   = "/internal/workers"
	PathHeartbeat  = "/internal/workers/heartbeat"
	PathDeregister = "/internal/workers/deregister"
	PathClaim      = "/internal/leases"
	PathFetch      = "/internal/leases/body"
	PathPhase      = "/internal/leases/phase"
	PathReport     = "/internal/leases/report"
	PathComplete   = "/internal/leases/complete"
	PathFail       = "/internal/leases/fail"
	PathRelease    = "/internal/leases/release"
)

// Fetch asks for a body. It is answered with the body as it is.
type Fetch struct {
	Ref
	Body Body `json:"body"`
}

// Receipt answers a Report.
type Receipt struct {
	Recorded bool `json:"recorded"`
}
