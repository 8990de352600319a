package cli

import (
	"cmp"
	"context"
	"crypto/tls"
	"errors"
	"fmt"
	"net"
	"os"
	"strconv"

	"github.com/spf13/cobra"
	"golang.org/x/sync/errgroup"

	"satisfactory/internal/app"
	"satisfactory/internal/certs"
	"satisfactory/internal/tui/show"
	"satisfactory/protocol"
)

type serveOptions struct {
	listen, workerListen string
	public               certs.Files
	workers              credentials
}

func (s *sat) serveCommand() *cobra.Command {
	var o serveOptions
	cmd := &cobra.Command{
		Use:   "serve",
		Short: "Serve the HTTP API",
		Long: `Serves the HTTP API until it is stopped. On the private database it also hosts a
worker, and makes the first API key; SAT_LOCAL_RUNNER=true or false decides about
the worker on any database. On SIGTERM it finishes its requests first.`,
		Example: "  sat serve --listen 127.0.0.1:8080",
		RunE: func(cmd *cobra.Command, _ []string) error {
			if s.target.url != "" {
				return s.needsDatabase(cmd)
			}
			return s.serve(cmd.Context(), o)
		},
	}
	flags := cmd.Flags()
	flags.SortFlags = false
	flags.StringVar(&o.listen, "listen", "", "the `ADDRESS` of the API (SAT_LISTEN; default 127.0.0.1:8080)")
	flags.StringVar(&o.public.Cert, "tls-cert", "", "serve the API over TLS, with the certificate in this PEM `FILE`")
	flags.StringVar(&o.public.Key, "tls-key", "", "the PEM `FILE` of that certificate's key")
	flags.StringVar(&o.workerListen, "worker-listen", "", "also take workers over HTTP at `ADDRESS`, by certificate or SAT_RUNNER_TOKEN")
	o.workers.addFlags(cmd, "worker-", "signs workers' certificates", "the worker listener's")
	return cmd
}

func (s *sat) serve(ctx context.Context, o serveOptions) error {
	private := s.target.databaseURL() == ""
	hosting, hostingErr := fromEnv("SAT_LOCAL_RUNNER", parseSwitch)
	worker, workerErr := s.workerOptions()
	logger, loggerErr := s.logger()
	shared, sharedErr := sharing(private)
	if err := cmp.Or(hostingErr, workerErr, loggerErr, sharedErr); err != nil {
		return err
	}
	secure, err := o.public.Server(false)
	if err != nil {
		return invalidf("--tls-cert and --tls-key: %v", err)
	}
	address := cmp.Or(o.listen, os.Getenv("SAT_LISTEN"), "127.0.0.1:8080")
	if _, _, err := net.SplitHostPort(address); err != nil {
		return invalidf("--listen %s: expected HOST:PORT, such as 127.0.0.1:8080 or :8080", address)
	}
	opened, err := s.openApp(ctx, app.Options{Logger: logger, Sharing: shared})
	if err != nil {
		return err
	}
	listener, err := new(net.ListenConfig).Listen(ctx, "tcp", address)
	if err != nil {
		return fmt.Errorf("%w\nChoose another address with --listen", err)
	}
	defer listener.Close()
	workers, err := s.listenForWorkers(ctx, opened, o)
	if err != nil {
		return err
	}
	if err := s.welcome(ctx, opened, addressOf(listener, secure), private); err != nil {
		return err
	}

	group, ctx := errgroup.WithContext(ctx)
	group.Go(func() error {
		return opened.Serve(ctx, app.ServerOptions{Listener: listener, TLS: secure, Version: s.version})
	})
	if workers != nil {
		s.err.printf("Workers join with: sat work --url %s", workers.URL())
		group.Go(func() error { return workers.Serve(ctx) })
	}
	if *cmp.Or(hosting, &private) {
		group.Go(func() error { return opened.RunWorker(ctx, worker) })
	}
	return group.Wait()
}

// listenForWorkers gives nil without --worker-listen.
func (s *sat) listenForWorkers(ctx context.Context, opened *app.App, o serveOptions) (*app.WorkerListener, error) {
	files := o.workers.resolve(func(set certs.Set) certs.Files { return set.Server })
	if o.workerListen == "" {
		if files != (certs.Files{}) {
			return nil, invalidf("the workers' certificates need --worker-listen ADDRESS")
		}
		return nil, nil
	}
	listener, err := opened.ListenForWorkers(ctx, o.workerListen, app.WorkerAccess{Files: files, Token: os.Getenv("SAT_RUNNER_TOKEN")})
	if _, taken := errors.AsType[*net.OpError](err); err != nil && !taken {
		return nil, invalidf("--worker-listen: %v", err)
	}
	return listener, err
}

func parseSwitch(text string) (*bool, error) {
	on, err := strconv.ParseBool(cmp.Or(map[string]string{"on": "1", "yes": "1", "off": "0", "no": "0"}[text], text))
	if err != nil {
		return nil, errors.New("expected true or false")
	}
	return &on, nil
}

// addressOf is the URL by which this machine reaches a listener.
func addressOf(listener net.Listener, secure *tls.Config) string {
	address := *listener.Addr().(*net.TCPAddr)
	if address.IP.IsUnspecified() {
		address.IP = net.IPv4(127, 0, 0, 1)
	}
	if secure != nil {
		return "https://" + address.String()
	}
	return "http://" + address.String()
}

// welcome says where the server is and, on the private database, prints a request that works. A key is shown only
// once, and only on standard output, which is not the log.
func (s *sat) welcome(ctx context.Context, opened *app.App, url string, private bool) error {
	if !private {
		s.err.printf("Serving %s on the database %s. Make a key with: sat key create", url, opened.Database())
		return nil
	}
	c, err := opened.Client(ctx, s.target.tenant())
	if err != nil {
		return err
	}
	me, err := c.AboutMe(ctx)
	if err != nil {
		return err
	}
	keys, err := c.Tenant(me.TenantID).Keys(ctx)
	key := protocol.Key{Key: "$(sat key create)"}
	if err == nil && len(keys) == 0 {
		key, err = c.Tenant(me.TenantID).CreateKey(ctx, protocol.NewKey{Label: "first key"})
	}
	if err != nil {
		return err
	}
	if len(keys) == 0 {
		s.err.printf("Serving %s on the private database. Keep the key in this request; it is not shown again:", url)
	} else {
		s.err.printf("Serving %s on the private database. Use a key that you have, or make another:", url)
	}
	s.out.print(show.Strong.Render(fmt.Sprintf(`curl -H "X-API-KEY: %s" %s/api/aboutme`, key.Key, url)))
	return nil
}
