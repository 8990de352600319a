package cli

import (
	"context"
	"fmt"

	"github.com/spf13/cobra"

	"satisfactory/client"
	"satisfactory/protocol"
)

var keyLayout = layout[protocol.Key]{
	headings: []string{"Id", "Role", "Created", "Label"},
	row:      func(k protocol.Key) []string { return []string{k.ID, string(k.Role), moment(k.CreatedAt), k.Label} },
	none:     "No keys. Make one with: sat key create",
}

func (s *sat) keyCommand() *cobra.Command {
	var (
		wanted   protocol.NewKey
		readOnly bool
	)
	create := s.tenantAction("create", "Make an API key, and print it", "sat key create --label rota-app > key.txt",
		func(ctx context.Context, t client.Tenant, _ []string) error {
			if readOnly {
				wanted.Role = protocol.KeyReadOnly
			}
			key, err := t.CreateKey(ctx, wanted)
			if err != nil {
				return err
			}
			return reveal(s, key, key.Key, fmt.Sprintf("Made the %s key %s.", key.Role, key.ID))
		})
	create.Flags().StringVar(&wanted.Label, "label", "", "say in this `TEXT` who or what will use it")
	create.Flags().StringVar((*string)(&wanted.Role), "role", "read-write", "the `ROLE`: read-write or read-only")
	create.Flags().BoolVar(&readOnly, "read-only", false, "the same as --role read-only")
	create.MarkFlagsMutuallyExclusive("role", "read-only")
	completeFlag(create, "role", func() []string { return []string{"read-write", "read-only"} })

	return family("key", "Manage API keys", "A key opens one tenant's datasets over HTTP. Only its hash is stored.",
		create,
		s.tenantAction("list|ls", "List the keys", "sat key list", func(ctx context.Context, t client.Tenant, _ []string) error {
			keys, err := t.Keys(ctx)
			return keyLayout.printAll(s, keys, err)
		}),
		s.tenantAction("revoke|delete ID", "Revoke a key on every server, and end its streams", `sat key revoke "$(sat key create --json | jq -r .id)"`,
			func(ctx context.Context, t client.Tenant, args []string) error {
				return s.removed(t.RevokeKey(ctx, args[0]), args[0], "Revoked "+args[0]+".")
			}),
	)
}
