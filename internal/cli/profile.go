package cli

import (
	"cmp"
	"context"
	"encoding/json"
	"strings"

	"github.com/spf13/cobra"

	"satisfactory/client"
	"satisfactory/protocol"
)

var profileLayout = layout[protocol.Profile]{
	headings: []string{"Name", "Id", "Model", "Description", "Settings"},
	row: func(p protocol.Profile) []string {
		settings, _ := json.Marshal(p.Config()) // it came as JSON
		return []string{p.Name, p.ID, cmp.Or(p.Model, "any"), p.Description, string(settings)}
	},
}

func (s *sat) profileCommand() *cobra.Command {
	var (
		flags  settings
		wanted protocol.Profile
	)
	// fill lays the flags over a profile.
	fill := func(p protocol.Profile) (protocol.Profile, error) {
		m, err := s.catalog.Find(p.Model)
		if err != nil {
			return p, invalidf("give --model, one of: %s", strings.Join(s.catalog.Names(), ", "))
		}
		config, err := flags.config(m)
		config = config.Over(p.Config())
		p.RunConfiguration, p.ModelConfiguration, p.Description = config.Run, config.Model, cmp.Or(wanted.Description, p.Description)
		return p, err
	}
	create := s.tenantAction("create NAME", "Make a profile", "sat profile create quick --model vehicle-routing --time 5s",
		func(ctx context.Context, t client.Tenant, args []string) error {
			profile, err := fill(protocol.Profile{Name: args[0], Model: wanted.Model})
			if err == nil {
				profile, err = t.CreateProfile(ctx, profile)
			}
			return profileLayout.print(s, profile, err)
		})
	create.Flags().StringVar(&wanted.Model, "model", "", "the `MODEL` that it is for")
	completeFlag(create, "model", s.catalog.Names)
	update := s.tenantAction("update PROFILE", "Change some of a profile's settings",
		"sat profile create night --model vehicle-routing && sat profile update night --time 1h",
		func(ctx context.Context, t client.Tenant, args []string) error {
			profile, err := t.Profile(ctx, args[0])
			if err == nil && profile.ID != protocol.StandardProfile {
				profile, err = fill(profile)
			}
			if err == nil {
				profile, err = t.ReplaceProfile(ctx, profile)
			}
			return profileLayout.print(s, profile, err)
		})
	for _, cmd := range []*cobra.Command{create, update} {
		cmd.Flags().StringVar(&wanted.Description, "description", "", "say in this `TEXT` what it is for")
		s.addSearchFlags(cmd, &flags, "1")
	}

	return family("profile", "Manage named sets of settings", "sat submit --profile NAME takes from a profile the settings that the request leaves out.",
		create,
		s.tenantAction("list|ls", "List the profiles", "sat profile list", func(ctx context.Context, t client.Tenant, _ []string) error {
			profiles, err := t.Profiles(ctx)
			return profileLayout.printAll(s, profiles, err)
		}),
		s.tenantAction("get|show PROFILE", "Show a profile", "sat profile get standard", func(ctx context.Context, t client.Tenant, args []string) error {
			profile, err := t.Profile(ctx, args[0])
			return profileLayout.print(s, profile, err)
		}),
		update,
		s.tenantAction("delete PROFILE", "Delete a profile", "sat profile create old --model vehicle-routing && sat profile delete old",
			func(ctx context.Context, t client.Tenant, args []string) error {
				return s.removed(t.DeleteProfile(ctx, args[0]), args[0], "Deleted the profile "+args[0]+".")
			}),
	)
}
