// Package storetest gives a test a migrated database of its own. It serves the
// tests of the queens command alone.
package storetest

import (
	"context"
	"math"
	"testing"

	"github.com/jackc/pgx/v5"

	"github.com/nqueens-batch/queens/internal/testenv"
	"github.com/nqueens-batch/queens/store"
)

// A DB is a store, with a way round it.
type DB struct {
	*store.Store
	Installation string

	t   testing.TB
	URL string
}

// OpenUnmigrated makes a new database with no tables, which ends with the test.
func OpenUnmigrated(t testing.TB) DB {
	t.Helper()
	return OpenAt(t, testenv.Database(t))
}

// OpenAt opens the database at url as it is, until the test ends.
func OpenAt(t testing.TB, url string) DB {
	t.Helper()
	db := DB{t: t, URL: url}
	var err error
	db.Store, err = store.Open(t.Context(), db.URL)
	db.Check(err)
	t.Cleanup(db.Close)
	return db
}

// Open makes a new database with the latest schema, which ends with the test.
func Open(t testing.TB) DB {
	t.Helper()
	db := OpenUnmigrated(t)
	_, err := db.Migrate(t.Context())
	db.Check(err)
	schema, err := db.Schema(t.Context())
	db.Check(err)
	db.Installation = schema.Installation
	return db
}

// Check ends the test if there is an error.
func (db DB) Check(err error) {
	db.t.Helper()
	if err != nil {
		db.t.Fatal(err)
	}
}

// SQL runs statements, and returns the first value of the last row as text.
func (db DB) SQL(statements string) string {
	db.t.Helper()
	conn, err := pgx.Connect(db.t.Context(), db.URL)
	db.Check(err)
	defer conn.Close(db.t.Context())
	results, err := conn.PgConn().Exec(db.t.Context(), statements).ReadAll()
	db.Check(err)
	rows := results[len(results)-1].Rows
	if len(rows) == 0 {
		return ""
	}
	return string(rows[len(rows)-1][0])
}

// AllJobs reads a batch's jobs.
func (db DB) AllJobs(id store.BatchID) []store.Job {
	db.t.Helper()
	jobs, err := db.JobPage(db.t.Context(), id, store.Page{Limit: math.MaxInt32})
	db.Check(err)
	return jobs
}

// State reads a batch's state.
func (db DB) State(id store.BatchID) store.BatchState {
	db.t.Helper()
	batch, err := db.Batch(db.t.Context(), id)
	db.Check(err)
	return batch.State
}

// Hold runs a statement in a transaction, and keeps the locks that it took until release is called.
func (db DB) Hold(statement string) (release func()) {
	db.t.Helper()
	conn, err := pgx.Connect(db.t.Context(), db.URL)
	db.Check(err)
	release = func() { _ = conn.Close(context.Background()) }
	db.t.Cleanup(release)
	_, err = conn.Exec(db.t.Context(), `BEGIN; `+statement)
	db.Check(err)
	return release
}
