package app

import (
	"context"
	"crypto/tls"
	"errors"
	"net"
	"strings"

	"satisfactory/internal/api"
	"satisfactory/internal/api/workerapi"
	"satisfactory/internal/certs"
)

// WorkerAccess says whom a worker listener lets in: holders of a certificate from Files.CA, of Token, or of either.
type WorkerAccess struct {
	Files certs.Files
	Token string
}

// WorkerListener is where workers with no database reach this server.
type WorkerListener struct {
	net.Listener
	app    *App
	secure *tls.Config
	token  string
}

// ListenForWorkers opens the worker listener. It refuses to open one that nobody could use.
func (a *App) ListenForWorkers(ctx context.Context, address string, access WorkerAccess) (*WorkerListener, error) {
	l := &WorkerListener{app: a, token: strings.TrimSpace(access.Token)}
	if access.Files.CA == "" && l.token == "" {
		return nil, errors.New("the worker listener needs an authority for workers' certificates (sat certs makes one), or SAT_RUNNER_TOKEN")
	}
	var err error
	if l.secure, err = access.Files.Server(l.token != ""); err == nil {
		l.Listener, err = new(net.ListenConfig).Listen(ctx, "tcp", address)
	}
	if err != nil {
		return nil, err
	}
	a.Service.GiveGrace()
	return l, nil
}

// URL is what a worker on this machine would give as --url.
func (l *WorkerListener) URL() string {
	if l.secure == nil {
		return "http://" + l.Addr().String()
	}
	return "https://" + l.Addr().String()
}

// Serve answers workers until ctx ends, and then lets their calls finish.
func (l *WorkerListener) Serve(ctx context.Context) error {
	return api.Serve(ctx, l.Listener, l.secure, workerapi.New(ctx, l.app.Service.Desk(), l.token, l.app.Logger), l.app.Logger)
}
