package e2e

import (
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/nqueens-batch/queens/internal/e2e/rig"
	"github.com/nqueens-batch/queens/internal/testenv"
	"github.com/nqueens-batch/queens/store"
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
	in.awaitStarts(batch, 2)
	took := time.Since(killed)
	t.Logf("with the default settings, the shard ran again after %.1f s", took.Seconds())
	if took > 20*time.Second {
		t.Error("that is more than 20 s")
	}
	in.openGate(1)
	in.wantExact(batch)
}

// refusedCommit is what a worker logs when Postgres turns its result away.
const refusedCommit = "a finished shard was no longer this worker's"

func TestAWorkerFrozenPastItsLeaseChangesNothing(t *testing.T) {
	t.Parallel()
	in := install(t, setup{lease: shortLease}).audited()
	in.scheduler()
	frozen := in.worker(1)
	batch := in.submitRigged(rig.Gated, 1, time.Second)
	in.awaitShards(batch, 1, "running")

	// Its commit waits for the batch's lock, which the test holds until the worker
	// is frozen and the connection cut. So it wakes with a finished shard in hand.
	release := in.lock(`SELECT FROM batches FOR UPDATE`)
	in.openGate(1)
	in.awaitBlocked(1)
	frozen.freeze()
	in.exec(`SELECT pg_terminate_backend(pid, 60000) FROM pg_stat_activity WHERE datname = current_database() AND wait_event_type = 'Lock'`)
	release()
	successor := in.withNewGates()
	successor.worker(1)
	in.awaitStarts(batch, 2)

	frozen.thaw()
	frozen.awaitLog(refusedCommit)
	if running := in.shardsIn(batch, "running"); running != 1 {
		t.Error("the late commit took the shard from its new worker")
	}
	successor.openGate(1)
	in.wantExact(batch)
}

func TestATerminatedWorkerHandsItsShardsBack(t *testing.T) {
	t.Parallel()
	for redis, inject := range map[string]func(*testenv.RedisServer){
		"up":     func(*testenv.RedisServer) {},
		"down":   func(r *testenv.RedisServer) { r.Kill() },
		"frozen": func(r *testenv.RedisServer) { r.Freeze() },
	} {
		t.Run("with Redis "+redis, func(t *testing.T) {
			t.Parallel()
			in := install(t, setup{}).audited()
			in.scheduler()
			worker := in.worker(2)
			batch := in.submitRigged(rig.Gated, 4, time.Second)
			in.awaitShards(batch, 2, "running")

			inject(in.redis)
			worker.signal(syscall.SIGTERM)
			told := time.Now()
			worker.wantExit(0)
			if took := time.Since(told); took > 10*time.Second {
				t.Errorf("the worker took %s to exit", took)
			}
			if held := in.shardsIn(batch, "running"); held > 0 {
				t.Errorf("it left %d shards to their leases", held)
			}

			in.redis.Thaw()
			in.redis.Start()
			in.openGate(4)
			in.worker(2)
			in.wantExact(batch)
			if value[bool](in, `SELECT bool_or(errors IS NOT NULL OR lost_with IS NOT NULL) FROM shards`) {
				t.Error("a shard was charged with an attempt")
			}
		})
	}
}

