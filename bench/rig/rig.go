// Package rig gives a row a Postgres of its own with fsync on, and runs sat's processes on it.
package rig

import (
	"context"
	"errors"
	"fmt"
	"os/exec"
	"path/filepath"
	"slices"
	"time"

	"satisfactory/bench/harness"
	"satisfactory/internal/app"
	"satisfactory/internal/faultrun"
	"satisfactory/internal/models"
	"satisfactory/internal/models/toy"
	"satisfactory/internal/pgtest"
	"satisfactory/internal/service"
	"satisfactory/protocol"
)

// Rig is a database, an app on it that plays the user, and the processes that a row starts.
type Rig struct {
	*harness.Bench
	*app.App
	URL       string
	processes []*faultrun.Process
}

// With runs a row on a new rig, and takes that down.
func With(ctx context.Context, b *harness.Bench, row func(*Rig) error) (err error) {
	server, err := pgtest.Start(ctx, pgtest.Options{Fsync: true})
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, server.Close()) }()
	r := &Rig{Bench: b, URL: server.URL()}
	if r.App, err = app.Open(ctx, app.Options{DatabaseURL: r.URL, Catalog: slices.Concat(models.Builtin(), toy.Catalog)}); err != nil {
		return err
	}
	defer r.Close()
	defer func() { err = errors.Join(err, r.StopProcesses()) }()
	return row(r)
}

// StopProcesses kills all that Start started.
func (r *Rig) StopProcesses() (err error) {
	for _, process := range r.processes {
		err = errors.Join(err, process.Close())
	}
	r.processes = nil
	return err
}

// Start runs sat until the row ends.
func (r *Rig) Start(name string, settings []string, args ...string) (*faultrun.Process, error) {
	process, err := faultrun.Start(r.Sat, filepath.Join(r.Scratch, name+".log"), settings, args...)
	if err == nil {
		r.processes = append(r.processes, process)
	}
	return process, err
}

// Setting is the environment variable that names the database.
func (r *Rig) Setting() string { return "SAT_DATABASE_URL=" + r.URL }

// Worker starts sat work on the database, with one slot unless settings say otherwise, and waits until it has joined.
func (r *Rig) Worker(ctx context.Context, id string, settings ...string) (*faultrun.Process, error) {
	process, err := r.Start(id, append([]string{r.Setting(), "SAT_SLOTS=1"}, settings...), "work", "--id", id)
	if err != nil {
		return nil, err
	}
	return process, r.Joined(ctx, id)
}

// Joined waits until a worker has joined.
func (r *Rig) Joined(ctx context.Context, id string) error {
	defer time.Sleep(200 * time.Millisecond) // for it to become idle
	return r.Until(ctx, `EXISTS (SELECT FROM workers WHERE id = $1)`, id)
}

// Until polls the database for a condition.
func (r *Rig) Until(ctx context.Context, condition string, args ...any) error {
	ctx, cancel := context.WithTimeout(ctx, time.Minute)
	defer cancel()
	return faultrun.Until(ctx, condition, func() (yes bool, err error) {
		err = r.Pool.QueryRow(ctx, "SELECT "+condition, args...).Scan(&yes)
		return yes, err
	})
}

// Command runs one command on the database.
func (r *Rig) Command(ctx context.Context, args ...string) error {
	if printed, err := exec.CommandContext(ctx, r.Sat, append(args, "--database-url", r.URL)...).CombinedOutput(); err != nil {
		return fmt.Errorf("sat %s: %w\n%.2000s", args[0], err, printed)
	}
	return nil
}

// Fill writes datasets in bulk, since submitting a million would take a quarter of an hour. before makes a view, plan,
// that describes them. Their rows are copies of a real one's; they have no events or bodies.
func (r *Rig) Fill(ctx context.Context, before, after string) error {
	template, err := r.Service.Submit(ctx, service.DefaultTenant, "toy", toy.New(1).Request(), protocol.Submission{Name: "NAME"})
	if err != nil {
		return err
	}
	if _, err := r.Pool.Exec(ctx, `SET LOCAL session_replication_role = replica; SET LOCAL work_mem = '256 MB'; SET LOCAL enable_nestloop = off; SET LOCAL enable_seqscan = on;
		`+before+`;
		WITH template AS MATERIALIZED (
			SELECT (state::jsonb - '{id,tenant,model,name,status,queued}'::text[])::text AS rest FROM datasets WHERE id = '`+template.ID+`'
		), planned AS MATERIALIZED (
			SELECT *, 'ds_' || lpad(to_hex(i * 17592186044::bigint * 256), 16, '0') AS id, now() - interval '1 day' + i * interval '10 ms' AS queued FROM plan
		), made AS (
			INSERT INTO datasets (id, tenant_id, model, name, status, seq, epoch, final_at, purged, state)
			SELECT id, tenant, model, 'n' || i, status, 2, 0, CASE WHEN status <> 'SOLVING_SCHEDULED' THEN now() END, false,
				format('{"id":"%s","tenant":"%s","model":"%s","name":"n%s","status":"%s","queued":%s,"tags":%s,%s',
					id, tenant, model, i, status, to_json(queued), to_json(tags), substr(rest, 2))::json
			FROM planned, template RETURNING id, n
		)
		INSERT INTO dataset_tags SELECT tenant, unnest(tags), model, status, false, n, id, signature FROM planned JOIN made USING (id) WHERE tags <> '{}';`+after); err != nil {
		return err
	}
	for _, settle := range []string{`VACUUM ANALYZE`, `CHECKPOINT`} {
		if _, err := r.Pool.Exec(ctx, settle); err != nil {
			return err
		}
	}
	return nil
}

// FillCompleted gives the default tenant so many datasets that have ended.
func (r *Rig) FillCompleted(ctx context.Context, datasets int) error {
	return r.Fill(ctx, fmt.Sprintf(`CREATE TEMP VIEW plan AS SELECT i, 'default' AS tenant, '%s' AS model,
		'SOLVING_COMPLETED' AS status, ARRAY[]::text[] AS tags, 0 AS signature FROM generate_series(1, %d) i`, r.Catalog[0].Name, datasets), "")
}
