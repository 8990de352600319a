// Package model is what a planning model implements. A model describes its input as a Go struct, checks and compiles
// it, scores plans plainly, and searches for better ones. Everything else (reading, schemas, patches, termination,
// threads, storage and the API) is done for it. A model does no I/O and reads no clock.
package model

import (
	"context"
	"time"

	"satisfactory/protocol"
)

// Score says how good a plan is.
type Score = protocol.Score

// Model is one kind of planning problem.
type Model struct {
	protocol.ModelInfo
	// Constraints are known to a Tally and to Weights by their index here.
	Constraints  []protocol.Constraint
	KPIs         []protocol.FigureInfo
	InputMetrics []protocol.FigureInfo
	IssueTypes   []protocol.IssueType
	Demos        []Demo
	// NewInput returns a pointer to an empty input struct.
	NewInput func() Input
}

// Demo is an example problem, the same at every call.
type Demo struct {
	protocol.DemoInfo
	Input func() Input
}

// Input is a pointer to the struct that a model's JSON is read into, and written from. Its fields are strings, bools,
// ints, int32s, int64s, float64s, this package's value types (Date, DateTime, Duration, Point, Amount, Ref and
// MatrixRow), structs, and pointers, slices, arrays and string-keyed maps of those.
// An absent field, null, "" and [] all leave the zero value, so a number whose default is not 0 is a pointer.
// These tags give the reader, the schema, patches and spreadsheets all they need:
//
//	json:"name,omitzero"  the field's name, which every exported field needs; an embedded struct is not flattened
//	doc:"…"               what it means
//	required:"true"       it must be given (a required list may be [], which Compile then refuses)
//	key:"true"            it identifies the item in its list: a patch finds the item by it, and cannot change it
//	enum:"A,B"            the strings allowed
//	default:"1"           the value that the model assumes when it is absent, for the schema
//	limit:"5000"          the most items in a list
//	exclusiveMinimum:"0"  a number must be above 0
//	excludes:"other"      a patch that sets this field clears that one
//	readOnly:"true"       the model writes it and does not read it
//	ignore:"a,b"          on a field named _, fields that are accepted and dropped
type Input interface {
	// Compile checks the input and turns it into a Problem. It adds every fault to issues, and returns nil if one is
	// an error. It leaves the input unchanged, and copes with any field being zero, required or not.
	Compile(weights Weights, issues *Issues) Problem
	// Patience is how long to solve when no limit is given: about when more time stops paying at this size.
	Patience() time.Duration
}

// Reconciler is an Input whose parts refer to one another, so that a patch to one has consequences for others.
type Reconciler interface {
	// Reconcile is called on a patched input, with the input as it was, to drop what refers to removed items.
	Reconcile(before Input)
}

// Removed gives the keys of the items that are in before and not in after, for a Reconciler.
func Removed[Item any, Key comparable](before, after []Item, key func(*Item) Key) map[Key]bool {
	gone := make(map[Key]bool, len(before))
	for i := range before {
		gone[key(&before[i])] = true
	}
	for i := range after {
		delete(gone, key(&after[i]))
	}
	return gone
}

// Problem is a compiled input. It never changes, and all threads share it.
type Problem interface {
	// Metrics gives the Model's InputMetrics.
	Metrics() protocol.Figures
	// Given is the plan that the input holds.
	Given() Plan
	// Score is the plain scorer. It gives every score and explanation that a user sees, so it is written to be read.
	Score(plan Plan, tally *Tally)
	// KPIs gives the Model's KPIs.
	KPIs(plan Plan) protocol.Figures
	// Output is a copy of the input with the plan filled in.
	Output(plan Plan) Input
	// Names gives the ids of a Plan's rows and of its items, by index.
	Names() (rows, items []string)
	// Search sets up a search. It looks at ctx every few milliseconds, and returns its error once it has one.
	Search(ctx context.Context, start Start) (Search, error)
}

// Adviser is a Problem that can say why an item is not placed, and where it could go.
type Adviser interface {
	// Unassigned says what stands in the way of each item that lacks a place.
	Unassigned(plan Plan) []protocol.Unassigned
	// Options lists ways to place an item, in any order.
	Options(plan Plan, item int) []Option
}

// Option is one way to place an item.
type Option struct {
	Description string
	// Before and After are the plain scorer's tallies of what the option touches.
	Before, After *Tally
	// Patch applies the option to the plan's Output.
	Patch []protocol.PatchOperation
}
