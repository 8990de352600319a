package api

import (
	"context"
	"crypto/tls"
	"errors"
	"log/slog"
	"net"
	"net/http"
	"time"
)

// shutdownGrace is how long requests may take to finish once a server is told to stop. It fits in the 30 seconds that
// Kubernetes allows by default.
const shutdownGrace = 25 * time.Second

// Serve answers on listener, over TLS if secure is not nil, until ctx ends. It then ends the streams and lets the
// other requests finish.
func (a *API) Serve(ctx context.Context, listener net.Listener, secure *tls.Config) error {
	defer context.AfterFunc(ctx, a.EndStreams)()
	return Serve(ctx, listener, secure, a, a.Log)
}

// Serve runs any handler as (*API).Serve runs the API. Past the headers, deadlines are the handler's to set.
func Serve(ctx context.Context, listener net.Listener, secure *tls.Config, handler http.Handler, log *slog.Logger) error {
	server := &http.Server{
		Handler: handler, TLSConfig: secure, ErrorLog: slog.NewLogLogger(log.Handler(), slog.LevelWarn),
		ReadHeaderTimeout: 10 * time.Second, IdleTimeout: 2 * time.Minute, MaxHeaderBytes: 256 << 10,
	}
	failed := make(chan error, 1)
	go func() {
		if secure != nil {
			failed <- server.ServeTLS(listener, "", "")
		} else {
			failed <- server.Serve(listener)
		}
	}()
	select {
	case err := <-failed:
		return err
	case <-ctx.Done():
	}
	grace, cancel := context.WithTimeout(context.WithoutCancel(ctx), shutdownGrace)
	defer cancel()
	if err := server.Shutdown(grace); err != nil {
		return errors.Join(err, server.Close())
	}
	return nil
}
