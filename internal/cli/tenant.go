package cli

import (
	"context"
	"errors"
	"fmt"
	"strconv"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"satisfactory/client"
	"satisfactory/internal/tenant"
	"satisfactory/internal/tui/show"
	"satisfactory/protocol"
)

var (
	limitsLayout = layout[protocol.Limits]{
		headings: []string{"Concurrency>", "Threads>", "Submits/min>", "Ceiling>", "Retention>"},
		row: func(l protocol.Limits) []string {
			return []string{
				tenant.Describe(l.Concurrency), tenant.Describe(l.MaxThreadCount), tenant.Describe(l.SubmitPerMinute),
				tenant.Describe(l.LifetimeCeiling), tenant.Describe(l.Retention),
			}
		},
	}
	tenantLayout = layout[protocol.Tenant]{
		headings: append([]string{"Name", "Id", "Queue"}, limitsLayout.headings...),
		row: func(t protocol.Tenant) []string {
			return append([]string{t.Name, t.ID, queueState(t.QueuePaused)}, limitsLayout.row(t.Limits)...)
		},
		none: "You belong to no tenant. sat tenant whoami gives the subject that an admin needs to add you.",
	}
	memberLayout = layout[protocol.Member]{
		headings: []string{"Subject", "Role"},
		row:      func(m protocol.Member) []string { return []string{m.Subject, string(m.Role)} },
		none:     "No members. Add one with: sat tenant member add SUBJECT",
	}
)

func (s *sat) tenantCommand() *cobra.Command {
	var wanted protocol.NewTenant
	create := s.action("create NAME", "Make a tenant", "sat tenant create leeds --concurrency 4", func(ctx context.Context, c *client.Client, args []string) error {
		wanted.Name = args[0]
		made, err := c.CreateTenant(ctx, wanted)
		if err == nil {
			defer s.hint("Give it a key with: sat key create --tenant %s", show.Quote(made.Name))
		}
		return tenantLayout.print(s, made, err)
	})
	create.Flags().StringVar(&wanted.FirstAdminSubject, "admin", "", "make the person with this sign-in `SUBJECT` its first admin")
	addLimitsFlags(create, &wanted.Limits)

	var change protocol.LimitsChange
	limits := s.tenantAction("limits [TENANT]", "Show or change a tenant's limits", "sat tenant limits default --threads 8",
		func(ctx context.Context, t client.Tenant, _ []string) error {
			limits, err := t.Limits(ctx)
			if err == nil && change != (protocol.LimitsChange{}) {
				limits, err = t.ChangeLimits(ctx, change)
			}
			return limitsLayout.print(s, limits, err)
		})
	addLimitsFlags(limits, &change)

	var force bool
	remove := s.action("delete TENANT", "Delete a tenant, with its keys, profiles and webhooks", "sat tenant create trial && sat tenant delete trial",
		func(ctx context.Context, c *client.Client, args []string) error {
			return s.removed(c.Tenant(args[0]).Delete(ctx, force), args[0], "Deleted the tenant "+args[0]+".")
		})
	remove.Flags().BoolVar(&force, "force", false, "also erase its datasets, for good")

	return family("tenant", "Manage tenants, their members and their limits", `A tenant has its own datasets, keys, profiles, webhooks and limits. Every command
acts on the tenant "default" unless --tenant names another. Over HTTP, set
SAT_TOKEN to a sign-in token.`,
		create,
		s.action("list|ls", "List the tenants", "sat tenant list", func(ctx context.Context, c *client.Client, _ []string) error {
			tenants, err := c.Tenants(ctx)
			return tenantLayout.printAll(s, tenants, err)
		}),
		s.tenantAction("get|show [TENANT]", "Show a tenant", "sat tenant get default", func(ctx context.Context, t client.Tenant, _ []string) error {
			found, err := t.Get(ctx)
			return tenantLayout.print(s, found, err)
		}),
		limits, s.memberCommand(),
		s.tenantAction("rename TENANT NAME", "Rename a tenant", "sat tenant create york && sat tenant rename york yorkshire",
			func(ctx context.Context, t client.Tenant, args []string) error {
				renamed, err := t.Rename(ctx, args[0])
				return said(s, renamed, err, "The tenant is now named "+renamed.Name+".")
			}),
		remove,
		s.action("whoami", "Say who SAT_TOKEN makes you", "sat tenant whoami", func(ctx context.Context, c *client.Client, _ []string) error {
			me, err := c.WhoAmI(ctx)
			return layout[protocol.Person]{headings: []string{"Subject", "Operator", "Tenants"}, row: func(me protocol.Person) []string {
				var places []string
				for _, place := range me.Tenants {
					places = append(places, fmt.Sprintf("%s (%s)", place.TenantName, place.Role))
				}
				return []string{me.Subject, strconv.FormatBool(me.Operator), strings.Join(places, ", ")}
			}}.print(s, me, err)
		}),
	)
}

