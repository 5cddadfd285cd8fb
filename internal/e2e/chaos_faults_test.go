package e2e

import (
	"slices"
	"syscall"

	"github.com/nqueens-batch/queens/store"
)

// A target is what a fault strikes. Faults that come together strike in this
// order, since the earlier ones need Postgres.
type target int

const (
	atBatch target = iota
	atWorker
	atScheduler
	atRedis
	atPostgres
)

// A fault is one card in a chaos run's deck.
type fault struct {
	kind   string
	target target
	// inflict returns nil if there is nothing to mend.
	inflict func(*chaos) (mend func())
}

// instant makes a fault that is over at once.
func instant(kind string, at target, inflict func(*chaos)) fault {
	return fault{kind, at, func(c *chaos) func() { inflict(c); return nil }}
}

// lasting makes a fault that holds until the end of its round.
func lasting(kind string, at target, inflict, mend func(*chaos)) fault {
	return fault{kind, at, func(c *chaos) func() { inflict(c); return func() { mend(c) } }}
}

var (
	workerKilled = instant("worker killed", atWorker, func(c *chaos) { c.stop(c.pick(c.workers[:]), syscall.SIGKILL) })
	workerFrozen = instant("worker frozen past its lease", atWorker, func(c *chaos) {
		sleeper := c.pick(c.workers[:])
		sleeper.freeze()
		c.sleepers[sleeper] = true
	})
)

var faultDeck = []fault{
	{"batch paused", atBatch, func(c *chaos) func() { return c.interruptBatch("pause", "resume") }},
	{"batch cancelled", atBatch, func(c *chaos) func() { return c.interruptBatch("cancel", "retry") }},

	workerKilled, workerKilled, workerFrozen, workerFrozen, workerFrozen,
	instant("worker terminated", atWorker, func(c *chaos) { c.stop(c.pick(c.workers[:]), syscall.SIGTERM) }),

	instant("scheduler killed", atScheduler, func(c *chaos) { c.stop(c.pick(c.schedulers[:]), syscall.SIGKILL) }),
	instant("every scheduler killed", atScheduler, func(c *chaos) {
		for _, scheduler := range c.schedulers {
			c.stop(scheduler, syscall.SIGKILL)
		}
	}),
	{"scheduler frozen", atScheduler, func(c *chaos) func() {
		scheduler := c.pick(c.schedulers[:])
		scheduler.freeze()
		return scheduler.thaw
	}},

	instant("Redis flushed", atRedis, func(c *chaos) { c.faultyRedis.flush() }),
	instant("Redis back from an old snapshot", atRedis, func(c *chaos) { c.faultyRedis.restoreSnapshot() }),
	instant("Redis keys deleted", atRedis, func(c *chaos) { c.faultyRedis.deleteSomeKeys(c.random) }),
	lasting("Redis away", atRedis, func(c *chaos) { c.redis.Kill() }, func(c *chaos) { c.redis.Start() }),
	lasting("Redis frozen", atRedis, func(c *chaos) { c.redis.Freeze() }, func(c *chaos) { c.redis.Thaw() }),
	{"Redis full", atRedis, func(c *chaos) func() { return c.faultyRedis.fill() }},
	{"Redis read-only", atRedis, func(c *chaos) func() { return c.faultyRedis.makeReadOnly() }},
	{"Redis refusing the password", atRedis, func(c *chaos) func() { return c.faultyRedis.refusePassword() }},

	lasting("Postgres restarted", atPostgres, func(c *chaos) { c.postgres.Stop() }, func(c *chaos) { c.postgres.Start() }),
	lasting("Postgres crashed", atPostgres, func(c *chaos) { c.postgres.Kill() }, func(c *chaos) { c.postgres.Start() }),
	lasting("Postgres frozen", atPostgres, func(c *chaos) { c.postgres.Freeze() }, func(c *chaos) { c.postgres.Thaw() }),
	instant("Postgres connections cut", atPostgres, func(c *chaos) { c.cutConnections() }),
}

// pick chooses one of the processes that are awake.
func (c *chaos) pick(processes []*process) *process {
	awake := slices.DeleteFunc(slices.Clone(processes), func(p *process) bool { return c.sleepers[p] })
	return awake[int(c.random.Float64()*float64(len(awake)))]
}

func (c *chaos) stop(p *process, signal syscall.Signal) {
	c.stopped[p] = true
	p.signal(signal)
}

func (c *chaos) interruptBatch(stop, reopen string) (mend func()) {
	batch := arg(value[store.BatchID](c.installation, `
		SELECT id FROM batches WHERE state = 'running' ORDER BY shards - shards_done DESC LIMIT 1`))
	// The batch may end before the command reaches it.
	if p := c.start(stop, batch); p.wait() != 0 {
		p.wantExit(2, "is done")
	}
	return func() { c.run(reopen, batch) }
}
