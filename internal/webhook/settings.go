package webhook

import (
	"fmt"
	"maps"
	"net/http"
	"net/url"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/net/http/httpguts"

	"satisfactory/internal/format"
	"satisfactory/model"
	"satisfactory/protocol"
)

const maxHeaderBytes = 4096

// eventOf is the event that each final status sends.
var eventOf = map[protocol.Status]protocol.EventType{
	protocol.StatusCompleted: protocol.EventCompleted, protocol.StatusIncomplete: protocol.EventIncomplete, protocol.StatusFailed: protocol.EventFailed,
	protocol.StatusInvalid: protocol.EventInvalid, protocol.StatusComputed: protocol.EventComputed,
}

// ownHeaders are set by the sender or its connection.
var ownHeaders = []string{"Connection", "Content-Encoding", "Content-Length", "Content-Type", "Expect", "Host", "Te", "Trailer", "Transfer-Encoding", "Upgrade"}

// settings checks what a caller asked for, and gives what is stored of it. A hidden header keeps its old value. No
// fault quotes the URL or a header's value, since either may hold a credential.
func (h *Hooks) settings(wanted protocol.Webhook, oldHeaders map[string]string) (protocol.Webhook, error) {
	hook := protocol.Webhook{URL: strings.TrimSpace(wanted.URL), Events: wanted.Events, Filters: wanted.Filters, Headers: map[string]string{}}
	var faults model.Issues
	wrong := func(path, message string, args ...any) { faults.Errorf(format.CodeWrongValue, path, message, args...) }

	if target, err := url.Parse(hook.URL); err != nil || target.Hostname() == "" || target.Scheme != "http" && target.Scheme != "https" {
		wrong("url", "expected a URL such as https://example.com/hook")
	} else if target.User != nil {
		wrong("url", "every member can read the URL, so put the user and password in an Authorization header")
	}

	if len(hook.Events) == 0 {
		hook.Events = []protocol.EventType{protocol.EventAnyDataset}
	}
	events := append(slices.Sorted(maps.Values(eventOf)), protocol.EventAnyDataset, protocol.EventWebhookFailing)
	for i, event := range hook.Events {
		if !slices.Contains(events, event) {
			wrong(fmt.Sprintf("events[%d]", i), "expected one of %v, not %.40q", events, event)
		}
	}

	for i, status := range hook.Filters.Status {
		if eventOf[status] == "" {
			wrong(fmt.Sprintf("filters.status[%d]", i), "expected a final status, one of %v, not %.40q", slices.Sorted(maps.Keys(eventOf)), status)
		}
	}
	if _, err := regexp.Compile(hook.Filters.NameRegex); err != nil {
		wrong("filters.nameRegex", "%v", err)
	}
	if hook.Filters.Model != "" {
		if _, err := h.catalog.Find(hook.Filters.Model); err != nil {
			wrong("filters.model", "%v", err)
		}
	}

	for _, given := range slices.Sorted(maps.Keys(wanted.Headers)) {
		name, value, path := http.CanonicalHeaderKey(given), wanted.Headers[given], fmt.Sprintf("headers.%.40s", given)
		old, had := oldHeaders[name]
		switch {
		case !httpguts.ValidHeaderFieldName(name) || !httpguts.ValidHeaderFieldValue(value) || len(name)+len(value) > maxHeaderBytes:
			wrong(path, "expected a header's name, and a value on one line, of at most %d bytes together", maxHeaderBytes)
		case slices.Contains(ownHeaders, name) || strings.HasPrefix(name, "X-Satisfactory-"):
			wrong(path, "each delivery sets this header itself")
		case value == protocol.HiddenHeader && !had:
			wrong(path, "%s keeps a header's value, and this one has none yet", value)
		case value == protocol.HiddenHeader:
			value = old
		}
		hook.Headers[name] = value
	}
	return hook, format.Refusal(append(faults.List(), format.CheckLabels("filters.", "", hook.Filters.Tags)...))
}

// wants reports whether a webhook subscribes to a dataset's end.
func wants(hook protocol.Webhook, dataset protocol.Metadata) bool {
	filters := hook.Filters
	named, _ := regexp.MatchString(filters.NameRegex, dataset.Name) // it compiled when it was stored
	return named && (slices.Contains(hook.Events, protocol.EventAnyDataset) || slices.Contains(hook.Events, eventOf[dataset.SolverStatus])) &&
		(len(filters.Status) == 0 || slices.Contains(filters.Status, dataset.SolverStatus)) &&
		(filters.Model == "" || filters.Model == dataset.Model) &&
		!slices.ContainsFunc(filters.Tags, func(tag string) bool { return !slices.Contains(dataset.Tags, tag) })
}

// host is all of a URL that may be repeated: many receivers keep a token in the path or the query.
func host(target string) string {
	parsed, err := url.Parse(target)
	if err != nil {
		return ""
	}
	return parsed.Host
}
