package cli

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"net/http"
	"slices"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"satisfactory/client"
	"satisfactory/internal/tui/show"
	"satisfactory/protocol"
)

var (
	webhookLayout = layout[protocol.Webhook]{
		headings: []string{"Id", "URL", "Events", "Filters", "Headers"},
		row: func(w protocol.Webhook) []string {
			var filters []string
			for _, filter := range [][2]string{
				{"status", joined(w.Filters.Status)}, {"name", w.Filters.NameRegex}, {"tags", joined(w.Filters.Tags)}, {"model", w.Filters.Model},
			} {
				if filter[1] != "" {
					filters = append(filters, filter[0]+"="+filter[1])
				}
			}
			return []string{w.ID, w.URL, joined(w.Events), strings.Join(filters, " "), joined(slices.Sorted(maps.Keys(w.Headers)))}
		},
		none: "No webhooks. Make one with: sat webhook create URL",
	}
	attemptLayout = layout[protocol.DeliveryAttempt]{
		headings: []string{"Attempt at", "Took>", "Outcome"},
		row: func(a protocol.DeliveryAttempt) []string {
			return []string{moment(a.At), time.Duration(a.Duration).String(), outcome(a)}
		},
	}
	deliveryLayout = layout[protocol.Delivery]{
		headings: []string{"Id", "Webhook", "Event", "Dataset", "Status", "Attempts>", "Last outcome"},
		row: func(d protocol.Delivery) []string {
			var last string
			if len(d.Attempts) > 0 {
				last = outcome(d.Attempts[len(d.Attempts)-1])
			}
			return []string{d.ID, d.WebhookID, string(d.Type), d.DatasetID, string(d.Status), fmt.Sprint(len(d.Attempts)), last}
		},
		none: "No deliveries. There is one for each webhook whenever a dataset ends.",
	}
)

func outcome(a protocol.DeliveryAttempt) string {
	if a.Error != "" {
		return a.Error
	}
	return fmt.Sprint(a.Status)
}

func joined[S ~string](items []S) string {
	return strings.Join(converted[string](items), ",")
}

func converted[To, From ~string](items []From) (all []To) {
	for _, item := range items {
		all = append(all, To(item))
	}
	return all
}

// webhookFlags are a subscription's settings.
type webhookFlags struct {
	events, statuses, headers []string
	filters                   protocol.WebhookFilters
}

func (s *sat) addWebhookFlags(cmd *cobra.Command, f *webhookFlags) {
	flags := cmd.Flags()
	flags.StringSliceVar(&f.events, "event", nil, "send this `EVENT`, such as dataset.completed (repeatable; default dataset.*)")
	flags.StringSliceVar(&f.statuses, "status", nil, "only for datasets that end with this `STATUS` (repeatable)")
	flags.StringVar(&f.filters.NameRegex, "name-regex", "", "only for datasets whose name matches this `REGEX`")
	flags.StringArrayVar(&f.filters.Tags, "tag", nil, "only for datasets with this `TAG` (repeatable; all must match)")
	flags.StringVar(&f.filters.Model, "model", "", "only for datasets of this `MODEL`")
	flags.StringArrayVar(&f.headers, "header", nil, "send this `HEADER`, as 'Name: value'; 'Name:' removes it (repeatable)")
	completeFlag(cmd, "model", s.catalog.Names)
}

// over changes the settings whose flags were given.
func (f *webhookFlags) over(hook *protocol.Webhook, given func(flag string) bool) error {
	if given("event") {
		hook.Events = converted[protocol.EventType](f.events)
	}
	if given("status") {
		hook.Filters.Status = nil
	}
	for _, word := range f.statuses {
		statuses := show.Statuses(word)
		if statuses == nil {
			return invalidf("--status %s: expected completed, incomplete, failed, invalid or scored", word)
		}
		hook.Filters.Status = append(hook.Filters.Status, statuses...)
	}
	if given("name-regex") {
		hook.Filters.NameRegex = f.filters.NameRegex
	}
	if given("tag") {
		hook.Filters.Tags = slices.DeleteFunc(f.filters.Tags, func(tag string) bool { return tag == "" })
	}
	if given("model") {
		hook.Filters.Model = f.filters.Model
	}
	headers := map[string]string{}
	maps.Copy(headers, hook.Headers)
	for _, header := range f.headers {
		name, value, ok := strings.Cut(header, ":")
		if !ok {
			return invalidf("--header: expected 'Name: value'")
		}
		name = http.CanonicalHeaderKey(strings.TrimSpace(name))
		if headers[name] = strings.TrimSpace(value); headers[name] == "" {
			delete(headers, name)
		}
	}
	hook.Headers = headers
	return nil
}

// exampleWebhook starts the examples that need a webhook's id.
const exampleWebhook = "id=$(sat webhook create https://rota.example/hook --tag ward-7 --json | jq -r .id) && "

