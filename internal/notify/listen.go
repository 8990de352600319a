package notify

import (
	"context"
	"strings"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgconn"

	"satisfactory/internal/nap"
)

const (
	// quiet is how long the connection may say nothing before it is asked whether it is still there.
	quiet      = 5 * time.Second
	retryAfter = 250 * time.Millisecond
)

func (b *Bus) keepListening() {
	for {
		err := b.listenOnce()
		if !nap.For(b.life, retryAfter) {
			return
		}
		b.log.Debug("listening for notices again", "error", err)
	}
}

// listenOnce holds the process's one listening connection until it fails.
func (b *Bus) listenOnce() error {
	var conn *pgx.Conn
	if err := b.briefly(func(ctx context.Context) (err error) {
		conn, err = pgx.ConnectConfig(ctx, b.pool.Config().ConnConfig)
		return err
	}); err != nil {
		return err
	}
	defer b.briefly(conn.Close) //nolint:errcheck // the connection is being given up
	if err := b.briefly(func(ctx context.Context) error {
		_, err := conn.Exec(ctx, "LISTEN "+channel)
		return err
	}); err != nil {
		return err
	}
	b.mu.Lock()
	for topic := range b.subscribers {
		b.deliver(topic, "")
	}
	b.mu.Unlock()

	for {
		err := b.briefly(func(ctx context.Context) error {
			notification, err := conn.WaitForNotification(ctx)
			if err == nil {
				b.receive(notification.Payload)
			}
			return err
		})
		if pgconn.Timeout(err) {
			err = b.briefly(conn.Ping)
		}
		if err != nil {
			return err
		}
	}
}

func (b *Bus) briefly(call func(context.Context) error) error {
	ctx, cancel := context.WithTimeout(b.life, quiet)
	defer cancel()
	return call(ctx)
}

func (b *Bus) receive(payload string) {
	origin, notices, _ := strings.Cut(payload, "\n")
	if origin == b.origin {
		return
	}
	b.mu.Lock()
	defer b.mu.Unlock()
	for notice := range strings.SplitSeq(notices, "\n") {
		topic, detail, _ := strings.Cut(notice, "\t")
		b.deliver(topic, detail)
	}
}
