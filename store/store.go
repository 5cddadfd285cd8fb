// Package store holds every SQL statement. Postgres is the only truth, and each
// state change here is one method and one transaction. It serves the queens
// command alone.
//
// Whatever ends or reopens a job first locks that job's batch. That one rule
// makes jobs and batches close once, and never early.
package store

import (
	"context"
	"fmt"
	"net/url"
	"strings"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgxpool"
)

const (
	// A worker needs one connection to renew, one to commit and two to claim,
	// however many slots it has.
	defaultConnections = 4
	connectTimeout     = 5 * time.Second
	// The longest that a frozen client can keep others waiting on its locks.
	idleTransactionLimit = "5s"
)

// A Store is a pool of connections to one installation's database.
type Store struct {
	pool *pgxpool.Pool
}

// Open connects to the database. It does not look at the schema.
func Open(ctx context.Context, databaseURL string) (*Store, error) {
	config, err := parseURL(databaseURL)
	if err != nil {
		return nil, err
	}
	pool, err := pgxpool.NewWithConfig(context.WithoutCancel(ctx), config)
	if err != nil {
		return nil, fmt.Errorf("open Postgres pool: %w", err)
	}
	if err := pool.Ping(ctx); err != nil {
		pool.Close()
		return nil, fmt.Errorf("reach Postgres: %w", err)
	}
	return &Store{pool: pool}, nil
}

// Close ends the connections. It gives a server that has stopped answering a
// moment only.
func (s *Store) Close() {
	closed := make(chan struct{})
	go func() {
		s.pool.Close()
		close(closed)
	}()
	select {
	case <-closed:
	case <-time.After(time.Second):
	}
}

// CheckURL reports whether Open could use the URL, without connecting.
func CheckURL(databaseURL string) error {
	_, err := parseURL(databaseURL)
	return err
}

func parseURL(databaseURL string) (*pgxpool.Config, error) {
	if strings.Contains(databaseURL, "://") {
		parsed, err := url.Parse(databaseURL)
		// An @ after the host means that a password spilled out of its place,
		// and later errors would quote it as a host or a database.
		if err != nil || (parsed.Scheme != "postgres" && parsed.Scheme != "postgresql") ||
			strings.Contains(parsed.EscapedPath()+parsed.Fragment, "@") ||
			(parsed.User == nil && parsed.Port() != "" && strings.Contains(parsed.RawQuery, "@")) {
			return nil, errBadURL
		}
	}
	config, err := pgxpool.ParseConfig(databaseURL)
	if err != nil {
		return nil, errBadURL // pgx's own error quotes the URL
	}
	if !strings.Contains(databaseURL, "pool_max_conns") {
		config.MaxConns = defaultConnections
	}
	if config.ConnConfig.ConnectTimeout == 0 {
		config.ConnConfig.ConnectTimeout = connectTimeout
	}
	config.MaxConnIdleTime = time.Minute
	if _, named := config.ConnConfig.RuntimeParams["application_name"]; !named {
		config.ConnConfig.RuntimeParams["application_name"] = "queens"
	}
	config.AfterConnect = func(ctx context.Context, conn *pgx.Conn) error {
		_, err := conn.Exec(ctx, `SELECT set_config('jit', 'off', false),
			set_config('idle_in_transaction_session_timeout', $1, false)`, idleTransactionLimit)
		return err
	}
	return config, nil
}

// pipeline starts a list of statements that travel to the server together. Sent
// outside a transaction they form their own, which holds its locks without
// ever waiting on this process.
//
// Its statements all reach a few rows by index. Tables here can grow a thousandfold
// in seconds, long before their statistics are updated, so the plans that suit only a small table are turned off.
func pipeline() *pgx.Batch {
	statements := &pgx.Batch{}
	statements.Queue(`SELECT set_config('enable_seqscan', 'off', true), set_config('enable_bitmapscan', 'off', true),
		set_config('enable_hashjoin', 'off', true), set_config('enable_mergejoin', 'off', true),
		set_config('enable_incremental_sort', 'off', true), set_config('plan_cache_mode', 'force_generic_plan', true)`)
	return statements
}

func (s *Store) send(ctx context.Context, action string, statements *pgx.Batch) error {
	return failedTo(action, s.pool.SendBatch(ctx, statements).Close())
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
	rows, _ := s.pool.Query(ctx, query, args...) // CollectRows reports the error
	found, err := pgx.CollectRows(rows, pgx.RowToStructByName[T])
	return found, failedTo(action, err)
}

// value runs a query of one column and returns its first row's value, or [ErrNotFound].
func value[T any](ctx context.Context, s *Store, action, query string, args ...any) (found T, err error) {
	err = s.pool.QueryRow(ctx, query, args...).Scan(&found)
	return found, failedTo(action, notFoundIfNoRows(err))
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
