package store

import (
	"context"
	"errors"
	"fmt"
	"io/fs"

	"github.com/jackc/pgx/v5/pgconn"
	"github.com/jackc/pgx/v5/stdlib"
	"github.com/pressly/goose/v3"
	"github.com/pressly/goose/v3/lock"

	"github.com/nqueens-batch/queens/migrations"
)

const (
	versionTable   = "queens_migrations"
	undefinedTable = "42P01"
)

// A Schema describes the database as this binary finds it.
type Schema struct {
	// Installation names this database's queues.
	Installation string
	// Version is the last migration applied, or 0.
	Version int64
	// OldestCompatible is the fewest migrations that a binary must know.
	OldestCompatible int64
}

// A SchemaError means that this binary cannot work with the database.
type SchemaError struct {
	// Behind is set if migrating would fix it; otherwise the binary is too old.
	Behind bool
	found  int64
}

func (e *SchemaError) Error() string {
	switch {
	case e.found == 0:
		return "the database has no queens schema yet: run `queens migrate`"
	case e.Behind:
		return fmt.Sprintf("the schema is version %d and this binary needs %d: run `queens migrate`", e.found, SchemaVersion())
	default:
		return fmt.Sprintf("the schema needs a binary that knows version %d and this one knows %d: upgrade queens",
			e.found, SchemaVersion())
	}
}

// SchemaVersion is the last migration that this binary knows.
func SchemaVersion() int64 {
	names, _ := fs.Glob(migrations.Files, "*.sql") // fails only on a bad pattern
	return int64(len(names))
}

// Usable returns a [*SchemaError] unless this binary can work with the schema.
func (s Schema) Usable() error {
	if s.Version < SchemaVersion() {
		return &SchemaError{Behind: true, found: s.Version}
	}
	return checkNotOutdated(s.OldestCompatible)
}

func checkNotOutdated(oldestCompatible int64) error {
	if oldestCompatible > SchemaVersion() {
		return &SchemaError{found: oldestCompatible}
	}
	return nil
}

// Schema reads the schema's description, and changes nothing.
func (s *Store) Schema(ctx context.Context) (Schema, error) {
	var schema Schema
	err := s.pool.QueryRow(ctx, `SELECT id, (SELECT max(version_id) FROM `+versionTable+`), oldest_compatible FROM installation`).
		Scan(&schema.Installation, &schema.Version, &schema.OldestCompatible)
	if refusal, ok := errors.AsType[*pgconn.PgError](err); ok && refusal.Code == undefinedTable {
		return Schema{}, nil
	}
	return schema, failedTo("read the schema's version", err)
}

// Migrate applies the missing migrations and returns how many there were.
// Callers take turns, so any number may run at once.
func (s *Store) Migrate(ctx context.Context) (int, error) {
	schema, err := s.Schema(ctx)
	if err != nil {
		return 0, err
	}
	if schema.Version >= SchemaVersion() {
		return 0, schema.Usable()
	}
	db := stdlib.OpenDBFromPool(s.pool)
	defer db.Close()
	const pollSeconds, polls = 1, 3600
	locker, err := lock.NewPostgresSessionLocker(lock.WithLockTimeout(pollSeconds, polls))
	if err != nil {
		return 0, failedTo("prepare the migration lock", err)
	}
	provider, err := goose.NewProvider(goose.DialectPostgres, db, migrations.Files,
		goose.WithSessionLocker(locker), goose.WithTableName(versionTable))
	if err != nil {
		return 0, failedTo("read the migrations", err)
	}
	applied, err := provider.Up(ctx)
	return len(applied), failedTo("migrate", err)
}

// A Server describes Postgres and the settings that matter to queens.
type Server struct {
	Version           string
	VersionNumber     int
	Fsync             bool
	SynchronousCommit string
	Autovacuum        bool
	ReadOnly          bool
	MaxConnections    int
	Connections       int
}

// Server reads the server's version and settings.
func (s *Store) Server(ctx context.Context) (Server, error) {
	return one(list[Server](ctx, s, "read Postgres's settings", `
		SELECT current_setting('server_version') AS version, current_setting('server_version_num')::int AS version_number,
			current_setting('fsync')::bool AS fsync, current_setting('synchronous_commit') AS synchronous_commit,
			current_setting('autovacuum')::bool AS autovacuum, current_setting('transaction_read_only')::bool AS read_only,
			current_setting('max_connections')::int AS max_connections, (SELECT sum(numbackends) FROM pg_stat_database) AS connections`))
}
