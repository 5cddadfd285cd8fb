package store

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"io/fs"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/stdlib"
	"github.com/pressly/goose/v3"
	"github.com/pressly/goose/v3/lock"

	"github.com/nqueens-batch/queens/migrations"
)

const versionTable = "queens_migrations"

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
type SchemaError struct{ error }

// SchemaVersion is the last migration that this binary knows.
func SchemaVersion() int64 {
	names, _ := fs.Glob(migrations.Files, "*.sql") // fails only on a bad pattern
	return int64(len(names))
}

// Usable returns a [*SchemaError] unless this binary can work with the schema.
func (s Schema) Usable() error {
	if s.Version == 0 {
		return &SchemaError{errors.New("the database has no queens schema yet: run `queens migrate`")}
	}
	if s.Version < SchemaVersion() {
		return &SchemaError{fmt.Errorf("the schema is version %d and this binary needs %d: run `queens migrate`", s.Version, SchemaVersion())}
	}
	return checkNotOutdated(s.OldestCompatible)
}

func checkNotOutdated(oldestCompatible int64) error {
	if oldestCompatible > SchemaVersion() {
		return &SchemaError{fmt.Errorf("the schema needs a binary that knows version %d and this one knows %d: upgrade queens",
			oldestCompatible, SchemaVersion())}
	}
	return nil
}

// Schema reads the schema's description, and changes nothing.
func (s *Store) Schema(ctx context.Context) (Schema, error) {
	schema, err := one(list[Schema](ctx, s, "read the schema's version",
		`SELECT id AS installation, (SELECT max(version_id) FROM `+versionTable+`) AS version, oldest_compatible FROM installation`))
	if codeOf(err) == codeUndefinedTable {
		return Schema{}, nil
	}
	return schema, err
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
	// These connections are not the pool's, which may be limited to one.
	db := stdlib.OpenDB(*s.pool.Config().ConnConfig, stdlib.OptionAfterConnect(func(ctx context.Context, conn *pgx.Conn) error {
		_, err := conn.Exec(ctx, keepAlive+`; SET tcp_user_timeout = `+silenceLimit) // for the session, since goose begins the transactions
		return err
	}))
	defer db.Close()
	turn, err := awaitTurnToMigrate(ctx, db)
	if err != nil {
		return 0, failedTo("wait for another migration", err)
	}
	defer func() { _ = turn.Rollback() }() // closing the connection frees the lock too
	provider, err := goose.NewProvider(goose.DialectPostgres, db, migrations.Files, goose.WithTableName(versionTable))
	if err != nil {
		return 0, failedTo("read the migrations", err)
	}
	for applied := 0; ; {
		_, err := provider.UpByOne(ctx)
		switch {
		case err == nil:
			applied++
		case errors.Is(err, goose.ErrNoNextVersion):
			return applied, nil
		case codeOf(err) == codeLockTimeout || codeOf(err) == codeDeadlock:
			time.Sleep(time.Second) // the tables are in use, and those who use them get their turn
		default:
			return applied, failedTo("migrate", err)
		}
	}
}

// awaitTurnToMigrate returns a transaction that holds goose's usual lock. goose would hold it in a session, which a pooler does not keep.
func awaitTurnToMigrate(ctx context.Context, db *sql.DB) (*sql.Tx, error) {
	for {
		turn, err := db.BeginTx(ctx, &sql.TxOptions{Isolation: sql.LevelReadCommitted})
		if err != nil {
			return nil, err
		}
		var locked bool
		err = turn.QueryRowContext(ctx, `SELECT pg_try_advisory_xact_lock($1) FROM set_config('idle_in_transaction_session_timeout', '0', true)`,
			lock.DefaultLockID).Scan(&locked)
		if locked {
			return turn, nil
		}
		// Waiting inside the transaction would keep one of a pooler's few connections.
		if err := errors.Join(err, turn.Rollback()); err != nil {
			return nil, err
		}
		time.Sleep(100 * time.Millisecond)
	}
}

// TestWrite returns an error if Postgres cannot store new data, which [WhyNoWrites] may explain. It leaves nothing behind.
func (s *Store) TestWrite(ctx context.Context) error {
	// An emptied table has no page, so the row needs new space on the disk.
	err := s.send(ctx, "test a write", pipeline(notDurable, `SELECT set_config('lock_timeout', '200ms', true)`,
		`TRUNCATE write_test`, `INSERT INTO write_test DEFAULT VALUES`, `DELETE FROM write_test`))
	if codeOf(err) == codeLockTimeout { // pg_dump keeps every table from being emptied, for as long as it runs
		return nil
	}
	return err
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