func TestAStoppedServiceHandsARunningProgramBack(t *testing.T) {
	t.Parallel()
	for killMode, signalsAll := range map[string]bool{"mixed": false, "control-group": true} {
		t.Run("KillMode="+killMode, func(t *testing.T) {
			t.Parallel()
			in := install(t, setup{}).audited()
			script := filepath.Join(t.TempDir(), "solve.sh")
			must(t, os.WriteFile(script, []byte(`echo $PPID $$ >"$0.pids"; exec sleep 600`), 0o600))
			in.scheduler()
			worker := in.worker(1, "--solver", "mine=sh "+script)
			batch := in.submit("-n", "8", "-m", "mine")
			var warden, program int
			testenv.Eventually(t, "the program to start", func() bool {
				pids, _ := os.ReadFile(script + ".pids")
				_, err := fmt.Sscanf(string(pids), "%d %d\n", &warden, &program)
				return err == nil
			})

			if signalsAll { // in the worst order
				_ = syscall.Kill(program, syscall.SIGTERM)
				_ = syscall.Kill(warden, syscall.SIGTERM)
			}
			worker.signal(syscall.SIGTERM)
			worker.wantExit(0, "handing a shard back")
			if syscall.Kill(program, 0) == nil {
				t.Error("the program outlived its worker")
			}
			must(t, os.WriteFile(script, []byte("echo 92"), 0o600))
			in.worker(1, "--solver", "mine=sh "+script)
			in.wantExact(batch)
			in.wantStarts(batch, 2)
		})
	}
}

func TestAShardThatOutlastsItsLeaseOnBusyCPUsRunsOnce(t *testing.T) {
	t.Parallel()
	in := install(t, setup{lease: shortLease}).audited()
	slots := runtime.GOMAXPROCS(0)
	in.scheduler()
	in.worker(slots)
	batch := in.submitRigged(rig.Burn, slots, 4*shortLease)
	in.wantExact(batch)
	in.wantStarts(batch, slots)
}

func TestAPoisonedShardFailsAlone(t *testing.T) {
	t.Parallel()
	for method, cause := range map[string]string{rig.Panic: "panic: rigged to panic", rig.Kill: "each worker that ran it alone died"} {
		t.Run(method, func(t *testing.T) {
			t.Parallel()
			in := install(t, setup{lease: time.Second}).audited()
			in.scheduler()
			innocent := in.submitRigged(rig.Sleep, 2, time.Second)
			poisoned := in.submitRigged(method, 1, 200*time.Millisecond)
			worker := in.worker(3)
			testenv.Eventually(t, "both batches to end", func() bool {
				if worker.hasExited() {
					worker = in.startRole("worker", "--slots", "3")
				}
				return value[bool](in, `SELECT bool_and(ended_at IS NOT NULL) FROM batches`)
			})
			in.wantExact(innocent)

			in.start("wait", arg(poisoned)).wantExit(1, cause)
			if job := in.status(poisoned).Jobs[0]; job.State != store.JobFailed || !strings.Contains(job.Error, cause) {
				t.Errorf("got the job %+v, want it failed with %q", job, cause)
			}
			if starts := in.starts(poisoned); starts < store.MaxAttempts || starts > 3*store.MaxAttempts {
				t.Errorf("the poisoned shard started %d times", starts)
			}

			in.openGate(1)
			in.worker(1)
			in.run("retry", arg(poisoned))
			in.wantExact(poisoned)
		})
	}
}

func TestAJobWhoseLastShardsCommitTogetherClosesOnce(t *testing.T) {
	t.Parallel()
	const workers = 4
	in := install(t, setup{}).audited()
	in.exec(`
		CREATE TABLE closings (shards_done bigint);
		CREATE FUNCTION record_closing() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN
			INSERT INTO closings VALUES (new.shards_done);
			RETURN NULL;
		END $$;
		CREATE TRIGGER closing AFTER UPDATE ON jobs FOR EACH ROW WHEN (new.state = 'done') EXECUTE FUNCTION record_closing()`)
	in.scheduler()
	for range workers {
		in.worker(1)
	}
	batch := in.submitRigged(rig.Gated, workers, time.Second)
	in.awaitShards(batch, workers, "running")

	release := in.lock(`SELECT FROM batches, jobs FOR UPDATE`)
	in.openGate(workers)
	in.awaitBlocked(workers)
	release()
	in.wantExact(batch)
	if got := column[int](in, `SELECT shards_done FROM closings`); len(got) != 1 || got[0] != workers {
		t.Errorf("the job closed with %v shards done, want once with %d", got, workers)
	}
}
