package app

import (
	"context"
	"errors"
	"fmt"
	"log/slog"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgconn"
	"github.com/jackc/pgx/v5/pgxpool"
	"github.com/jackc/pgx/v5/stdlib"
	"github.com/pressly/goose/v3"
	"github.com/riverqueue/river/riverdriver/riverpgxv5"
	"github.com/riverqueue/river/rivermigrate"

	"satisfactory/internal/journal"
	"satisfactory/migrations"
)

const (
	schema = "sat"
	// migrationLock is the key of the advisory lock under which the schema changes: "sat" in ASCII.
	migrationLock  = 0x736174
	oldestPostgres = 14
)

// Migration is the schema's version before and after Migrate. Version 0 is an empty database.
type Migration struct{ From, To int64 }

// Migrate brings a database up to this binary. It is safe to run beside servers, workers and itself.
func Migrate(ctx context.Context, databaseURL string) (Migration, error) {
	config, err := poolConfig(databaseURL, 0)
	if err != nil {
		return Migration{}, err
	}
	return migrate(ctx, config, true)
}

func ensureSchema(ctx context.Context, pool *pgxpool.Pool, options Options) error {
	version, err := schemaVersion(ctx, pool)
	if err == nil && (version == 0 || options.Upgrade && version < migrations.Latest()) {
		var done Migration
		done, err = migrate(ctx, pool.Config(), options.Upgrade)
		version = done.To
	}
	if err == nil && version < migrations.Latest() {
		return fmt.Errorf("the database's schema is at version %d, and this sat needs %d. Run: sat migrate", version, migrations.Latest())
	}
	return err
}

// schemaVersion fails if the schema has left this binary behind.
func schemaVersion(ctx context.Context, db journal.DB) (version int64, err error) {
	var oldest int64
	err = db.QueryRow(ctx, `SELECT version, oldest_binary FROM `+schema+`.schema_info`, pgx.QueryExecModeSimpleProtocol).Scan(&version, &oldest)
	if missing, ok := errors.AsType[*pgconn.PgError](err); ok && missing.Code == "42P01" { // no such table
		return 0, nil
	}
	if err != nil {
		return 0, fmt.Errorf("cannot use the database: %w", err)
	}
	if oldest > migrations.Latest() {
		return 0, fmt.Errorf("this sat is too old for the database: it knows schema version %d, and the database needs at least %d. Install a newer sat", migrations.Latest(), oldest)
	}
	return version, nil
}

// migrate works on connections of its own, with no timeouts: a migration may be long, and so may the wait for one.
func migrate(ctx context.Context, config *pgxpool.Config, upgrade bool) (done Migration, err error) {
	config.MaxConns, config.AfterConnect = 2, func(ctx context.Context, conn *pgx.Conn) error {
		_, err := conn.Exec(ctx, `SET search_path = `+schema)
		return err
	}
	lock, err := pgx.ConnectConfig(ctx, config.ConnConfig)
	if err != nil {
		return done, fmt.Errorf("cannot use the database: %w", err)
	}
	defer lock.Close(ctx)
	var major int
	var exists bool
	if err := lock.QueryRow(ctx, `SELECT current_setting('server_version_num')::int / 10000 FROM pg_advisory_lock($1)`, migrationLock).Scan(&major); err != nil {
		return done, err
	}
	if major < oldestPostgres {
		return done, fmt.Errorf("the database is Postgres %d, and sat needs %d or later", major, oldestPostgres)
	}
	if done.From, err = schemaVersion(ctx, lock); err != nil || done.From >= migrations.Latest() || done.From > 0 && !upgrade {
		return Migration{done.From, done.From}, err
	}
	// A role that was given the schema may lack the right to create one, which IF NOT EXISTS would still ask for.
	if err = lock.QueryRow(ctx, `SELECT to_regnamespace($1) IS NOT NULL`, schema).Scan(&exists); err == nil && !exists {
		_, err = lock.Exec(ctx, `CREATE SCHEMA `+schema)
	}
	if err == nil {
		err = runMigrations(ctx, config)
	}
	if err == nil {
		done.To = migrations.Latest()
		_, err = lock.Exec(ctx, `UPDATE `+schema+`.schema_info SET version = $1`, done.To)
	}
	if err != nil {
		return done, fmt.Errorf("cannot set up the schema %s: %w", schema, err)
	}
	return done, nil
}

func runMigrations(ctx context.Context, config *pgxpool.Config) error {
	pool, err := pgxpool.NewWithConfig(ctx, config)
	if err != nil {
		return err
	}
	defer pool.Close()
	jobs, err := rivermigrate.New(riverpgxv5.New(pool), &rivermigrate.Config{Schema: schema, Logger: slog.New(slog.DiscardHandler)})
	if err != nil {
		return err
	}
	if _, err := jobs.Migrate(ctx, rivermigrate.DirectionUp, nil); err != nil {
		return err
	}
	db := stdlib.OpenDBFromPool(pool)
	defer db.Close()
	ours, err := goose.NewProvider(goose.DialectPostgres, db, migrations.Files, goose.WithDisableGlobalRegistry(true))
	if err == nil {
		_, err = ours.Up(ctx)
	}
	return err
}
