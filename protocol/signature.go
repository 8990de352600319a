package protocol

import (
	"bytes"
	"crypto/hmac"
	"crypto/sha256"
	"encoding/base64"
	"errors"
	"io"
	"net/http"
	"time"
)

// The headers of a delivery.
const (
	HeaderSignature = "X-Satisfactory-Signature"
	HeaderTimestamp = "X-Satisfactory-Timestamp"
	HeaderEvent     = "X-Satisfactory-Event"
	HeaderDelivery  = "X-Satisfactory-Delivery"
)

const (
	// SignatureTolerance is how far a delivery's timestamp may be from the receiver's clock, either way.
	SignatureTolerance = 5 * time.Minute
	// maxEventBytes is several times an event with the longest name and tags.
	maxEventBytes = 1 << 20
)

// The reasons for which Verify refuses a delivery.
var (
	ErrSignature = errors.New("the signature does not match")
	ErrTimestamp = errors.New("the timestamp is missing, or five minutes or more from this clock")
)

// Sign gives the signature of a delivery. The whole secret, whsec_ included, is the key.
func Sign(secret, timestamp string, body []byte) string {
	mac := hmac.New(sha256.New, []byte(secret))
	mac.Write([]byte(timestamp + "."))
	mac.Write(body)
	return base64.StdEncoding.EncodeToString(mac.Sum(nil))
}

// Verify checks that a delivery is recent and was signed with one of the secrets. An empty secret verifies nothing,
// so that a setting which was forgotten does not let everyone in.
func Verify(header http.Header, body []byte, now time.Time, secrets ...string) error {
	timestamp := header.Get(HeaderTimestamp)
	sent, err := time.Parse(time.RFC3339, timestamp)
	if err != nil || now.Sub(sent).Abs() >= SignatureTolerance {
		return ErrTimestamp
	}
	for _, secret := range secrets {
		if secret != "" && hmac.Equal([]byte(Sign(secret, timestamp, body)), []byte(header.Get(HeaderSignature))) {
			return nil
		}
	}
	return ErrSignature
}

// RequireSignature is middleware that answers 401 to a request that fails Verify. The next handler can read the body.
func RequireSignature(secrets ...string) func(http.Handler) http.Handler {
	return func(next http.Handler) http.Handler {
		return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
			body, err := io.ReadAll(http.MaxBytesReader(w, r.Body, maxEventBytes))
			if err == nil {
				err = Verify(r.Header, body, time.Now(), secrets...)
			}
			if err != nil {
				http.Error(w, err.Error(), http.StatusUnauthorized)
				return
			}
			r.Body = io.NopCloser(bytes.NewReader(body))
			next.ServeHTTP(w, r)
		})
	}
}
