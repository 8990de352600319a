package protocol_test

import (
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
	"time"

	"satisfactory/protocol"
)

func signed(timestamp, signature string) http.Header {
	return http.Header{protocol.HeaderTimestamp: {timestamp}, protocol.HeaderSignature: {signature}}
}

func TestVerify(t *testing.T) {
	// The signature is OpenSSL's: openssl dgst -sha256 -hmac whsec_abc -binary | base64
	const secret, sent, body, signature = "whsec_abc", "2027-01-02T10:00:00Z", `{"id":"evt_1"}`, "5WEuF9w/1ItFVlNmqHl7YMA5z64Rl1C6xeLt3F7MD38="
	for name, row := range map[string]struct {
		header       http.Header
		body, secret string
		late         time.Duration
		want         error
	}{
		"as sent":           {signed(sent, signature), body, secret, 299 * time.Second, nil},
		"five minutes late": {signed(sent, signature), body, secret, 5 * time.Minute, protocol.ErrTimestamp},
		"from the future":   {signed(sent, signature), body, secret, -5 * time.Minute, protocol.ErrTimestamp},
		"with no headers":   {http.Header{}, body, secret, 0, protocol.ErrTimestamp},
		"with a later time": {signed("2027-01-02T10:00:01Z", signature), body, secret, 0, protocol.ErrSignature},
		"with another body": {signed(sent, signature), body + " ", secret, 0, protocol.ErrSignature},
		"by another secret": {signed(sent, signature), body, "abc", 0, protocol.ErrSignature},
		"by no secret":      {signed(sent, protocol.Sign("", sent, []byte(body))), body, "", 0, protocol.ErrSignature},
	} {
		now := time.Date(2027, 1, 2, 10, 0, 0, 0, time.UTC).Add(row.late)
		if err := protocol.Verify(row.header, []byte(row.body), now, row.secret); !errors.Is(err, row.want) {
			t.Errorf("%s: got %v, want %v", name, err, row.want)
		}
	}
}

func ExampleRequireSignature() {
	receiver := protocol.RequireSignature("whsec_abc")(http.HandlerFunc(func(_ http.ResponseWriter, r *http.Request) {
		var event protocol.Event
		if json.NewDecoder(r.Body).Decode(&event) == nil {
			fmt.Println("got", event.Type)
		}
	}))

	const body = `{"type":"dataset.completed"}`
	for _, secret := range []string{"whsec_abc", "whsec_other"} {
		now := time.Now().Format(time.RFC3339)
		request, answer := httptest.NewRequest(http.MethodPost, "/hook", strings.NewReader(body)), httptest.NewRecorder()
		request.Header = signed(now, protocol.Sign(secret, now, []byte(body)))
		receiver.ServeHTTP(answer, request)
		fmt.Println(answer.Code)
	}
	// Output:
	// got dataset.completed
	// 200
	// 401
}
