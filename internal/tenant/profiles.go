package tenant

import (
	"cmp"
	"context"
	"fmt"
	"strings"

	"github.com/jackc/pgx/v5"

	"satisfactory/internal/format"
	"satisfactory/internal/journal"
	"satisfactory/protocol"
)

const maxProfiles = 50

// standard has no model, because it serves them all.
var standard = protocol.Profile{ID: protocol.StandardProfile, Name: protocol.StandardProfile, Description: "Each model's own defaults."}

// readProfiles gives a tenant's own profiles with that id or name or, given "", all of them.
func readProfiles(ctx context.Context, db journal.DB, tenantID, ref string) ([]protocol.Profile, error) {
	rows, _ := db.Query(ctx, `
		SELECT id, model, name, description, config FROM profiles WHERE tenant_id = $1 AND $2 IN ('', id, name) ORDER BY model, name`, tenantID, ref)
	return pgx.CollectRows(rows, func(row pgx.CollectableRow) (p protocol.Profile, err error) {
		var config protocol.Config
		err = row.Scan(&p.ID, &p.Model, &p.Name, &p.Description, &config)
		p.RunConfiguration, p.ModelConfiguration = config.Run, config.Model
		return p, err
	})
}

// Settings gives what the profile with that id or name sets for a model.
func Settings(ctx context.Context, db journal.DB, tenantID, model, ref string) (protocol.Config, error) {
	if ref == "" || ref == standard.ID {
		return protocol.Config{}, nil
	}
	profiles, err := readProfiles(ctx, db, tenantID, ref)
	if err != nil {
		return protocol.Config{}, err
	}
	for _, profile := range profiles {
		if profile.Model == model {
			return profile.Config(), nil
		}
	}
	return protocol.Config{}, protocol.Errorf(protocol.CodeBadRequest, "there is no profile %.64q for %s. sat profile list shows them", ref, model)
}

// Profiles lists a tenant's profiles, the standard one first.
func (s *Store) Profiles(ctx context.Context, tenantID string) ([]protocol.Profile, error) {
	own, err := readProfiles(ctx, s.pool, tenantID, "")
	return append([]protocol.Profile{standard}, own...), err
}

// Profile reads the profile with that id or name.
func (s *Store) Profile(ctx context.Context, tenantID, ref string) (protocol.Profile, error) {
	if ref == standard.ID {
		return standard, nil
	}
	return ownProfile(ctx, s.pool, tenantID, ref)
}

func ownProfile(ctx context.Context, db journal.DB, tenantID, ref string) (protocol.Profile, error) {
	if ref == standard.ID {
		return standard, conflict("the standard profile is read-only")
	}
	profiles, err := readProfiles(ctx, db, tenantID, ref)
	switch {
	case len(profiles) == 0:
		return protocol.Profile{}, Found(cmp.Or(err, pgx.ErrNoRows), "profile", ref)
	case len(profiles) > 1:
		return protocol.Profile{}, conflict("%d models have a profile named %q. Give its id", len(profiles), ref)
	}
	return profiles[0], nil
}

// CreateProfile adds a profile.
func (s *Store) CreateProfile(ctx context.Context, tenantID string, p protocol.Profile) (protocol.Profile, error) {
	p.ID = NewID("cfg")
	return p, s.Change(ctx, tenantID, func(tx pgx.Tx) (Act, error) {
		others, err := readProfiles(ctx, tx, tenantID, "")
		if err != nil {
			return Act{}, err
		}
		if len(others) >= maxProfiles {
			return Act{}, conflict("a tenant may have %d profiles. Delete one first", maxProfiles)
		}
		return profileAct("profile.create", p), s.writeProfile(ctx, tx, tenantID, p)
	})
}

// ReplaceProfile changes all of a profile but its id. Datasets keep the settings that they were submitted with.
func (s *Store) ReplaceProfile(ctx context.Context, tenantID, ref string, p protocol.Profile) (protocol.Profile, error) {
	err := s.Change(ctx, tenantID, func(tx pgx.Tx) (Act, error) {
		old, err := ownProfile(ctx, tx, tenantID, ref)
		if err != nil {
			return Act{}, err
		}
		p.ID = old.ID
		return profileAct("profile.change", p), s.writeProfile(ctx, tx, tenantID, p)
	})
	return p, err
}

// DeleteProfile removes a profile.
func (s *Store) DeleteProfile(ctx context.Context, tenantID, ref string) error {
	return s.Change(ctx, tenantID, func(tx pgx.Tx) (Act, error) {
		old, err := ownProfile(ctx, tx, tenantID, ref)
		if err == nil {
			_, err = tx.Exec(ctx, `DELETE FROM profiles WHERE id = $1`, old.ID)
		}
		return profileAct("profile.delete", old), err
	})
}

func profileAct(action string, p protocol.Profile) Act {
	return Act{action, p.ID, fmt.Sprintf("%q for %s", p.Name, p.Model)}
}

var profilePaths = strings.NewReplacer("config.run", "runConfiguration", "config.model", "modelConfiguration")

func (s *Store) writeProfile(ctx context.Context, tx pgx.Tx, tenantID string, p protocol.Profile) error {
	m, err := s.catalog.Find(p.Model)
	if err != nil {
		return protocol.Errorf(protocol.CodeBadRequest, "%v", err)
	}
	if p.Name == standard.Name {
		return conflict("there is a profile named %q already", p.Name)
	}
	if err := checkName("profile", "cfg_", p.Name); err != nil {
		return err
	}
	faults := format.CheckConfig(m, p.Config())
	for i := range faults {
		faults[i].Path = profilePaths.Replace(faults[i].Path)
	}
	if err := format.Refusal(faults); err != nil {
		return err
	}
	_, err = tx.Exec(ctx, `
		INSERT INTO profiles (id, tenant_id, model, name, description, config) VALUES ($1, $2, $3, $4, $5, $6)
		ON CONFLICT (id) DO UPDATE SET model = $3, name = $4, description = $5, config = $6`, p.ID, tenantID, p.Model, p.Name, p.Description, p.Config())
	return nameTaken(err, "profile", p.Name)
}