func (s *sat) memberCommand() *cobra.Command {
	var role string
	add := s.tenantAction("add|set SUBJECT", "Add a member, or change their role", "sat tenant member add 8f2c1e --role admin",
		func(ctx context.Context, t client.Tenant, args []string) error {
			member, err := t.SetMember(ctx, protocol.Member{Subject: args[0], Role: protocol.MemberRole(role)})
			return said(s, member, err, fmt.Sprintf("%s has the role %s.", member.Subject, member.Role))
		})
	add.Flags().StringVar(&role, "role", "member", "the `ROLE`: a member reads the tenant's settings, and an admin changes them")
	completeFlag(add, "role", func() []string { return []string{"member", "admin"} })
	return family("member", "Manage who administers a tenant", "A person is known by the sub claim of their token, which sat tenant whoami shows them.",
		add,
		s.tenantAction("list|ls", "List the members", "sat tenant member list", func(ctx context.Context, t client.Tenant, _ []string) error {
			members, err := t.Members(ctx)
			return memberLayout.printAll(s, members, err)
		}),
		s.tenantAction("remove|delete SUBJECT", "Remove a member", "sat tenant member add 41d0aa && sat tenant member remove 41d0aa",
			func(ctx context.Context, t client.Tenant, args []string) error {
				return s.removed(t.RemoveMember(ctx, args[0]), args[0], "Removed "+args[0]+".")
			}),
	)
}

func addLimitsFlags(cmd *cobra.Command, change *protocol.LimitsChange) {
	flags := cmd.Flags()
	flags.Func("concurrency", "solve at most `N` datasets at once; for each limit, none lifts it", into(&change.Concurrency, orNone(parseWhole)))
	flags.Func("threads", "give a solve at most `N` threads", into(&change.MaxThreadCount, orNone(parseCount[int])))
	flags.Func("submit-per-minute", "take at most `N` new datasets in any 60 seconds", into(&change.SubmitPerMinute, orNone(parseWhole)))
	flags.Func("lifetime-ceiling", "end a solve after this `DURATION`", into(&change.LifetimeCeiling, orNone(parseDays)))
	flags.Func("retention", "erase a dataset's input and plan this `DURATION` after its end, such as 90d", into(&change.Retention, orNone(parseDays)))
}

func orNone[T int | protocol.Duration](parse func(string) (T, error)) func(string) (protocol.NewLimit[T], error) {
	return func(text string) (protocol.NewLimit[T], error) {
		if strings.EqualFold(text, "none") {
			return protocol.NewLimit[T]{Given: true}, nil
		}
		value, err := parse(text)
		return protocol.LimitOf(value), err
	}
}

func parseWhole(text string) (int, error) {
	n, err := parseInteger[int](text)
	if err != nil || *n < 0 {
		return 0, errors.New("expected a whole number from 0 up, or none")
	}
	return *n, nil
}

// parseDays is parseDuration that also reads 90d.
func parseDays(text string) (protocol.Duration, error) {
	if days, err := protocol.ParseDuration("P"+text, time.Nanosecond); err == nil && days > 0 {
		return protocol.Duration(days), nil
	}
	return parseDuration(text)
}
