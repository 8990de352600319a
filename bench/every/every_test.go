package every

import (
	"context"
	"strings"
	"testing"
)

func TestNothingIsLeftOutAndLeavingSomethingOutFails(t *testing.T) {
	for _, c := range []struct {
		check func(context.Context) error
		steps *[]step
		first string
	}{
		{checkCommands, &planningCommands, "command sat demo"},
		{checkTools, &tools, "tool describe_model"},
		{checkRoutes, &modelRoutes, "vehicle-routing.describe"},
		{checkRoutes, &otherRoutes, "route drain"},
	} {
		if err := c.check(t.Context()); err != nil {
			t.Error(err)
		}
		all := *c.steps
		*c.steps = all[1:]
		if err := c.check(t.Context()); err == nil || !strings.Contains(err.Error(), c.first) {
			t.Errorf("without %s: %v", c.first, err)
		}
		*c.steps = all
	}
}
