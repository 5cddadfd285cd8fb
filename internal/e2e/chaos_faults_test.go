package e2e

import (
	"slices"
	"syscall"
	"time"

	"github.com/nqueens-batch/queens/solver"
	"github.com/nqueens-batch/queens/store"
)

// A target is what a fault hits. Faults that come together are injected in this
// order and undone in the reverse, since the earlier ones need Postgres.
type target int

const (
	atBatch target = iota
	atSubmit
	atWorker
	atScheduler
	atRedis
	atPostgres
	atPooler
	targetCount
)

// A fault is one thing that a chaos run can do to the fleet.
type fault struct {
	kind   string
	target target
	// slow keeps the fault rare in a long run.
	slow bool
	// prepare, if set, runs before any fault of the round is injected.
	prepare func(*chaos)
	// inject returns nil if there is nothing to undo.
	inject func(*chaos) (undo func())
}

func (f fault) needsPooler() bool  { return f.target == atPooler }
func (f fault) needsStandby() bool { return f.kind == failover.kind }

// undoable makes a fault that holds until the end of its round, when the function that it returned is called.
func undoable(kind string, at target, inject func(*chaos) (undo func())) fault {
	return fault{kind: kind, target: at, inject: inject}
}

// instant makes a fault that is over at once.
func instant(kind string, at target, inject func(*chaos)) fault {
	return undoable(kind, at, func(c *chaos) func() { inject(c); return nil })
}

// lasting is undoable for a fault whose two steps share nothing.
func lasting(kind string, at target, inject, undo func(*chaos)) fault {
	return undoable(kind, at, func(c *chaos) func() { inject(c); return func() { undo(c) } })
}

var (
	workerKilled = instant("worker killed", atWorker, func(c *chaos) { c.stop(c.pick(c.workers[:]), syscall.SIGKILL) })
	workerFrozen = instant("worker frozen past its lease", atWorker, func(c *chaos) {
		worker := c.pick(c.workers[:])
		worker.freeze()
		c.frozenWorkers[worker] = true
	})
)

// allFaults lists a kind more than once to make it more common.
var allFaults = []fault{
	undoable("batch paused", atBatch, func(c *chaos) func() { return c.interruptBatch("pause", "resume") }),
	undoable("batch paused, and then a ticket lost under load", atBatch, (*chaos).pauseAndLoseATicket),
	undoable("batch cancelled", atBatch, func(c *chaos) func() { return c.interruptBatch("cancel", "retry") }),

	{kind: "submit frozen", target: atSubmit, slow: true, inject: (*chaos).submitPastAFrozenSubmit},

	workerKilled, workerKilled, workerFrozen, workerFrozen, workerFrozen,
	instant("worker terminated", atWorker, func(c *chaos) { c.stop(c.pick(c.workers[:]), syscall.SIGTERM) }),

	instant("scheduler killed", atScheduler, func(c *chaos) { c.stop(c.pick(c.schedulers[:]), syscall.SIGKILL) }),
	instant("every scheduler killed", atScheduler, func(c *chaos) {
		for _, scheduler := range c.schedulers {
			c.stop(scheduler, syscall.SIGKILL)
		}
	}),
	undoable("scheduler frozen", atScheduler, func(c *chaos) func() {
		scheduler := c.pick(c.schedulers[:])
		scheduler.freeze()
		return scheduler.thaw
	}),

	instant("Redis flushed", atRedis, func(c *chaos) { c.faultyRedis.flush() }),
	instant("Redis back from an old snapshot", atRedis, func(c *chaos) { c.faultyRedis.restoreSnapshot() }),
	instant("Redis keys deleted", atRedis, func(c *chaos) { c.faultyRedis.deleteSomeKeys(c.random) }),
	lasting("Redis away", atRedis, func(c *chaos) { c.redis.Kill() }, func(c *chaos) { c.redis.Start() }),
	lasting("Redis frozen", atRedis, func(c *chaos) { c.redis.Freeze() }, func(c *chaos) { c.redis.Thaw() }),
	undoable("Redis full", atRedis, func(c *chaos) func() { return c.faultyRedis.fill() }),
	undoable("Redis read-only", atRedis, func(c *chaos) func() { return c.faultyRedis.makeReadOnly() }),
	undoable("Redis refusing the password", atRedis, func(c *chaos) func() { return c.faultyRedis.refusePassword() }),

	lasting("Postgres restarted", atPostgres, func(c *chaos) { c.postgres.Stop() }, func(c *chaos) { c.postgres.Start() }),
	lasting("Postgres crashed", atPostgres, func(c *chaos) { c.postgres.Kill() }, func(c *chaos) { c.postgres.Start() }),
	lasting("Postgres frozen", atPostgres, func(c *chaos) { c.postgres.Freeze() }, func(c *chaos) { c.postgres.Thaw() }),
	instant("Postgres connections cut", atPostgres, func(c *chaos) { c.cutConnections() }),
	undoable("Postgres read-only", atPostgres, func(c *chaos) func() { return c.makeReadOnly(c.pooler) }),
	failover,

	lasting("PgBouncer restarted", atPooler, func(c *chaos) { c.pooler.Kill() }, func(c *chaos) { c.pooler.Start() }),
}

// pick chooses one of the processes that are not frozen.
func (c *chaos) pick(processes []*process) *process {
	running := slices.DeleteFunc(slices.Clone(processes), func(p *process) bool { return c.frozenWorkers[p] })
	return running[int(c.random.Float64()*float64(len(running)))]
}

func (c *chaos) stop(p *process, signal syscall.Signal) {
	c.stopped[p] = true
	p.signal(signal)
}

func (c *chaos) interruptBatch(stop, reopen string) (undo func()) {
	batch := value[store.BatchID](c.installation, `
		SELECT id FROM batches WHERE state = 'running' ORDER BY shards - shards_done DESC LIMIT 1`)
	// The batch may end before the command reaches it.
	if p := c.start(stop, arg(batch)); p.wait() != 0 {
		p.wantExit(2, "is done")
	}
	if c.standbyLags {
		return func() {} // the failover of this round loses the interruption, and perhaps the batch
	}
	return func() { c.run(reopen, arg(batch)) }
}

// pauseAndLoseATicket loses the ticket soon after the batch is resumed. It then keeps the fleet busy until
// the ticket is sent again, since the next faults would leave workers idle, and so hide a stall.
func (c *chaos) pauseAndLoseATicket() (undo func()) {
	resume := c.interruptBatch("pause", "resume")
	return func() {
		resume()
		c.awaitWork()
		c.faultyRedis.loseNewestTickets()
		lostAt := value[time.Time](c.installation, `SELECT now()`)
		for value[bool](c.installation, `SELECT EXISTS (SELECT FROM shards WHERE state = 'queued' AND queued_at < $1)`, lostAt) {
			c.awaitWork()
		}
	}
}

// submitPastAFrozenSubmit freezes a submit in the middle of its batch, and then submits another batch
// with the same key. The frozen one is killed in the end, so nothing of its batch may be stored.
func (c *chaos) submitPastAFrozenSubmit() (undo func()) {
	key := "key-" + arg(int64(len(c.submissions)))
	frozen, relay := c.freezeSubmit(c.postgres.URL(), "--key", key)
	c.submitNext("bitboard", solver.GoalCount, "--key", key)
	return func() {
		frozen.kill()
		relay.Close()
	}
}