func (s *sat) webhookCommand() *cobra.Command {
	var (
		flags          webhookFlags
		create, update *cobra.Command
	)
	create = s.tenantAction("create URL", "Subscribe a URL, and print its secret", "sat webhook create https://rota.example/hook --tag ward-7 > secret.txt",
		func(ctx context.Context, t client.Tenant, args []string) error {
			hook := protocol.Webhook{URL: args[0]}
			err := flags.over(&hook, create.Flags().Changed)
			if err == nil {
				hook, err = t.CreateWebhook(ctx, hook)
			}
			return s.revealSecret(hook, err)
		})
	update = s.tenantAction("update ID [URL]", "Change some of a webhook's settings", exampleWebhook+`sat webhook update "$id" --event dataset.failed`,
		func(ctx context.Context, t client.Tenant, args []string) error {
			hook, err := t.Webhook(ctx, args[0])
			if len(args) > 1 {
				hook.URL = args[1]
			}
			if err = errors.Join(err, flags.over(&hook, update.Flags().Changed)); err == nil {
				hook, err = t.ReplaceWebhook(ctx, hook)
			}
			return webhookLayout.print(s, hook, err)
		})
	s.addWebhookFlags(create, &flags)
	s.addWebhookFlags(update, &flags)

	cmd := family("webhook", "Manage webhooks, and read their deliveries", "A webhook gets a signed request whenever one of the tenant's datasets ends.",
		create,
		s.tenantAction("list|ls", "List the webhooks", "sat webhook list", func(ctx context.Context, t client.Tenant, _ []string) error {
			hooks, err := t.Webhooks(ctx)
			return webhookLayout.printAll(s, hooks, err)
		}),
		s.tenantAction("get|show ID", "Show a webhook", exampleWebhook+`sat webhook get "$id"`, func(ctx context.Context, t client.Tenant, args []string) error {
			hook, err := t.Webhook(ctx, args[0])
			return webhookLayout.print(s, hook, err)
		}),
		update,
		s.tenantAction("rotate-secret|rotate ID", "Sign with a new secret from now on, and print it", exampleWebhook+`sat webhook rotate-secret "$id"`,
			func(ctx context.Context, t client.Tenant, args []string) error {
				return s.revealSecret(t.RotateSecret(ctx, args[0]))
			}),
		s.tenantAction("delete ID", "Unsubscribe, and drop the webhook's deliveries", exampleWebhook+`sat webhook delete "$id"`,
			func(ctx context.Context, t client.Tenant, args []string) error {
				return s.removed(t.DeleteWebhook(ctx, args[0]), args[0], "Deleted "+args[0]+".")
			}),
	)
	cmd.AddCommand(s.deliveryCommands()...)
	return cmd
}

func (s *sat) revealSecret(hook protocol.Webhook, err error) error {
	if err != nil {
		return err
	}
	return reveal(s, hook, hook.Secret, "This secret signs the deliveries of "+hook.ID+".")
}

func (s *sat) deliveryCommands() []*cobra.Command {
	const each = "sat webhook deliveries --status exhausted --json | jq -r '.[].id' | xargs -r -n1 sat webhook "
	var (
		filter protocol.DeliveryFilter
		limit  int
	)
	list := s.tenantAction("deliveries [ID]", "List the deliveries of every webhook, or of one, newest first", "sat webhook deliveries --status pending",
		func(ctx context.Context, t client.Tenant, args []string) error {
			filter.WebhookID = strings.Join(args, "")
			return deliveryLayout.printNewest(s, limit, func(paging protocol.Paging) (protocol.PageOf[protocol.Delivery], error) {
				filter.Paging = paging
				return t.Deliveries(ctx, filter)
			})
		})
	list.Flags().StringVar((*string)(&filter.Status), "status", "", "only those with this `STATUS`: pending, delivered or exhausted")
	return []*cobra.Command{
		addLimitFlag(list, &limit),
		s.tenantAction("delivery DELIVERY", "Show a delivery and each attempt at it", each+"delivery", func(ctx context.Context, t client.Tenant, args []string) error {
			d, err := t.Delivery(ctx, args[0])
			if err = deliveryLayout.print(s, d, err); err == nil && !s.json && len(d.Attempts) > 0 {
				s.out.print("\n" + attemptLayout.table(d.Attempts, s.out.width()))
			}
			if d.NextAttemptAt != nil && !s.json {
				s.out.printf("\nThe next attempt is due at %s.", moment(*d.NextAttemptAt))
			}
			return err
		}),
		s.tenantAction("retry DELIVERY", "Try a delivery again now", each+"retry", func(ctx context.Context, t client.Tenant, args []string) error {
			d, err := t.RetryDelivery(ctx, args[0])
			return said(s, d, err, "Queued another attempt. See how it went with: sat webhook delivery "+d.ID)
		}),
	}
}
