package webhook

import (
	"fmt"
	"testing"

	. "satisfactory/internal/expect"
)

func TestTenantsWhoseReceiversHangLeaveWorkersForTheNext(t *testing.T) {
	var ls lanes
	var held []func()
	for tenant := range reserve {
		before := len(held)
		for request := range 20 * laneWidth {
			job := Job{Tenant: fmt.Sprint(tenant), Webhook: fmt.Sprint(tenant, "-", request/laneWidth)}
			if leave, later := ls.enter(t.Context(), job); leave != nil {
				held = append(held, leave)
			} else if later < patience {
				t.Fatalf("a job is put off for only %s", later)
			}
		}
		if tenant == 0 {
			Equal(t, "requests of a tenant that is alone", len(held), 20*laneWidth)
		}
		if len(held) == before || len(held) >= workers {
			t.Fatalf("tenant %d got %d workers, and %d are taken", tenant, len(held)-before, len(held))
		}
	}
	for _, leave := range held {
		leave()
	}
	Equal(t, "what is left", fmt.Sprint(ls.open, ls.held, ls.taken), "map[] map[] 0")
}
