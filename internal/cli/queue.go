package cli

import (
	"context"
	"fmt"
	"os"
	"time"

	"github.com/spf13/cobra"

	"satisfactory/client"
	"satisfactory/internal/tui/show"
	"satisfactory/protocol"
)

func queueState(paused bool) string {
	if paused {
		return "paused"
	}
	return "running"
}

func (s *sat) queueCommand() *cobra.Command {
	const short = "Say how much of a tenant's waits, and for how long"
	status := s.tenantAction("status [TENANT]", short, "sat queue status", func(ctx context.Context, t client.Tenant, _ []string) error {
		found, err := t.Get(ctx)
		if err != nil {
			return err
		}
		queue, err := t.Queue(ctx)
		return s.printQueue(queue, found.QueuePaused, err)
	})
	withToken := status.RunE
	withKey := s.action("status", short, "", func(ctx context.Context, c *client.Client, _ []string) error {
		me, err := c.AboutMe(ctx)
		if err != nil {
			return err
		}
		queue, err := c.Queue(ctx)
		return s.printQueue(queue, me.QueuePaused, err)
	}).RunE
	status.RunE = func(cmd *cobra.Command, args []string) error {
		if s.target.serverURL() != "" && os.Getenv("SAT_TOKEN") == "" && len(args) == 0 {
			return withKey(cmd, args)
		}
		return withToken(cmd, args)
	}

	var force bool
	terminate := s.action("terminate ID", "End a solve of any tenant, keeping its best plan",
		"sat queue list --json | jq -r '.[].id' | xargs -r -n1 sat queue terminate", func(ctx context.Context, c *client.Client, args []string) error {
			m, err := c.TerminateAny(ctx, args[0], force)
			return said(s, m, err, fmt.Sprintf("%s has ended as %s.", m.ID, m.SolverStatus))
		})
	terminate.Flags().BoolVar(&force, "force", false, "do not wait for the worker's last report")

	cmd := family("queue", "Look at, pause and resume the queue", "While a tenant's queue is paused, it still takes datasets, and running solves carry on.",
		status, s.queueListCommand(),
		s.tenantAction("pause [TENANT]", "Give workers none of a tenant's datasets", "sat queue pause && sat queue resume",
			func(ctx context.Context, t client.Tenant, _ []string) error {
				paused, err := t.PauseQueue(ctx)
				return said(s, paused, err, "The queue of "+paused.Name+" is paused. Undo it with: sat queue resume "+show.Quote(paused.Name))
			}),
		s.tenantAction("resume [TENANT]", "Undo a pause", "sat queue resume", func(ctx context.Context, t client.Tenant, _ []string) error {
			resumed, err := t.ResumeQueue(ctx)
			return said(s, resumed, err, "The queue of "+resumed.Name+" is running.")
		}),
		terminate,
	)
	cmd.Args, cmd.RunE = unknownCommand, status.RunE
	return cmd
}

func (s *sat) printQueue(queue protocol.Queue, paused bool, err error) error {
	return layout[protocol.Queue]{headings: []string{"Queue", "Waiting", "Oldest wait", "Solving"}, row: func(q protocol.Queue) []string {
		return []string{queueState(paused), fmt.Sprint(q.Depth), show.Span(time.Duration(q.OldestWait)), fmt.Sprint(q.Solving)}
	}}.print(s, queue, err)
}

func (s *sat) queueListCommand() *cobra.Command {
	var limit int
	return addLimitFlag(s.action("list|ls", "List every tenant's datasets that wait or are solving", "sat queue list",
		func(ctx context.Context, c *client.Client, _ []string) error {
			tenants, err := tenantNames(ctx, c)
			if err != nil {
				return err
			}
			return layout[protocol.TenantDataset]{
				headings: []string{"Id", "Tenant", "Name", "State", "Worker", "Age>"},
				row: func(d protocol.TenantDataset) []string {
					return []string{d.ID, tenants(d.TenantID), d.Name, show.State(d.Metadata), d.WorkerID, show.Age(d.SubmitDateTime)}
				},
				none: "Nothing waits, and nothing is solving.",
			}.printNewest(s, limit, func(paging protocol.Paging) (protocol.PageOf[protocol.TenantDataset], error) {
				return c.UnfinishedDatasets(ctx, s.target.tenant(), paging)
			})
		}), &limit)
}

// tenantNames gives a look-up from ids to names. A deleted tenant keeps its id.
func tenantNames(ctx context.Context, c *client.Client) (func(id string) string, error) {
	tenants, err := c.Tenants(ctx)
	return func(id string) string {
		for _, t := range tenants {
			if t.ID == id {
				return t.Name
			}
		}
		return id
	}, err
}

func (s *sat) auditCommand() *cobra.Command {
	var limit int
	list := func(use, short, example string) *cobra.Command {
		return addLimitFlag(s.action(use, short, example, func(ctx context.Context, c *client.Client, _ []string) error {
			tenants, err := tenantNames(ctx, c)
			if err != nil {
				return err
			}
			return layout[protocol.AuditEntry]{
				headings: []string{"At", "Actor", "Tenant", "Action", "Target", "Detail"},
				row: func(e protocol.AuditEntry) []string {
					return []string{moment(e.At), e.Actor, tenants(e.TenantID), e.Action, e.Target, e.Detail}
				},
				none: "Nobody has changed anything yet.",
			}.printNewest(s, limit, func(paging protocol.Paging) (protocol.PageOf[protocol.AuditEntry], error) {
				return c.Audit(ctx, s.target.tenant(), paging)
			})
		}), &limit)
	}
	cmd := list("audit", "List who changed what, newest first", "sat audit --limit 10")
	cmd.Args = unknownCommand
	cmd.AddCommand(list("list|ls", "The same: every tenant's changes, or with --tenant one's", "sat audit list --tenant default"))
	return cmd
}
