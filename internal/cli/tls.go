package cli

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"net/http"
	"strings"

	"github.com/spf13/cobra"

	"satisfactory/internal/certs"
	"satisfactory/internal/tui/show"
)

// trusting makes a transport that trusts only the authority in a PEM file.
func trusting(authority string) (*http.Transport, error) {
	secure, err := certs.Files{CA: authority}.Client()
	transport := http.DefaultTransport.(*http.Transport).Clone()
	transport.TLSClientConfig = secure
	return transport, err
}

// credentials holds the flags that name one side's certificates: file by file, or as the folder that sat certs made.
type credentials struct {
	files certs.Files
	dir   string
}

func (c *credentials) addFlags(cmd *cobra.Command, prefix, authority, owner string) {
	flags := cmd.Flags()
	flags.StringVar(&c.dir, "certs", "", "take the next three from the `DIR` that sat certs made")
	flags.StringVar(&c.files.CA, prefix+"ca", "", "the PEM `FILE` of the authority that "+authority)
	flags.StringVar(&c.files.Cert, prefix+"cert", "", "the PEM `FILE` of "+owner+" certificate")
	flags.StringVar(&c.files.Key, prefix+"key", "", "the PEM `FILE` of that certificate's key")
}

// resolve gives the files, with side choosing from the folder's set.
func (c credentials) resolve(side func(certs.Set) certs.Files) certs.Files {
	if c.dir == "" {
		return c.files
	}
	made := side(certs.In(c.dir))
	return certs.Files{CA: cmp.Or(c.files.CA, made.CA), Cert: cmp.Or(c.files.Cert, made.Cert), Key: cmp.Or(c.files.Key, made.Key)}
}

func (s *sat) certsCommand() *cobra.Command {
	var hosts []string
	cmd := &cobra.Command{
		Use:   "certs DIR",
		Short: "Make the certificates for workers that reach a server over HTTP",
		Long: `Makes an authority, a server certificate and a worker certificate in DIR. It
overwrites nothing. The server's is valid for localhost and for each --host.`,
		Example: "  sat certs certs --host sat.example.com",
		RunE: func(_ *cobra.Command, args []string) error {
			set, err := certs.Generate(args[0], hosts...)
			if _, unwritable := errors.AsType[*fs.PathError](err); unwritable {
				return err
			} else if err != nil {
				return invalidf("%v", err)
			}
			host := strings.TrimPrefix(cmp.Or(append(hosts, "localhost")...), "*.")
			return present(s, set, func(int) string {
				return show.CleanLines(fmt.Sprintf("Made the certificates in %s. Workers need ca.crt, worker.crt and worker.key; keep ca.key to yourself.\n"+
					"  sat serve --worker-listen :8443 --certs %[1]s\n  sat work --url https://%s:8443 --ca %s --cert %s --key %s",
					show.Quote(args[0]), host, show.Quote(set.Worker.CA), show.Quote(set.Worker.Cert), show.Quote(set.Worker.Key)))
			})
		},
	}
	cmd.Flags().StringSliceVar(&hosts, "host", nil, "a `NAME` or address by which workers reach the server (repeatable)")
	return cmd
}
