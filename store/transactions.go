package store

import (
	"cmp"
	"context"
	"errors"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgxpool"
)

// Every transaction makes its own settings, since the database's defaults may differ and a pooler keeps
// none of a session's. The locking here is written for read committed. Compiling a plan takes longer than it saves.
const (
	setIsolation = `SET transaction_isolation = 'read committed'`
	disableJIT   = `SELECT set_config('jit', 'off', true)`
	// With keepAlive, Postgres ends the connection of a host that has been silent for 35 s, where by default it takes two hours.
	// It stays for the session, so that the idle connections of such a host end too.
	keepAlive = `SELECT set_config('tcp_keepalives_idle', '5', false), set_config('tcp_keepalives_interval', '5', false),
		set_config('tcp_keepalives_count', '6', false)`
	// limitSilence shortens that, and also covers a host that vanishes with a reply on its way, when no keepalive is sent.
	// The idle timeout covers neither, since a transaction is not idle while the rest of its pipeline is awaited.
	limitSilence = `SELECT set_config('tcp_user_timeout', ` + silenceLimit + `, true)`
	silenceLimit = `'10s'`
	// waitForReader undoes limitSilence, which would also cut off a client that is only slow to read its rows.
	waitForReader = `SELECT set_config('tcp_user_timeout', '0', true)`
	// The timeout is the longest that a frozen client can keep others waiting for its locks.
	begin = `BEGIN; ` + setIsolation + `; ` + disableJIT + `; ` + keepAlive + `; ` + limitSilence +
		`; SET LOCAL idle_in_transaction_session_timeout = '5s'`
	// waitForFiles is for a transaction that waits for a file or a pipe, and takes no lock that a scheduler or worker needs.
	waitForFiles = `; SET LOCAL idle_in_transaction_session_timeout = '1h'`
	// beginSnapshot makes every query see the database as of one moment.
	beginSnapshot = `BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY; ` + disableJIT + `; ` + keepAlive + `; ` + waitForReader + waitForFiles
)

// byIndex is for statements that all reach a few rows by index. Tables here can grow a thousandfold in
// seconds, long before their statistics are updated, so it turns off the plans that suit only a small table.
const byIndex = `SELECT set_config('enable_seqscan', 'off', true), set_config('enable_bitmapscan', 'off', true),
	set_config('enable_hashjoin', 'off', true), set_config('enable_mergejoin', 'off', true),
	set_config('enable_incremental_sort', 'off', true), set_config('plan_cache_mode', 'force_generic_plan', true)`

// byArguments is for statements whose best plan depends on their arguments, by a factor of a thousand or more.
const byArguments = `SELECT set_config('plan_cache_mode', 'force_custom_plan', true)`

// avoidSorting is for statements that need few rows, or few groups, out of very many.
const avoidSorting = `SELECT set_config('enable_sort', 'off', true)`

// notDurable lets a transaction commit without waiting for the disk. It is for changes whose loss in a crash costs only time.
const notDurable = `SELECT set_config('synchronous_commit', 'off', true)`

// pipeline starts a list of statements that go to the server together, after those that make its settings.
func pipeline(settings ...string) *pgx.Batch {
	statements := &pgx.Batch{}
	for _, setting := range settings {
		statements.Queue(setting)
	}
	return statements
}

// send runs a pipeline as one transaction, which holds its locks without ever waiting for this process.
func (s *Store) send(ctx context.Context, action string, statements *pgx.Batch) error {
	if err := s.unreserved.Acquire(ctx, 1); err != nil {
		return failedTo(action, err)
	}
	defer s.unreserved.Release(1)
	return s.sendOnAnyConnection(ctx, action, statements)
}

func (s *Store) sendOnAnyConnection(ctx context.Context, action string, statements *pgx.Batch) error {
	whole := pipeline(setIsolation, disableJIT, keepAlive, limitSilence)
	whole.QueuedQueries = append(whole.QueuedQueries, statements.QueuedQueries...)
	return failedTo(action, s.pool.SendBatch(ctx, whole).Close())
}

// transact runs a transaction of several round trips, which starts with beginning. The function returns
// its last statements, which go to the server together with the commit.
func (s *Store) transact(ctx context.Context, action, beginning string, prepare func(*pgx.Conn) (*pgx.Batch, error)) error {
	if err := s.unreserved.Acquire(ctx, 1); err != nil {
		return failedTo(action, err)
	}
	defer s.unreserved.Release(1)
	return failedTo(action, s.pool.AcquireFunc(ctx, func(conn *pgxpool.Conn) error {
		if _, err := conn.Exec(ctx, beginning); err != nil {
			return err
		}
		last, err := prepare(conn.Conn())
		if err == nil {
			last.Queue(`COMMIT`)
			err = conn.SendBatch(ctx, last).Close()
		}
		if err != nil {
			_, _ = conn.Exec(ctx, `ROLLBACK`) // if this fails, the pool closes the connection
		}
		return err
	}))
}

// exec runs one statement that reaches a few rows by index.
func (s *Store) exec(ctx context.Context, action, statement string, args ...any) error {
	statements := pipeline(byIndex)
	statements.Queue(statement, args...)
	return s.send(ctx, action, statements)
}

// collect makes a queued query store its rows, scanned by the names of T's fields.
func collect[T any](query *pgx.QueuedQuery, into *[]T) {
	query.Query(func(rows pgx.Rows) (err error) {
		*into, err = pgx.CollectRows(rows, pgx.RowToStructByName[T])
		return err
	})
}

// list runs a query and returns its rows, scanned by the names of T's fields.
func list[T any](ctx context.Context, s *Store, action, query string, args ...any) ([]T, error) {
	return listAfter[T](ctx, s, action, pipeline(byArguments), query, args...)
}

// listAfter is list for a query that needs other settings, which the statements make.
func listAfter[T any](ctx context.Context, s *Store, action string, statements *pgx.Batch, query string, args ...any) (found []T, err error) {
	collect(statements.Queue(query, args...), &found)
	err = s.send(ctx, action, statements)
	return found, err
}

// each streams a query's rows, scanned by the names of T's fields. It returns visit's error as it is.
func each[T any](ctx context.Context, s *Store, action string, visit func(T) error, query string, args ...any) error {
	ctx, abandon := context.WithCancel(ctx)
	defer abandon()
	var visitErr error
	statements := pipeline(byArguments, waitForReader)
	statements.Queue(query, args...).Query(func(rows pgx.Rows) error {
		for rows.Next() {
			row, err := pgx.RowToStructByName[T](rows)
			if err != nil {
				return err
			}
			visitErr = visit(row)
			if visitErr != nil {
				abandon() // or pgx would read all the other rows first
				return visitErr
			}
		}
		return rows.Err()
	})
	err := s.send(ctx, action, statements)
	return cmp.Or(visitErr, err)
}

// value runs a query of one column and returns its first row's value, or [ErrNotFound].
func value[T any](ctx context.Context, s *Store, action, query string, args ...any) (found T, err error) {
	statements := pipeline()
	statements.Queue(query, args...).QueryRow(func(row pgx.Row) error { return notFoundIfNoRows(row.Scan(&found)) })
	err = s.send(ctx, action, statements)
	return found, err
}

// one narrows the result of list to its only row.
func one[T any](rows []T, err error) (T, error) {
	var none T
	switch {
	case err != nil:
		return none, err
	case len(rows) == 0:
		return none, ErrNotFound
	}
	return rows[0], nil
}

func notFoundIfNoRows(err error) error {
	if errors.Is(err, pgx.ErrNoRows) {
		return ErrNotFound
	}
	return err
}
