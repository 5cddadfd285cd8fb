package e2e

import (
	"flag"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/nqueens-batch/queens/internal/e2e/rig"
	"github.com/nqueens-batch/queens/internal/testenv"
	"github.com/nqueens-batch/queens/store"
)

var withoutTokenCheckFlag = flag.Bool("without-token-check", false,
	"take the check of a claim's token out of the failover test's binary, so that it must fail")

// lostBatch is what a command says of a batch that a failover took away while it waited.
const lostBatch = "no longer in the database"

// A failover loses a batch whose shards two workers have solved but not committed. The next batch
// gets the same ids and dispatch numbers, and then those workers commit.
func TestResultsOfABatchLostInAFailoverStayOutOfTheNextOne(t *testing.T) {
	t.Parallel()
	// Every shard of the lost board has solutions. Half the shards of N = 4 have none, so
	// that nothing stored by the next batch is in the way of the late ones.
	for goal, nextSize := range map[string]int{"count": 8, "all": 4} {
		t.Run(goal, func(t *testing.T) {
			t.Parallel()
			const batch, lostSize, lastSize, shards = store.BatchID(1), 9, 10, rig.GatedSearchShards
			s := setup{postgres: testenv.StartPostgres(t, "fsync=off"), standby: testenv.NewPostgres(t, "fsync=off")}
			if *withoutTokenCheckFlag {
				var err error
				s.binary, err = binaryWithoutTokenCheck()
				must(t, err)
			}
			in := install(t, s).audited().withShardTime(time.Second)

			// The standby knows the scheduler and one worker, but neither the other worker nor the batch.
			scheduler, knownWorker := in.scheduler(), in.worker(shards-1)
			in.standby.Follow(in.postgres)
			in.standby.Disconnect()
			unknownWorker := in.worker(1)
			unknownID := in.processID(unknownWorker)
			submitter := in.start("submit", "-m", rig.GatedSearch, "-n", arg[int64](lostSize), "--goal", goal, "--wait").awaitLog("shards")
			frozenWaiter, runningWaiter := in.start("wait", arg(batch)).awaitLog("shards"), in.start("wait", arg(batch)).awaitLog("shards")
			in.awaitShards(batch, shards, "running")
			lostTickets := in.runningTickets()

			// The workers' commits wait for a lock, so each is frozen with a result that it will send again.
			in.lock(`SELECT FROM batches FOR UPDATE`)
			in.openGate(lostSize)
			in.awaitBlocked(2)
			for _, p := range []*process{knownWorker, unknownWorker, submitter, frozenWaiter} {
				p.freeze()
			}
			in.postgres.Kill()
			in.standby.Promote()

			next := in.withNewGates()
			successor := next.worker(shards)
			if id := in.processID(successor); id != unknownID {
				t.Fatalf("the new worker has the id %d, and this test needs it to repeat %d", id, unknownID)
			}
			next.submit("-m", rig.GatedSearch, "-n", arg(int64(nextSize)), "--goal", goal)
			in.awaitShards(batch, shards, "running")
			if tickets := in.runningTickets(); tickets != lostTickets {
				t.Fatalf("the new batch has the tickets %s, and this test needs it to repeat %s", tickets, lostTickets)
			}
			submitter.thaw()
			frozenWaiter.thaw()

			// One late commit finds the new shards running, and the other finds them done.
			unknownWorker.thaw()
			testenv.Eventually(t, "the first late commit", func() bool {
				return strings.Contains(unknownWorker.log.String(), refusedCommit) || in.shardsIn(batch, "done") > 0
			})
			if done := in.shardsIn(batch, "done"); done > 0 {
				t.Errorf("%s: %d of the new batch's shards are done before their worker has solved them", staleResult, done)
			}
			next.openGate(nextSize)
			in.awaitEnd(batch)
			knownWorker.thaw()
			knownWorker.awaitLog(refusedCommit)
			in.wantExact(batch)
			for _, waiter := range []*process{runningWaiter, frozenWaiter, submitter} {
				waiter.wantExit(1, lostBatch)
			}

			// Each process has a row of its own, and those from before the failover do the next batch.
			in.awaitRegistered(scheduler, knownWorker, unknownWorker, successor)
			if id := in.processID(successor); id != unknownID {
				t.Errorf("the new worker's id changed from %d to %d", unknownID, id)
			}
			successor.signal(syscall.SIGTERM)
			successor.wantExit(0)
			last := in.submit("-m", rig.GatedSearch, "-n", arg[int64](lastSize), "--goal", goal)
			in.awaitShards(last, shards, "running")
			in.openGate(lastSize)
			in.wantExact(last)
			wantRunning(scheduler, knownWorker, unknownWorker)
		})
	}
}

// processID returns the id under which a scheduler or worker last registered.
func (in *installation) processID(p *process) store.ProcessID {
	in.t.Helper()
	return value[store.ProcessID](in, `SELECT max(id) FROM processes WHERE pid = $1`, p.pid())
}

// runningTickets lists the job, number and dispatch of each running shard.
func (in *installation) runningTickets() string {
	in.t.Helper()
	return value[string](in, `
		SELECT string_agg((job_id, number, dispatch)::text, ' ' ORDER BY job_id, number) FROM shards WHERE state = 'running'`)
}
