package freeze_test

import (
	"fmt"
	"testing"

	"satisfactory/protocol"
	"satisfactory/sattest"

	. "satisfactory/internal/expect"
)

func TestAPatchOnTheInputMayNotFreezeWhatOnlyThePlanHas(t *testing.T) {
	for name, input := range map[string]string{
		"employee-scheduling": `"timeZone": "Asia/Tokyo", "employees": [{"name": "Ada"}], "shifts": [{"id": "a", "start": "2027-02-01T08:00", "end": "2027-02-01T16:00"}]`,
		"vehicle-routing": `"vehicles": [{"id": "van", "homeLocation": [48.85, 2.35], "departureTime": "2027-02-01T08:00"}],
			"visits": [{"id": "a", "location": [48.87, 2.31]}]`,
	} {
		t.Run(name, func(t *testing.T) {
			ctx, c := t.Context(), sattest.New(t).Client()
			solve := func(more string) protocol.Metadata {
				queued := Must(c.Model(name).Submit(ctx, []byte(`{"modelInput": {`+more+input+`}}`), protocol.Submission{}))
				return Must(c.Dataset(queued).Wait(ctx))
			}
			freeze := func(parent protocol.Metadata, clock string, from protocol.Selection) (protocol.Metadata, error) {
				patch := []protocol.PatchOperation{{Op: "add", Path: "/freezeTime", Value: fmt.Appendf(nil, `"2027-02-01T%s"`, clock)}}
				return c.Dataset(parent).FromPatch(ctx, protocol.Change{Patch: patch}, protocol.Submission{Select: from})
			}
			solved := solve("")
			Refused(t, "once the plan has begun", Err(freeze(solved, "09:00", protocol.SelectUnsolved)), protocol.CodeBadRequest)
			Must(freeze(solved, "08:00", protocol.SelectUnsolved))

			// This child's input holds the plan, so it has the past too.
			child := Must(c.Dataset(Must(freeze(solved, "09:00", protocol.SelectSolved))).Wait(ctx))
			Must(freeze(child, "10:00", protocol.SelectUnsolved))

			early := solve(`"freezeTime": "2027-02-01T07:00", `)
			Refused(t, "a later freeze", Err(freeze(early, "09:00", protocol.SelectUnsolved)), protocol.CodeBadRequest)
			Must(freeze(early, "07:00", protocol.SelectUnsolved))
		})
	}
}
