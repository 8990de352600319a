package cli

import (
	"cmp"
	"context"
	"net/url"
	"os"

	"github.com/spf13/cobra"

	"satisfactory/client"
	"satisfactory/internal/app"
	"satisfactory/internal/local"
	"satisfactory/protocol"
)

// target holds the flags that say where to connect. The environment is read on use, so that --help shows no password.
type target struct {
	url, database, tenantFlag string
}

func (t *target) addFlags(root *cobra.Command) {
	flags := root.PersistentFlags()
	flags.StringVar(&t.url, "url", "", "use the server at `URL` (SAT_URL)")
	flags.StringVar(&t.database, "database-url", "", "use the Postgres at `URL` (SAT_DATABASE_URL)")
	flags.StringVar(&t.tenantFlag, "tenant", "", "act on the tenant of this `NAME` (SAT_TENANT)")
	root.MarkFlagsMutuallyExclusive("url", "database-url")
}

// serverURL is "" unless the target is a server. A flag wins over the environment, and there SAT_URL comes first.
func (t *target) serverURL() string {
	if t.database != "" {
		return ""
	}
	return cmp.Or(t.url, os.Getenv("SAT_URL"))
}

// databaseURL is "" for the private database.
func (t *target) databaseURL() string { return cmp.Or(t.database, os.Getenv("SAT_DATABASE_URL")) }

// tenant is "" for the caller's own, or the default one.
func (t *target) tenant() string { return cmp.Or(t.tenantFlag, os.Getenv("SAT_TENANT")) }

// where names the target for a person, without its password.
func (t *target) where() string {
	address, err := url.Parse(cmp.Or(t.serverURL(), t.databaseURL()))
	switch {
	case err == nil && address.String() == "":
		return "the private database"
	case err == nil && address.Host != "":
		return address.Host + address.Path
	}
	return "Postgres"
}

// client connects to the target, and starts the private database if that is it.
func (s *sat) client(ctx context.Context) (*client.Client, error) {
	if s.connected != nil {
		return s.connected, nil
	}
	var err error
	if s.target.serverURL() != "" {
		s.connected, err = s.dial(ctx)
	} else if opened, openErr := s.openApp(ctx, app.Options{}); openErr != nil {
		err = openErr
	} else {
		s.connected, err = opened.Client(ctx, s.target.tenant(), client.WithOnPause(s.paused))
	}
	return s.connected, err
}

func (s *sat) dial(ctx context.Context) (*client.Client, error) {
	key := os.Getenv("SAT_API_KEY")
	options := []client.Option{client.WithAPIKey(key), client.WithToken(os.Getenv("SAT_TOKEN")), client.WithOnPause(s.paused)}
	if authority := os.Getenv("SAT_CA"); authority != "" {
		transport, err := trusting(authority)
		if err != nil {
			return nil, invalidf("SAT_CA: %v", err)
		}
		options = append(options, client.WithTransport(transport))
	}
	c, err := client.New(s.target.serverURL(), options...)
	if err != nil || s.target.tenant() == "" || key == "" || os.Getenv("SAT_TOKEN") != "" {
		return c, err
	}
	// A key opens one tenant, and another's name must not be passed over in silence.
	me, err := c.AboutMe(ctx)
	if wanted := s.target.tenant(); err == nil && wanted != me.TenantName && wanted != me.TenantID {
		return nil, invalidf("SAT_API_KEY is a key of the tenant %q, and not of %q", me.TenantName, wanted)
	}
	return c, err
}

// openApp opens the target's database until the command ends. It fills in the options' address and catalog.
func (s *sat) openApp(ctx context.Context, options app.Options) (*app.App, error) {
	var err error
	if options.DatabaseURL, err = s.database(ctx); err != nil {
		return nil, err
	}
	if options.LeaseTTL, err = leaseTTL(); err != nil {
		return nil, err
	}
	options.Catalog = s.catalog
	opened, err := app.Open(ctx, options)
	if err == nil {
		s.closers = append(s.closers, opened.Close)
	}
	return opened, err
}

// database gives the address of the target's database. The private one is kept up until the command ends.
func (s *sat) database(ctx context.Context) (string, error) {
	if address := s.target.databaseURL(); address != "" {
		return address, nil
	}
	home, err := local.FindHome()
	if err != nil {
		return "", err
	}
	return home.URL(), s.attach(ctx, home)
}

// exists reports whether there is anything to connect to without setting it up first.
func (s *sat) exists(ctx context.Context) bool {
	if s.target.serverURL() != "" || s.target.databaseURL() != "" {
		return true
	}
	home, err := local.FindHome()
	if err != nil {
		return false
	}
	status, _ := home.Status(ctx)
	return status.Postgres != 0
}

// find gives the dataset that a REF means, and the client that reaches it.
func (s *sat) find(ctx context.Context, ref string) (*client.Client, protocol.Metadata, error) {
	c, err := s.client(ctx)
	if err != nil {
		return nil, protocol.Metadata{}, err
	}
	m, err := c.Find(ctx, ref)
	return c, m, err
}

// onDataset makes a command's RunE from what it does with the dataset that its first argument means.
func (s *sat) onDataset(run func(ctx context.Context, c *client.Client, m protocol.Metadata) error) func(*cobra.Command, []string) error {
	return func(cmd *cobra.Command, args []string) error {
		c, m, err := s.find(cmd.Context(), args[0])
		if err != nil {
			return err
		}
		return run(cmd.Context(), c, m)
	}
}
