// Package store holds every SQL statement. All state is in Postgres, and each state
// change here is one method and one transaction.
//
// Whatever ends or reopens a job first locks that job's batch. That one rule
// makes jobs and batches close once, and never early.
//
// Nothing here relies on the state of a session, so a pooler may give each transaction another connection.
package store

import (
	"context"
	"strings"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgxpool"
	"golang.org/x/sync/semaphore"
)

const (
	// A worker needs one connection to renew, one to commit and two to claim, however many slots it has.
	// The fifth is for a scheduler in the same process.
	defaultConnections = 5
	connectTimeout     = 5 * time.Second
)

// A Store is a pool of connections to one installation's database.
type Store struct {
	pool *pgxpool.Pool
	// unreserved limits all work but heartbeats, so that one connection is always free for those.
	unreserved *semaphore.Weighted
}

// Open connects to the database. It does not look at the schema.
func Open(ctx context.Context, databaseURL string) (*Store, error) {
	config, err := parseURL(databaseURL)
	if err != nil {
		return nil, err
	}
	pool, behindPooler, err := connect(ctx, config)
	if err == nil && behindPooler && !strings.Contains(databaseURL, "default_query_exec_mode") {
		pool.Close()
		config = config.Copy()
		config.ConnConfig.DefaultQueryExecMode = pgx.QueryExecModeCacheDescribe
		pool, _, err = connect(ctx, config)
	}
	if err != nil {
		return nil, err
	}
	unreserved := int64(config.MaxConns)
	if unreserved > 2 {
		unreserved--
	}
	return &Store{pool: pool, unreserved: semaphore.NewWeighted(unreserved)}, nil
}

// connect opens a pool, and reports whether it leads to a pooler such as PgBouncer, through which a named
// prepared statement may not work. A pooler gives its client a process id that is not the server's.
func connect(ctx context.Context, config *pgxpool.Config) (pool *pgxpool.Pool, behindPooler bool, err error) {
	pool, err = pgxpool.NewWithConfig(context.WithoutCancel(ctx), config)
	if err != nil {
		return nil, false, failedTo("connect to Postgres", err)
	}
	err = pool.AcquireFunc(ctx, func(conn *pgxpool.Conn) error {
		var serverPID int64
		err := conn.QueryRow(ctx, `SELECT pg_backend_pid()`, pgx.QueryExecModeExec).Scan(&serverPID)
		behindPooler = serverPID != int64(conn.Conn().PgConn().PID())
		return err
	})
	if err != nil {
		pool.Close()
		return nil, false, failedTo("reach Postgres", err)
	}
	return pool, behindPooler, nil
}

// Close ends the connections. It waits only a moment for a server that has stopped answering.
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
