package e2e

import (
	"testing"
	"time"

	"github.com/nqueens-batch/queens/internal/e2e/rig"
	"github.com/nqueens-batch/queens/internal/testenv"
)

func TestAFleetBehindPgBouncerFinishesACountThroughItsRestart(t *testing.T) {
	t.Parallel()
	// There are fewer server connections than processes, so none can keep one to itself.
	const serverConnections, workers, shards = 3, 4, 12
	in := install(t, setup{unmigrated: true})
	pooler := testenv.StartPgBouncer(t, in.databaseURL, serverConnections)
	in = in.withDatabaseURL(pooler.URL())
	in.migrateFourTimesAtOnce()
	if locks := value[int](in, `
		SELECT count(*) FROM pg_locks JOIN pg_stat_activity USING (pid) WHERE locktype = 'advisory' AND `+otherConnections); locks > 0 {
		t.Errorf("migrate left %d locks on the pooler's connections", locks)
	}

	fleet := []*process{in.audited().scheduler()}
	for range workers {
		fleet = append(fleet, in.worker(1))
	}
	batch := in.submitRigged(rig.Gated, shards, time.Second)
	waiter := in.start("wait", arg(batch)).awaitLog("shards")
	in.awaitShards(batch, workers, "running")
	wantNoErrorLogged(fleet...)

	pooler.Kill()
	in.openGate(shards)
	for _, p := range fleet {
		p.awaitLog(postgresFailed)
	}
	pooler.Start()
	in.wantExact(batch)
	waiter.wantExit(0)
	wantRunning(fleet...)
}
