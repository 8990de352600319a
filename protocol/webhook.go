package protocol

import "time"

// EventType names what a webhook tells of.
type EventType string

// The types of events. EventAnyDataset subscribes to all five about datasets.
const (
	EventCompleted      EventType = "dataset.completed"
	EventIncomplete     EventType = "dataset.incomplete"
	EventFailed         EventType = "dataset.failed"
	EventInvalid        EventType = "dataset.invalid"
	EventComputed       EventType = "dataset.computed"
	EventAnyDataset     EventType = "dataset.*"
	EventWebhookFailing EventType = "webhook.failing"
)

// HiddenHeader stands for the value of a webhook's header in every answer. Sent back in a change, it keeps the value.
const HiddenHeader = "(hidden)"

// Webhook is a subscription to a tenant's events.
type Webhook struct {
	ID        string            `json:"id,omitempty" readOnly:"true"`
	URL       string            `json:"url" maxLength:"2000"`
	Events    []EventType       `json:"events,omitempty" maxItems:"10" doc:"Default dataset.*."`
	Filters   WebhookFilters    `json:"filters,omitzero"`
	Headers   map[string]string `json:"headers,omitempty" maxProperties:"20" doc:"Sent with each delivery. Answers hide their values."`
	CreatedAt time.Time         `json:"createdAt,omitzero" readOnly:"true"`
	Secret    string            `json:"secret,omitempty" readOnly:"true" doc:"The signing key. Only the answers that create and rotate it have it."`
}

// WebhookFilters narrow a subscription to the datasets that pass every filter that is set.
type WebhookFilters struct {
	Status    []Status `json:"status,omitempty" maxItems:"10" doc:"Any of these statuses."`
	NameRegex string   `json:"nameRegex,omitempty" maxLength:"255" doc:"An RE2 expression that matches some of the name."`
	Tags      []string `json:"tags,omitempty" doc:"All of these tags."`
	Model     string   `json:"model,omitempty"`
}

// Event is the body of a delivery.
type Event struct {
	// ID is the same in every attempt, so that a receiver can drop repeats.
	ID         string    `json:"id"`
	Type       EventType `json:"type"`
	OccurredAt time.Time `json:"occurredAt"`
	// Tenant is the tenant's id.
	Tenant string    `json:"tenant"`
	Data   EventData `json:"data"`
}

// EventData is the dataset that ended. In a webhook.failing, ID is the failing webhook's and Name its host.
type EventData struct {
	ID           string   `json:"id"`
	Name         string   `json:"name"`
	Tags         []string `json:"tags"`
	Model        string   `json:"model,omitempty"`
	Status       Status   `json:"status,omitempty"`
	Score        *Score   `json:"score,omitempty"`
	Seq          int64    `json:"seq,omitempty"`
	ParentID     string   `json:"parentId,omitempty"`
	OriginID     string   `json:"originId,omitempty"`
	SupersededBy string   `json:"supersededBy,omitempty"`
	// OutputLink is where an API key gets the plan: a path on the server, or a URL if the server knows its address.
	OutputLink string `json:"outputLink,omitempty"`
	// DeliveryID is the delivery whose attempts ran out, in a webhook.failing.
	DeliveryID string `json:"deliveryId,omitempty"`
}

// DeliveryStatus is where a delivery stands.
type DeliveryStatus string

// The statuses of a delivery.
const (
	DeliveryPending   DeliveryStatus = "pending"
	DeliveryDelivered DeliveryStatus = "delivered"
	DeliveryExhausted DeliveryStatus = "exhausted"
)

// Delivery is one event on its way to one webhook.
type Delivery struct {
	ID            string            `json:"id"`
	WebhookID     string            `json:"webhookId"`
	EventID       string            `json:"eventId"`
	Type          EventType         `json:"type"`
	DatasetID     string            `json:"datasetId,omitempty"`
	Status        DeliveryStatus    `json:"status" enum:"pending,delivered,exhausted"`
	Attempts      []DeliveryAttempt `json:"attempts"`
	NextAttemptAt *time.Time        `json:"nextAttemptAt,omitempty"`
	CreatedAt     time.Time         `json:"createdAt"`
}

// DeliveryAttempt is one request to a receiver.
type DeliveryAttempt struct {
	At       time.Time `json:"at"`
	Status   int       `json:"status,omitempty" doc:"The receiver's HTTP status, if it answered."`
	Error    string    `json:"error,omitempty"`
	Duration Duration  `json:"duration"`
}

// DeliveryFilter chooses deliveries to list.
type DeliveryFilter struct {
	Paging
	WebhookID string         `query:"webhookId"`
	Status    DeliveryStatus `query:"status" enum:"pending,delivered,exhausted"`
}
