package service_test

import (
	"strings"
	"testing"

	"satisfactory/internal/models/toy"
	"satisfactory/protocol"

	. "satisfactory/internal/expect"
)

func (s *scene) names(filter protocol.Filter) string {
	page := Must(s.List(s.t.Context(), tenant, filter))
	var names []string
	for _, dataset := range page.Content {
		names = append(names, dataset.Name)
	}
	if page.HasMore {
		names = append(names, "…")
	}
	return strings.Join(names, " ")
}

func TestListing(t *testing.T) {
	s, ctx, ids := newScene(t), t.Context(), map[string]string{}
	for _, line := range []string{"a x", "b x y", "c y", "d x y z", "e"} {
		words := strings.Fields(line)
		ids[words[0]] = s.submit(toy.New(1), protocol.Submission{Name: words[0], Tags: words[1:]})
	}
	Must(s.Terminate(ctx, ref(ids["b"]), false))
	Must(s.Relabel(ctx, ref(ids["c"]), protocol.MetadataChange{Name: new("C"), Tags: &[]string{"z", "x"}}))
	ended, queued := protocol.StatusIncomplete, protocol.StatusScheduled
	for want, filter := range map[string]protocol.Filter{
		"e d C b a": {Model: "toy", Statuses: []protocol.Status{ended, queued, ended}},
		"e d …":     {Size: 2},
		"C b …":     {Size: 2, Page: 1},
		"a":         {Size: 2, Page: 2},
		"d C b a":   {Tags: []string{"x"}},
		"d b":       {Tags: []string{"x", "y"}},
		"d":         {Tags: []string{"x", "y", "z"}},
		"b":         {Tags: []string{"y", "x"}, Statuses: []protocol.Status{ended}},
		"d C a":     {Tags: []string{"x"}, Statuses: []protocol.Status{queued}},
		"":          {Tags: []string{"x", "none"}},
	} {
		Equal(t, "names", s.names(filter), want)
	}
	for _, filter := range []protocol.Filter{{Size: 201}, {Page: -1}, {Page: 1 << 62}, {Statuses: []protocol.Status{"DONE"}}} {
		Refused(t, "a wrong filter", Err(s.List(ctx, tenant, filter)), protocol.CodeBadRequest)
	}
}

func TestARefIsAnIDThenANameThenAPrefix(t *testing.T) {
	s, ctx := newScene(t), t.Context()
	first := s.submit(toy.New(1), protocol.Submission{Name: "week"})
	second := s.submit(toy.New(1), protocol.Submission{Name: "week"})
	s.submit(toy.New(1), protocol.Submission{Name: first})
	namesake := s.submit(toy.New(1), protocol.Submission{Name: second[:12]})
	for by, want := range map[string]string{first: first, "week": second, first[:12]: first, second[:12]: namesake} {
		Equal(t, by, Must(s.Find(ctx, tenant, by)).ID, want)
	}
	Contains(t, "several", Err(s.Find(ctx, tenant, "ds_")), second+` "week"`)
	for _, by := range []string{"", "%", "ds_\x00", "month"} {
		Refused(t, by, Err(s.Find(ctx, tenant, by)), protocol.CodeNotFound)
	}
}
