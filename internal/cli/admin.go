package cli

import (
	"cmp"
	"context"
	"os"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"satisfactory/client"
	"satisfactory/internal/app"
	"satisfactory/internal/tenant"
	"satisfactory/internal/tui/show"
	"satisfactory/internal/webhook"
	"satisfactory/model"
	"satisfactory/protocol"
)

// sharing reads the settings of a server, or of the private database's supervisor.
func sharing(private bool) (settings app.Sharing, err error) {
	env := func(name string) string { return strings.TrimSpace(os.Getenv(name)) }
	settings.MetricsToken, settings.Delivery.PublicURL = env("SAT_METRICS_TOKEN"), env("SAT_PUBLIC_URL")
	settings.Provider = tenant.Provider{
		Issuer: env("SAT_OIDC_ISSUER"), Audience: env("SAT_OIDC_AUDIENCE"),
		OperatorClaim: env("SAT_OIDC_OPERATOR_CLAIM"), OperatorRole: env("SAT_OIDC_OPERATOR_ROLE"),
	}
	if err := settings.Provider.Check(); err != nil {
		return settings, invalidf("%v", err)
	}
	allow := env("SAT_WEBHOOK_ALLOW")
	if private {
		allow += "," + webhook.Loopback
	}
	if settings.Delivery.Guard, err = webhook.NewGuard(allow); err != nil {
		return settings, invalidf("SAT_WEBHOOK_ALLOW: %v", err)
	}
	return settings, nil
}

func (s *sat) adminCommands() []*cobra.Command {
	return []*cobra.Command{s.tenantCommand(), s.keyCommand(), s.profileCommand(), s.webhookCommand(), s.queueCommand(), s.auditCommand()}
}

// family makes a command that holds others, with its first child's example.
func family(use, short, long string, children ...*cobra.Command) *cobra.Command {
	cmd := &cobra.Command{Use: use, Short: short, Long: long, Example: children[0].Example}
	cmd.AddCommand(children...)
	return cmd
}

// action makes a command that calls the API. use may start with aliases, as in "revoke|delete ID".
func (s *sat) action(use, short, example string, run func(ctx context.Context, c *client.Client, args []string) error) *cobra.Command {
	names, places, _ := strings.Cut(use, " ")
	aliases := strings.Split(names, "|")
	cmd := &cobra.Command{Use: strings.TrimSpace(aliases[0] + " " + places), Aliases: aliases[1:], Short: short, Example: "  " + example}
	cmd.Flags().SortFlags = false
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		c, err := s.client(cmd.Context())
		if err != nil {
			return err
		}
		return run(cmd.Context(), c, args)
	}
	return cmd
}

// tenantAction makes a command about one tenant, which a first argument named TENANT gives if the command has one.
func (s *sat) tenantAction(use, short, example string, run func(ctx context.Context, t client.Tenant, args []string) error) *cobra.Command {
	return s.action(use, short, example, func(ctx context.Context, c *client.Client, args []string) (err error) {
		ref := s.target.tenant()
		if strings.Contains(use, "TENANT") && len(args) > 0 {
			ref, args = args[0], args[1:]
		} else if ref == "" {
			ref, err = s.ownTenant(ctx, c)
		}
		if err != nil {
			return err
		}
		return run(ctx, c.Tenant(ref), args)
	})
}

// ownTenant is the one tenant that the caller belongs to or, for an operator who belongs to none, the default one.
func (s *sat) ownTenant(ctx context.Context, c *client.Client) (string, error) {
	me, err := c.WhoAmI(ctx)
	switch {
	case err != nil:
		return "", err
	case len(me.Tenants) == 1:
		return me.Tenants[0].TenantID, nil
	case len(me.Tenants) > 1:
		return "", invalidf("you belong to %d tenants. Choose one with --tenant NAME; sat tenant list shows them", len(me.Tenants))
	case me.Operator:
		return tenant.Default, nil
	}
	return "", protocol.Errorf(protocol.CodeForbidden, "you belong to no tenant. Ask an admin to run: sat tenant member add %s", show.Quote(me.Subject))
}

// said prints the outcome of a change: the API's object with --json, and otherwise a sentence.
func said[T any](s *sat, value T, err error, sentence string) error {
	if err != nil {
		return err
	}
	return present(s, value, func(int) string { return show.Clean(sentence) })
}

// removed prints the outcome of a deletion.
func (s *sat) removed(err error, ref, sentence string) error {
	return said(s, map[string]string{"deleted": ref}, err, sentence)
}

// reveal prints a secret that is shown once. Piped, standard output has nothing else.
func reveal[T any](s *sat, value T, secret, about string) error {
	if !s.json {
		s.err.printf("%s It is not shown again:", about)
	}
	return present(s, value, func(int) string { return show.Strong.Render(show.Clean(secret)) })
}

// layout says how things of one kind are listed.
type layout[T any] struct {
	headings []string
	row      func(T) []string
	// none is said in place of an empty table.
	none string
}

func (l layout[T]) table(items []T, width int) string {
	table := model.Table{Columns: show.Headings(l.headings...)}
	for _, item := range items {
		table.Rows = append(table.Rows, l.row(item))
	}
	return show.Table(table, width)
}

func (l layout[T]) printAll(s *sat, items []T, err error) error {
	if err != nil {
		return err
	}
	if len(items) == 0 && !s.json {
		s.err.printf("%s", l.none)
		return nil
	}
	return present(s, append([]T{}, items...), func(width int) string { return l.table(items, width) })
}

// print shows one thing, a line to a column, so that nothing is cut.
func (l layout[T]) print(s *sat, item T, err error) error {
	if err != nil {
		return err
	}
	return present(s, item, func(width int) string {
		var lines []string
		for i, cell := range l.row(item) {
			lines = append(lines, show.Hang(show.Pad(show.Accent.Render(strings.TrimSuffix(l.headings[i], ">")), 14), show.Clean(cmp.Or(cell, "-")), width))
		}
		return strings.Join(lines, "\n")
	})
}

// printNewest reads pages until it has limit items.
func (l layout[T]) printNewest(s *sat, limit int, read func(protocol.Paging) (protocol.PageOf[T], error)) error {
	var items []T
	more := true
	for paging := (protocol.Paging{Size: min(limit, protocol.MaxPageSize)}); more && len(items) < limit; paging.Page++ {
		page, err := read(paging)
		if err != nil {
			return err
		}
		items, more = append(items, page.Content...), page.HasMore
	}
	if more || len(items) > limit {
		defer s.err.printf("These are the newest %d. For more, use --limit N.", limit)
	}
	return l.printAll(s, items[:min(len(items), limit)], nil)
}

func addLimitFlag(cmd *cobra.Command, limit *int) *cobra.Command {
	*limit = protocol.DefaultPageSize
	cmd.Flags().Func("limit", "list at most `N` (default 50)", into(limit, parseCount[int]))
	return cmd
}

func moment(t time.Time) string { return t.Local().Format(time.DateTime) }
