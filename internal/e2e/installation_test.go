package e2e

import (
	"cmp"
	"context"
	"encoding/json"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgxpool"

	"github.com/nqueens-batch/queens/internal/app"
	"github.com/nqueens-batch/queens/internal/e2e/rig"
	"github.com/nqueens-batch/queens/internal/testenv"
	"github.com/nqueens-batch/queens/store"
)

// A setup says what an installation is made of.
type setup struct {
	// binary is the rigged one, unless set.
	binary string
	// postgres is nil for a database on the package's shared server, which is not durable.
	postgres *testenv.PostgresServer
	// standby, if set, is the second host in the database's URL.
	standby *testenv.PostgresServer
	// redis is nil for a new server with the default settings.
	redis *testenv.RedisServer
	// lease is 0 for the command's default.
	lease time.Duration
	// unmigrated leaves the database empty.
	unmigrated bool
	// quiet keeps the processes' logs out of a failed test's output.
	quiet bool
}

// shortLease shortens every wait, and still leaves a busy machine time to renew.
const shortLease = 2 * time.Second

// testApplication tells the test's own connections to Postgres from those of the processes.
const testApplication = "test"

// An installation is a database, a Redis and the processes that use them.
type installation struct {
	setup
	t testing.TB
	// databaseURL reaches Postgres directly, whatever URL the processes are given.
	databaseURL string
	// env holds NAME=value pairs for the processes. The later of two wins.
	env   []string
	gates string
	db    *pgxpool.Pool
}

func install(t testing.TB, s setup) *installation {
	t.Helper()
	var err error
	if s.binary == "" {
		s.binary, err = riggedBinary()
		must(t, err)
	}
	if s.redis == nil {
		s.redis = testenv.StartRedis(t)
	}
	var databaseURL string
	switch {
	case s.postgres == nil:
		databaseURL = testenv.Database(t)
	case s.standby == nil:
		databaseURL = s.postgres.URL()
	default:
		databaseURL = testenv.URLOfAll(t, s.postgres, s.standby)
	}
	in := &installation{setup: s, t: t, databaseURL: databaseURL}
	in.env = []string{
		app.DatabaseVariable + "=" + databaseURL,
		app.RedisVariable + "=" + s.redis.URL(),
	}
	config, err := pgxpool.ParseConfig(databaseURL + "&target_session_attrs=primary")
	must(t, err)
	// The test's own connections ignore the defaults that it sets on the database.
	config.ConnConfig.RuntimeParams = map[string]string{
		"application_name": testApplication, "default_transaction_read_only": "off", "default_transaction_isolation": "read committed",
	}
	// The server may have been restarted since a connection was last used.
	config.ShouldPing = func(context.Context, pgxpool.ShouldPingParams) bool { return true }
	in.db, err = pgxpool.NewWithConfig(context.WithoutCancel(t.Context()), config)
	must(t, err)
	t.Cleanup(in.db.Close)
	if !s.unmigrated {
		in.run("migrate")
	}
	return in.withNewGates()
}

// with returns the same installation, with more variables for the processes that it starts.
func (in *installation) with(env ...string) *installation {
	changed := *in
	changed.env = slices.Concat(in.env, env)
	return &changed
}

// withDatabaseURL gives the processes that it starts another way to the database.
func (in *installation) withDatabaseURL(url string) *installation {
	return in.with(app.DatabaseVariable + "=" + url)
}

// withNewGates gives the processes that it starts gates of their own, all shut.
func (in *installation) withNewGates() *installation {
	gates := in.t.TempDir()
	changed := in.with(rig.GatesVariable + "=" + gates)
	changed.gates = gates
	return changed
}

// withShardTime lets the rigged methods be used.
func (in *installation) withShardTime(span time.Duration) *installation {
	return in.with(rig.ShardTimeVariable + "=" + span.String())
}

// run runs a command that must succeed, and returns its standard output.
func (in *installation) run(args ...string) string {
	in.t.Helper()
	p := in.start(args...)
	p.wantExit(0)
	return p.stdout.String()
}

// submit submits a batch.
func (in *installation) submit(args ...string) store.BatchID {
	in.t.Helper()
	id, err := strconv.Atoi(strings.TrimSpace(in.run(append([]string{"submit"}, args...)...)))
	must(in.t, err)
	return store.BatchID(id)
}

// submitRigged submits one job of a rigged method.
func (in *installation) submitRigged(method string, shards int, each time.Duration, args ...string) store.BatchID {
	in.t.Helper()
	return in.withShardTime(each).submit(append([]string{"-m", method, "-n", strconv.Itoa(shards), "--yes"}, args...)...)
}

