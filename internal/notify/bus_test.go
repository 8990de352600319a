package notify_test

import (
	"fmt"
	"log/slog"
	"testing"

	"github.com/jackc/pgx/v5/pgxpool"

	"satisfactory/internal/notify"
	"satisfactory/internal/pgtest"

	. "satisfactory/internal/expect"
)

func TestNoticesArriveOnceAndInOrderEvenAfterTheListenerDrops(t *testing.T) {
	pool := Must(pgxpool.New(t.Context(), pgtest.URL(t)))
	defer pool.Close()
	here := notify.New(pool, slog.New(slog.DiscardHandler))
	defer here.Close()
	heard := make(chan string, 5000)
	defer here.Subscribe("news", func(detail string) { heard <- detail })()

	for range 2 {
		Equal(t, "the sign that it listens", <-heard, "")
		here.Publish("news", "own")
		Equal(t, "its own notice", <-heard, "own")
		// These are more than one notification holds, from a process that ends at once.
		there := notify.New(pool, slog.New(slog.DiscardHandler))
		for i := range 2000 {
			there.Publish("gossip", "")
			there.Publish("news", fmt.Sprint(i))
		}
		there.Close()
		for i := range 2000 {
			Equal(t, "notice", <-heard, fmt.Sprint(i))
		}
		Must(pool.Exec(t.Context(), `SELECT pg_terminate_backend(pid) FROM pg_stat_activity WHERE datname = current_database() AND pid <> pg_backend_pid()`))
		pool.Reset()
	}
}
