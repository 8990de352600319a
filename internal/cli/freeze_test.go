package cli

import (
	"strings"
	"testing"
	"time"

	"satisfactory/internal/format"
	"satisfactory/internal/models"
	"satisfactory/internal/tui/show"
	"satisfactory/protocol"
)

func TestAPlanThatIsUnderWayIsFrozen(t *testing.T) {
	const roster = `{SETTINGS "employees": [{"name": "Ada"}], "shifts": [
		{"id": "first", "start": "2027-02-01T06:00:00", "end": "2027-02-01T14:00:00", "employee": "Ada"},
		{"id": "last", "start": "2027-02-05T06:00:00", "end": "2027-02-05T14:00:00"}]}`
	// The machine is in Tokyo, eight hours ahead of Berlin.
	tokyo := time.FixedZone("", 9*60*60)
	for _, c := range []struct {
		name, settings, now string
		flags               shorthands
		patch               []protocol.PatchOperation
		frozen, refusal     string
	}{
		{name: "before it starts", now: "02-01 05:59"},
		{name: "after its last day", now: "02-06 00:00"},
		{name: "at the present", now: "02-03 10:17", frozen: "2027-02-03T10:17:00"},
		{name: "on the evening of its last day", now: "02-05 20:00", frozen: "2027-02-05T20:00:00"},
		{name: "in the plan's own zone", settings: `"timeZone": "Europe/Berlin",`, now: "02-03 10:17", frozen: "2027-02-03T02:17:00+01:00"},
		{name: "not yet begun in its own zone", settings: `"timeZone": "Europe/Berlin",`, now: "02-01 10:00"},
		{name: "at an earlier absence", now: "02-03 10:17", flags: shorthands{unavailable: []string{"Ada=2027-02-02..2027-02-04"}}, frozen: "2027-02-02T00:00:00"},
		{name: "not at a later absence", now: "02-03 10:17", flags: shorthands{unavailable: []string{"Ada=2027-02-04"}}, frozen: "2027-02-03T10:17:00"},
		{name: "a later freeze stands", settings: `"freezeTime": "2027-02-04T00:00:00",`, now: "02-03 10:17"},
		{name: "the patch's own stands", now: "02-03 10:17", patch: []protocol.PatchOperation{{Op: "add", Path: "/freezeTime", Value: quoted("2027-02-02T00:00:00")}}},
		{name: "unless told not to", now: "02-03 10:17", flags: shorthands{freeze: "none"}},
		{name: "at a time of today", now: "02-03 10:17", flags: shorthands{freeze: "12:00"}, frozen: "2027-02-03T12:00:00"},
		{name: "at a date", now: "01-01 00:00", flags: shorthands{freeze: "2027-02-02"}, frozen: "2027-02-02T00:00:00"},
		{name: "a time needs its day", now: "01-01 00:00", flags: shorthands{freeze: "12:00"}, refusal: "on which day?"},
		{name: "an offset needs a zone", now: "01-01 00:00", flags: shorthands{freeze: "2027-02-02T12:00Z"}, refusal: "no offset"},
	} {
		t.Run(c.name, func(t *testing.T) {
			document, err := format.ReadFile(models.Builtin(), "", []byte(strings.Replace(roster, "SETTINGS", c.settings, 1)))
			if err != nil {
				t.Fatal(err)
			}
			instance, _ := document.Compile()
			now, _ := time.ParseInLocation("2006-01-02 15:04", "2027-"+c.now, tokyo)
			plan := show.Plan{Instance: instance, Input: document.Input, Decisions: instance.Problem.Given()}
			patch, said, err := c.flags.expand(document.Model, plan, c.patch, now)
			if (err != nil) != (c.refusal != "") || err != nil && !strings.Contains(err.Error(), c.refusal) {
				t.Fatalf("error %v, want %q", err, c.refusal)
			}
			frozen := ""
			if said != "" {
				frozen = strings.Trim(string(patch[len(patch)-1].Value), `"`)
			}
			if frozen != c.frozen {
				t.Errorf("frozen at %q, want %q (%s)", frozen, c.frozen, said)
			}
		})
	}
}
