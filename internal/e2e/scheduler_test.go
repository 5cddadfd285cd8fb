package e2e

import (
	"testing"
	"time"

	"github.com/nqueens-batch/queens/internal/e2e/rig"
)

// stallDispatches makes each dispatch wait, as it commits, until release is called.
func (in *installation) stallDispatches() (release func()) {
	in.t.Helper()
	in.exec(`
		CREATE FUNCTION stall() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN
			PERFORM pg_advisory_xact_lock_shared(1);
			RETURN NULL;
		END $$;
		CREATE CONSTRAINT TRIGGER stall AFTER UPDATE ON shards INITIALLY DEFERRED
		FOR EACH ROW WHEN (new.state = 'queued') EXECUTE FUNCTION stall()`)
	return in.lock(`SELECT pg_advisory_xact_lock(1)`)
}

func TestASchedulerStoppedBetweenCommitAndEnqueueLosesNothing(t *testing.T) {
	t.Parallel()
	for name, stop := range map[string]func(*process){"killed": (*process).kill, "frozen": (*process).freeze} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			const shards = 6
			in := install(t, setup{lease: shortLease}).audited()
			release := in.stallDispatches()
			in.worker(2)
			victim := in.scheduler()
			batch := in.submitRigged(rig.Sleep, shards, 200*time.Millisecond)
			in.awaitBlocked(1)
			stop(victim)
			release()
			in.awaitShards(batch, 1, "queued")
			in.wantStarts(batch, 0)

			in.scheduler().awaitLog("dispatching unclaimed shards again")
			victim.thaw() // a frozen one now sends its stale tasks
			in.wantExact(batch)
			in.wantStarts(batch, shards)
		})
	}
}

func TestASmallBatchStartsWhileABigOneFillsEverySlot(t *testing.T) {
	t.Parallel()
	const slots = 2
	in := install(t, setup{}).audited()
	in.scheduler()
	in.worker(slots)
	big := in.submitRigged(rig.Sleep, 1000, 2*time.Second)
	in.awaitShards(big, slots, "running")
	in.awaitShards(big, slots, "queued")

	small := in.submit("-n", "8", "-m", "bitboard")
	in.wantExact(small)
	passed := value[int](in, `
		SELECT count(*) FROM audit WHERE batch = $1 AND state = 'running'
			AND at > (SELECT created_at FROM batches WHERE id = $2)
			AND at < (SELECT min(at) FROM audit WHERE batch = $2 AND state = 'running')`, big, small)
	if passed > slots {
		t.Errorf("%d of the big batch's shards went first, which is more than one for each slot", passed)
	}
}

func TestAHigherPriorityGoesFirst(t *testing.T) {
	t.Parallel()
	in := install(t, setup{}).audited()
	low := in.submitRigged(rig.Sleep, 4, 200*time.Millisecond)
	high := in.submitRigged(rig.Sleep, 4, 200*time.Millisecond, "--priority", "1")
	in.scheduler()
	in.worker(1)
	in.wantExact(low)
	in.wantExact(high)
	order := column[int64](in, `SELECT batch FROM audit WHERE state = 'running' ORDER BY place`)
	for _, batch := range order[:4] {
		if batch != int64(high) {
			t.Fatalf("the batches' shards started in the order %v, want those of %d first", order, high)
		}
	}
}

func TestEqualBatchesShareTheSlotsByTime(t *testing.T) {
	t.Parallel()
	in := install(t, setup{}).audited()
	long := in.submitRigged(rig.Sleep, 10, 800*time.Millisecond)
	short := in.submitRigged(rig.Sleep, 32, 250*time.Millisecond)
	in.scheduler()
	in.worker(3)
	in.wantExact(long)
	in.wantExact(short)
	// Each needs 8 s of slot time. Taking turns by shard would leave the short one a third done.
	behind := value[float64](in, `
		SELECT min(started::float8 / shards) FROM batches b, LATERAL (
			SELECT count(*) AS started FROM audit
			WHERE batch = b.id AND state = 'running' AND at < (SELECT min(ended_at) FROM batches)) a`)
	if behind < 0.6 {
		t.Errorf("when one batch ended, the other had started only %.0f%% of its shards", 100*behind)
	}
}
