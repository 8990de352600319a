package tenant

import (
	"context"
	"errors"

	"github.com/jackc/pgx/v5"

	"satisfactory/protocol"
)

// User is someone who has signed in, or who has the database.
type User struct {
	Subject  string
	Operator bool
}

// Role gives the id of the tenant that ref names, and what a user is to it. An operator is an admin of every tenant.
// To an outsider, the tenant does not exist.
func (s *Store) Role(ctx context.Context, user User, ref string) (tenantID string, role protocol.MemberRole, err error) {
	tenant, err := s.Find(ctx, ref)
	if err != nil || user.Operator {
		return tenant.ID, protocol.RoleAdmin, err
	}
	member, err := s.Member(ctx, tenant.ID, user.Subject)
	if protocol.HasCode(err, protocol.CodeNotFound) {
		return "", "", errNoTenant(ref)
	}
	return tenant.ID, member.Role, err
}

// Person describes a user, with the tenants that they belong to.
func (s *Store) Person(ctx context.Context, user User) (protocol.Person, error) {
	rows, _ := s.pool.Query(ctx, `SELECT id, name, role FROM members JOIN tenants ON id = tenant_id WHERE subject = $1 ORDER BY name`, user.Subject)
	tenants, err := pgx.CollectRows(rows, pgx.RowToStructByPos[protocol.Membership])
	return protocol.Person{Subject: user.Subject, Operator: user.Operator, Tenants: tenants}, err
}

// Members lists a tenant's members.
func (s *Store) Members(ctx context.Context, tenantID string) ([]protocol.Member, error) {
	rows, _ := s.pool.Query(ctx, `SELECT subject, role FROM members WHERE tenant_id = $1 ORDER BY subject`, tenantID)
	return pgx.CollectRows(rows, pgx.RowToStructByPos[protocol.Member])
}

// Member reads one member.
func (s *Store) Member(ctx context.Context, tenantID, subject string) (protocol.Member, error) {
	member := protocol.Member{Subject: subject}
	err := s.pool.QueryRow(ctx, `SELECT role FROM members WHERE tenant_id = $1 AND subject = $2`, tenantID, subject).Scan(&member.Role)
	return member, Found(err, "member", subject)
}

// PutMember adds a member, or changes their role.
func (s *Store) PutMember(ctx context.Context, tenantID string, member protocol.Member) error {
	return s.Change(ctx, tenantID, func(tx pgx.Tx) (Act, error) {
		if member.Role != protocol.RoleAdmin {
			if err := checkNotLastAdmin(ctx, tx, tenantID, member.Subject); err != nil {
				return Act{}, err
			}
		}
		return Act{"member.set", member.Subject, string(member.Role)}, putMember(ctx, tx, tenantID, member)
	})
}

func putMember(ctx context.Context, tx pgx.Tx, tenantID string, member protocol.Member) error {
	_, err := tx.Exec(ctx, `INSERT INTO members (tenant_id, subject, role) VALUES ($1, $2, $3) ON CONFLICT (tenant_id, subject) DO UPDATE SET role = $3`,
		tenantID, member.Subject, member.Role)
	return err
}

// RemoveMember takes a member away.
func (s *Store) RemoveMember(ctx context.Context, tenantID, subject string) error {
	return s.Change(ctx, tenantID, func(tx pgx.Tx) (Act, error) {
		if err := checkNotLastAdmin(ctx, tx, tenantID, subject); err != nil {
			return Act{}, err
		}
		act := Act{Action: "member.remove", Target: subject}
		err := tx.QueryRow(ctx, `DELETE FROM members WHERE tenant_id = $1 AND subject = $2 RETURNING role`, tenantID, subject).Scan(&act.Detail)
		return act, Found(err, "member", subject)
	})
}

func checkNotLastAdmin(ctx context.Context, tx pgx.Tx, tenantID, subject string) error {
	err := tx.QueryRow(ctx, `SELECT FROM members WHERE tenant_id = $1 AND role = 'admin' HAVING bool_and(subject = $2)`, tenantID, subject).Scan()
	switch {
	case err == nil:
		return conflict("%q is the tenant's last admin. Make another admin first", subject)
	case errors.Is(err, pgx.ErrNoRows):
		return nil
	}
	return err
}
