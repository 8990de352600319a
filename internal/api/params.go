package api

import (
	"context"
	"reflect"
	"strings"

	"github.com/danielgtaylor/huma/v2"

	"satisfactory/protocol"
)

// The parameters that several routes share. They are exported because huma reads only exported embedded structs.

// ByID is the id in a route's path.
type ByID struct {
	ID string `path:"id"`
}

// Creating is the query and headers of a request that creates a dataset.
type Creating struct {
	Name            string        `query:"name"`
	Tags            []string      `query:"tags,explode" doc:"Tags, separated by commas."`
	Tag             []string      `query:"tag,explode" doc:"One tag, which may hold a comma."`
	Priority        Optional[int] `query:"priority" minimum:"0" maximum:"10" doc:"Higher goes first. Default 5, or the parent's."`
	ConfigurationID string        `query:"configurationId" doc:"A profile's id or name."`
	Operation       string        `query:"operation" enum:"SOLVE,NONE" doc:"NONE validates and scores, and does not solve."`
	IdempotencyKey  string        `header:"Idempotency-Key" doc:"For 24 hours, the same key and request give the first dataset."`
}

func (c Creating) submission() protocol.Submission {
	var tags []string
	for tag := range strings.SplitSeq(strings.Join(c.Tags, ","), ",") {
		if tag = strings.TrimSpace(tag); tag != "" {
			tags = append(tags, tag)
		}
	}
	return protocol.Submission{
		Name: c.Name, Tags: append(tags, c.Tag...), Priority: c.Priority.pointer(), ConfigurationID: c.ConfigurationID,
		Operation: protocol.Operation(c.Operation), IdempotencyKey: c.IdempotencyKey,
	}
}

// Listing is the query of a listing.
type Listing struct {
	Status         []string `query:"status,explode" doc:"Any of these statuses."`
	Tag            []string `query:"tag,explode" doc:"All of these tags."`
	Page           int      `query:"page" minimum:"0"`
	Size           int      `query:"size" minimum:"1" maximum:"200" default:"50"`
	IncludeExpired bool     `query:"includeExpired" doc:"Also list purged datasets."`
}

func (l Listing) filter(model string) protocol.Filter {
	return protocol.Filter{Model: model, Statuses: statuses(l.Status), Tags: l.Tag, Page: l.Page, Size: l.Size, IncludeExpired: l.IncludeExpired}
}

func statuses(query []string) []protocol.Status {
	var all []protocol.Status
	for status := range strings.FieldsFuncSeq(strings.Join(query, ","), func(r rune) bool { return r == ',' }) {
		all = append(all, protocol.Status(status))
	}
	return all
}

// Optional is a parameter whose absence differs from its zero value.
type Optional[T any] struct {
	Value T
	Given bool
}

// Schema is that of the value.
func (o Optional[T]) Schema(r huma.Registry) *huma.Schema {
	return huma.SchemaFromType(r, reflect.TypeFor[T]())
}

// Receiver is where huma puts the value.
func (o *Optional[T]) Receiver() reflect.Value { return reflect.ValueOf(&o.Value).Elem() }

// OnParamSet is how huma says that the value was given.
func (o *Optional[T]) OnParamSet(given bool, _ any) { o.Given = given }

func (o Optional[T]) pointer() *T {
	if !o.Given {
		return nil
	}
	return &o.Value
}

func tenantOf(ctx context.Context) string { return requestOf(ctx).caller.TenantID }
