//go:build bench

package e2e

import (
	"flag"
	"testing"
	"time"

	"github.com/nqueens-batch/queens/internal/e2e/rig"
	"github.com/nqueens-batch/queens/internal/testenv"
)

var pooledWorkersFlag = flag.Int("pooled-workers", 200, "the number of worker processes behind PgBouncer")

// BenchmarkWorkersBehindPgBouncer has many worker processes share a count and 20 connections to Postgres.
// Their shards sleep, so that one machine can stand for all of theirs.
func BenchmarkWorkersBehindPgBouncer(b *testing.B) {
	const serverConnections, shardsEach, shardTime = 20, 10, 3 * time.Second
	workers := *pooledWorkersFlag
	in := install(b, setup{postgres: testenv.StartPostgres(b), quiet: true}).audited()
	in = in.withDatabaseURL(testenv.StartPgBouncer(b, in.databaseURL, serverConnections).URL())
	fleet := []*process{in.scheduler()}
	for range workers {
		fleet = append(fleet, in.worker(1))
	}

	mostConnections, began := 0, time.Now()
	batch := in.submitRigged(rig.Sleep, workers*shardsEach, shardTime)
	for value[bool](in, `SELECT ended_at IS NULL FROM batches WHERE id = $1`, batch) {
		if time.Since(began) > 10*time.Minute {
			b.Fatal("gave up waiting for the count")
		}
		mostConnections = max(mostConnections, value[int](in, `SELECT count(*) FROM pg_stat_activity WHERE `+otherConnections))
		time.Sleep(50 * time.Millisecond)
	}
	took := time.Since(began)
	in.wantExact(batch)
	wantRunning(fleet...)
	wantNoErrorLogged(fleet...)
	if mostConnections > serverConnections {
		b.Errorf("Postgres had %d connections, want at most %d", mostConnections, serverConnections)
	}
	b.ReportMetric(float64(mostConnections), "most-server-connections")
	b.ReportMetric(value[float64](in, `SELECT count(DISTINCT worker_id) FROM shards`), "workers-used")
	b.ReportMetric(100*shardsEach*shardTime.Seconds()/took.Seconds(), "%busy")
	b.ReportMetric(float64(in.starts(batch)-workers*shardsEach), "repeated-starts")
}