// openGate lets the rigged shards of size n finish.
func (in *installation) openGate(n int) {
	in.t.Helper()
	must(in.t, os.WriteFile(filepath.Join(in.gates, strconv.Itoa(n)), nil, 0o600))
}

// A batchStatus is the part of `queens status --format json` that tests look at.
type batchStatus struct {
	app.Summary
	Jobs []struct {
		ID                      store.JobID
		N                       int
		State                   store.JobState
		Goal                    string
		Solutions, Check, Error string
	}
}

func (in *installation) status(id store.BatchID) (status batchStatus) {
	in.t.Helper()
	must(in.t, json.Unmarshal([]byte(in.run("status", arg(id), "--format", "json")), &status))
	return status
}

// awaitStall waits until `queens status` gives that reason why nothing moves.
func (in *installation) awaitStall(id store.BatchID, reason string) {
	in.t.Helper()
	testenv.Eventually(in.t, "the status to say "+reason, func() bool {
		if strings.Contains(in.run("status", arg(id)), reason) {
			return true
		}
		time.Sleep(200 * time.Millisecond) // each look costs a process
		return false
	})
}

// arg writes an id as a command's argument.
func arg[ID ~int64](id ID) string { return strconv.FormatInt(int64(id), 10) }

func (in *installation) scheduler(args ...string) *process {
	in.t.Helper()
	return in.startRole("scheduler", args...).awaitLog("scheduler started")
}

func (in *installation) worker(slots int, args ...string) *process {
	in.t.Helper()
	return in.startRole("worker", append([]string{"--slots", strconv.Itoa(slots)}, args...)...).awaitLog("worker started")
}

// awaitRegistered waits until the database lists each of the processes as alive.
func (in *installation) awaitRegistered(processes ...*process) {
	in.t.Helper()
	for _, p := range processes {
		testenv.Eventually(in.t, p.String()+" to be registered", func() bool {
			wantRunning(p)
			return value[bool](in, `SELECT EXISTS (SELECT FROM processes WHERE pid = $1 AND alive_until > now())`, p.pid())
		})
	}
}

// startRole starts a scheduler or a worker, and does not wait for it.
func (in *installation) startRole(role string, args ...string) *process {
	in.t.Helper()
	return in.start(append([]string{role, "--lease", cmp.Or(in.lease, app.DefaultLease).String()}, args...)...)
}

func (in *installation) exec(statement string) {
	in.t.Helper()
	_, err := in.db.Exec(in.t.Context(), statement)
	must(in.t, err)
}

// column returns a query's only column.
func column[T any](in *installation, query string, args ...any) []T {
	in.t.Helper()
	rows, _ := in.db.Query(in.t.Context(), query, args...) // CollectRows reports the error
	values, err := pgx.CollectRows(rows, pgx.RowTo[T])
	must(in.t, err)
	return values
}

// value returns a query's only value.
func value[T any](in *installation, query string, args ...any) (found T) {
	in.t.Helper()
	must(in.t, in.db.QueryRow(in.t.Context(), query, args...).Scan(&found))
	return found
}

// await waits until a query yields true.
func (in *installation) await(what, query string, args ...any) {
	in.t.Helper()
	testenv.Eventually(in.t, what, func() bool { return value[bool](in, query, args...) })
}

// awaitEnd waits until a batch has ended.
func (in *installation) awaitEnd(id store.BatchID) {
	in.t.Helper()
	in.await("batch "+arg(id)+" to end", `SELECT ended_at IS NOT NULL FROM batches WHERE id = $1`, id)
}

// lock runs a statement, and keeps the locks that it took until release is called.
func (in *installation) lock(statement string) (release func()) {
	in.t.Helper()
	ctx := context.WithoutCancel(in.t.Context())
	tx, err := in.db.Begin(ctx)
	must(in.t, err)
	release = func() { _ = tx.Rollback(ctx) }
	in.t.Cleanup(release)
	_, err = tx.Exec(ctx, statement)
	must(in.t, err)
	return release
}

// awaitBlocked waits until that many connections are waiting for a lock.
func (in *installation) awaitBlocked(connections int) {
	in.t.Helper()
	in.await("connections to wait for a lock", `
		SELECT count(*) >= $1 FROM pg_stat_activity WHERE datname = current_database() AND wait_event_type = 'Lock'`, connections)
}
