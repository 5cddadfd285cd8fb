package e2e

import (
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/nqueens-batch/queens/internal/e2e/rig"
	"github.com/nqueens-batch/queens/store"
)

func TestAnInterruptedRunResumesWithoutRedoingShards(t *testing.T) {
	t.Parallel()
	for name, tt := range map[string]struct {
		signal syscall.Signal
		status int
	}{"Ctrl-C": {syscall.SIGINT, 130}, "kill -9": {syscall.SIGKILL, -1}} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			const batch, shards, slots = 1, 32, 2
			in := install(t, setup{}).audited()
			run := in.withShardTime(400*time.Millisecond).start("run", "-m", rig.Sleep, "-n", arg[int64](shards), "--slots", arg[int64](slots))
			in.awaitShards(batch, 4, "done")
			run.signal(tt.signal)
			run.wantExit(tt.status)
			in.awaitStall(batch, "`queens resume 1` continues it")

			unfinished, before := shards-in.shardsIn(batch, "done"), in.starts(batch)
			in.run("resume", "1", "--slots", "8")
			in.wantExact(batch)
			in.wantStarts(batch, before+unfinished)
		})
	}
}

func TestPauseLetsRunningShardsFinishAndStartsNoMore(t *testing.T) {
	t.Parallel()
	in := install(t, setup{lease: shortLease}).audited()
	in.scheduler()
	in.worker(2)
	batch := in.submitRigged(rig.Gated, 6, time.Second)
	in.awaitShards(batch, 2, "running")
	in.run("pause", arg(batch))
	in.openGate(6)
	in.awaitShards(batch, 2, "done")
	in.awaitShards(batch, 4, "waiting")
	in.wantExact(in.submit("-n", "8"))
	in.awaitStall(batch, "it is paused")
	in.start("wait", arg(batch), "--max-wait", "100ms").wantExit(1, "it is paused")
	in.wantStarts(batch, 2)

	in.run("resume", arg(batch))
	in.wantExact(batch)
	in.wantStarts(batch, 6)
}

func TestCancelFreesTheCPUAndOutlastsARestart(t *testing.T) {
	t.Parallel()
	in := install(t, setup{}).audited()
	scheduler, worker := in.scheduler(), in.worker(1)
	batch := in.submitRigged(rig.Burn, 4, time.Hour)
	in.awaitShards(batch, 1, "running")
	waiter := in.start("wait", arg(batch))

	in.run("cancel", arg(batch))
	time.Sleep(2 * time.Second)
	before := worker.cpu()
	time.Sleep(2 * time.Second)
	if used := worker.cpu() - before; used > 100*time.Millisecond {
		t.Errorf("from 2 s to 4 s after the cancel, the worker used %s of CPU time", used)
	}
	worker.awaitLog("handing a shard back")
	waiter.wantExit(1, "was cancelled")

	scheduler.kill()
	worker.kill()
	in.redis.Stop()
	in.redis.Start()
	in.scheduler()
	in.worker(1)
	in.wantExact(in.submit("-n", "8"))
	in.wantStarts(batch, 1)
	if state := in.status(batch).State; state != store.BatchCancelled {
		t.Errorf("the batch is %s", state)
	}
}

func TestRetryKeepsACancelledBatchsFinishedShards(t *testing.T) {
	t.Parallel()
	const shards = 32
	in := install(t, setup{lease: shortLease}).audited()
	in.scheduler()
	worker := in.worker(2)
	batch := in.submitRigged(rig.Sleep, shards, 500*time.Millisecond)
	in.awaitShards(batch, 2, "done")
	in.run("cancel", arg(batch))
	worker.signal(syscall.SIGTERM)
	worker.wantExit(0)
	unfinished, before := shards-in.shardsIn(batch, "done"), in.starts(batch)

	in.worker(8)
	in.run("retry", arg(batch), "--wait")
	in.wantExact(batch)
	in.wantStarts(batch, before+unfinished)
}

func TestStatusSaysWhatIsMissingUntilPoolAndMethodsMatch(t *testing.T) {
	t.Parallel()
	in := install(t, setup{lease: shortLease}).audited()
	batch := in.submit("-n", "8", "-m", "backtrack,bitboard", "--pool", "lab")
	in.awaitStall(batch, "no scheduler is running")

	in.scheduler()
	in.worker(1)
	in.wantExact(in.submit("-n", "8"))
	in.awaitStall(batch, "no worker is running in pool lab")
	in.wantStarts(batch, 0)

	in.worker(1, "--pool", "lab", "--methods", "bitboard")
	in.awaitShards(batch, 1, "done")
	in.awaitStall(batch, "no worker in pool lab has the method backtrack")
	in.wantStarts(batch, 1)

	last := in.worker(1, "--pool", "lab", "--methods", "backtrack")
	in.wantExact(batch)
	if workers := in.run("workers"); !strings.Contains(workers, arg(int64(last.pid()))) {
		t.Errorf("pid %d is not among the workers:\n%s", last.pid(), workers)
	}
}

func TestAWorkerExitsWhenIdleAndNotBefore(t *testing.T) {
	t.Parallel()
	const idle = 3 * time.Second
	in := install(t, setup{lease: shortLease}).audited()
	in.scheduler()
	batch := in.submitRigged(rig.Sleep, 1, idle+time.Second)
	in.worker(1, "--exit-when-idle", idle.String()).wantExit(0)
	in.wantExact(batch)
	in.wantStarts(batch, 1)
	if waited := value[time.Duration](in, `SELECT seen_at - ended_at FROM processes, batches WHERE role = 'worker'`); waited < idle {
		t.Errorf("the worker left after %s without work", waited)
	}
}
