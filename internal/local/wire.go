package local

import (
	"slices"
	"time"

	"golang.org/x/mod/semver"
)

// Build identifies a sat binary.
type Build struct {
	Version string   `json:"version"`
	Models  []string `json:"models"`
	// Made is when the executable was written.
	Made time.Time `json:"made,omitzero"`
}

// replaces reports whether b should take over from the supervisor that runs: it has a model more, is a newer version,
// or is the same program built again, as while a model is being written.
func (b Build) replaces(running Build) bool {
	if slices.ContainsFunc(b.Models, func(name string) bool { return !slices.Contains(running.Models, name) }) {
		return true
	}
	order := semver.Compare(b.Version, running.Version)
	return order > 0 || order == 0 && len(b.Models) == len(running.Models) && b.Made.After(running.Made)
}

// Status describes a private database.
type Status struct {
	Running bool   `json:"running"`
	Home    string `json:"home"`
	URL     string `json:"url"`
	// Postgres is the major version of the data, or 0 before there is any.
	Postgres int `json:"postgres,omitempty"`
	// The rest is about a running supervisor.
	PID   int       `json:"pid,omitempty"`
	Since time.Time `json:"since,omitzero"`
	Build Build     `json:"build,omitzero"`
}

// message is one line of JSON. A starting supervisor writes Note, then Error or Ready, to the command that started
// it. On the socket it writes Ready at once, and Stop if it ends on purpose; a client may write Stop.
type message struct {
	Note  string  `json:"note,omitempty"`
	Error string  `json:"error,omitempty"`
	Ready *Status `json:"ready,omitempty"`
	Stop  bool    `json:"stop,omitempty"`
}
