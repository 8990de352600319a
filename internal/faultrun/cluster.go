package faultrun

import (
	"context"
	"errors"
	"fmt"
	"net"
	"path/filepath"
	"slices"
	"strconv"
	"sync"

	"satisfactory/internal/app"
	"satisfactory/internal/certs"
	"satisfactory/internal/models"
	"satisfactory/internal/pgtest"
)

// node is a worker or a server.
type node struct {
	*Process
	name string
	wire wire
	// hasDatabase is true of a server, and of a worker when there are none.
	hasDatabase bool
	// faulted is held during a fault, so that a node has one at a time.
	faulted sync.Mutex
}

// cluster is everything that runs. Its app is the user and the judge, and reaches Postgres by no wire.
type cluster struct {
	Options
	postgres         *pgtest.Server
	crashing         sync.Mutex
	app              *app.App
	workers, servers []*node
	closers          []func() error
}

func (c *cluster) start(ctx context.Context) (err error) {
	if c.postgres, err = pgtest.Start(ctx, pgtest.Options{Fsync: c.Fsync, TCP: true}); err != nil {
		return err
	}
	c.closers = append(c.closers, c.postgres.Close)
	if c.app, err = app.Open(ctx, app.Options{DatabaseURL: c.postgres.URL(), Catalog: models.Builtin(), LeaseTTL: 2 * leaseTTL}); err != nil {
		return err
	}
	c.closers = append(c.closers, func() error { c.app.Close(); return nil })
	if _, err := c.app.Pool.Exec(ctx, `INSERT INTO tenants (id, name, concurrency, submit_per_minute) VALUES ($1, $1, $2, NULL)`, limitedTenant, tenantLimit); err != nil {
		return err
	}

	upstream, files := c.postgres.Addr(), certs.Set{}
	if c.Servers > 0 {
		if files, err = certs.Generate(filepath.Join(c.Dir, "certs")); err != nil {
			return err
		}
		if upstream, err = c.startServers(files.Server); err != nil {
			return err
		}
	}
	for i := range workers {
		name := fmt.Sprint("w", i+1)
		worker, err := c.add(name, upstream, c.Servers == 0, func(address string) []string {
			args := []string{"work", "--id", name, "--slots", strconv.Itoa(slots)}
			if c.Servers == 0 {
				return args
			}
			return append(args, "--url", "https://"+address, "--ca", files.Worker.CA, "--cert", files.Worker.Cert, "--key", files.Worker.Key)
		})
		if err != nil {
			return err
		}
		c.workers = append(c.workers, worker)
	}
	return nil
}

// startServers gives the one address behind which they all serve workers.
func (c *cluster) startServers(files certs.Files) (string, error) {
	var addresses []string
	for i := range c.Servers {
		address, err := FreeAddress()
		if err != nil {
			return "", err
		}
		server, err := c.add(fmt.Sprint("s", i+1), c.postgres.Addr(), true, func(string) []string { return ServeArgs(address, files) })
		if err != nil {
			return "", err
		}
		c.servers, addresses = append(c.servers, server), append(addresses, address)
	}
	listener, err := net.Listen("tcp", anyLoopbackPort)
	if err != nil {
		return "", err
	}
	c.closers = append(c.closers, listener.Close)
	go Balance(listener, addresses)
	return listener.Addr().String(), nil
}

// ServeArgs are the arguments of a server that takes workers at an address, over mutual TLS.
func ServeArgs(address string, files certs.Files) []string {
	return []string{"serve", "--listen", anyLoopbackPort, "--worker-listen", address, "--worker-ca", files.CA, "--worker-cert", files.Cert, "--worker-key", files.Key}
}

// add starts a process with a wire of its own to upstream. args is given the wire's near end.
func (c *cluster) add(name, upstream string, hasDatabase bool, args func(address string) []string) (n *node, err error) {
	n = &node{name: name, hasDatabase: hasDatabase}
	if n.wire, err = newWire(name, upstream); err != nil {
		return nil, err
	}
	c.closers = append(c.closers, func() error { n.wire.Stop(); return nil })
	settings := []string{"SAT_HOME=" + c.Dir, "SAT_LEASE_TTL=" + leaseTTL.String(), "SAT_REPORT_INTERVAL=250ms"}
	if hasDatabase {
		settings = append(settings, webhookSettings(name)...)
		settings = append(settings, "SAT_DATABASE_URL="+c.postgres.URLVia(n.wire.Listen)+"&application_name="+n.session())
	}
	if n.Process, err = Start(c.Sat, filepath.Join(c.Dir, name+".log"), settings, args(n.wire.Listen)...); err != nil {
		return nil, err
	}
	c.closers = append(c.closers, n.Close)
	return n, nil
}

// session is the name that the node's connections have in Postgres.
func (n *node) session() string { return "satisfactory-" + n.name }

func (c *cluster) close() (err error) {
	for _, closer := range slices.Backward(c.closers) {
		err = errors.Join(err, closer())
	}
	return err
}

func (c *cluster) count(ctx context.Context, from string, args ...any) (n int, err error) {
	err = c.app.Pool.QueryRow(ctx, "SELECT count(*) FROM "+from, args...).Scan(&n)
	return n, err
}
