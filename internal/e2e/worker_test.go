package e2e

import (
	"testing"
	"time"

	"github.com/nqueens-batch/queens/internal/e2e/rig"
)

func TestAKilledWorkersShardRunsAgainWithinTwentySeconds(t *testing.T) {
	t.Parallel()
	in := install(t, setup{}).audited()
	in.scheduler()
	victim := in.worker(1)
	batch := in.submitRigged(rig.Gated, 1, time.Second)
	in.awaitShards(batch, 1, "running")
	in.worker(1)

	victim.kill()
	killed := time.Now()
	in.await("the shard to run again", `SELECT count(*) = 2 FROM audit WHERE state = 'running'`)
	took := time.Since(killed)
	t.Logf("with the default settings, the shard ran again after %.1f s", took.Seconds())
	if took > 20*time.Second {
		t.Error("that is more than 20 s")
	}
	in.openGate(1)
	in.wantExact(batch)
}
