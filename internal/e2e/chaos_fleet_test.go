package e2e

import (
	"slices"
	"strings"

	"github.com/nqueens-batch/queens/internal/e2e/rig"
	"github.com/nqueens-batch/queens/internal/testenv"
	"github.com/nqueens-batch/queens/solver"
	"github.com/nqueens-batch/queens/store"
)

// A submission is a batch of one job that the chaos run submitted. It is known by its label,
// since after a failover its id may be another batch's.
type submission struct {
	label  string
	method string
	n      int
	goal   solver.Goal
	// id is what `submit` printed.
	id store.BatchID
	// lostInFailover is set if the standby that was promoted never received it.
	lostInFailover bool
}

// submitNext submits a batch whose board differs from those of the last few, and records it.
func (c *chaos) submitNext(method string, goal solver.Goal, args ...string) {
	number := len(c.submissions)
	s := submission{label: "chaos-" + arg(int64(number)), method: method, n: 8 + number%5, goal: goal, lostInFailover: c.standbyLags}
	s.id = c.submit(append([]string{"--label", s.label, "-m", method, "-n", arg(int64(s.n)), "--goal", string(goal)}, args...)...)
	c.submissions = append(c.submissions, s)
}

// awaitWork returns once a count and an `all` batch are both under way, a shard
// has been accepted since the last faults, and at most one worker is frozen.
func (c *chaos) awaitWork() {
	since := value[int64](c.installation, `SELECT coalesce(max(place), 0) FROM audit`)
	defer c.describeIfFailed()
	testenv.Eventually(c.t, "the fleet to get on with its work", func() bool {
		ready := c.supervise() && len(c.frozenWorkers) <= 1
		for _, goal := range []solver.Goal{solver.GoalCount, solver.GoalAll} {
			if value[int](c.installation, `SELECT count(*) FROM shards s JOIN jobs j ON j.id = s.job_id
				WHERE j.goal = $1 AND s.state = 'waiting'`, goal) < 2*chaosSlots*len(c.workers) {
				c.submitNext(rig.Paced, goal)
			}
		}
		return ready && value[bool](c.installation, `
			SELECT EXISTS (SELECT FROM audit WHERE place > $1 AND state = 'done')
				AND EXISTS (SELECT FROM shards WHERE state = 'running' AND lease_until > now())
				AND (SELECT count(DISTINCT goal) FROM jobs WHERE state = 'open' AND shards_done > 0) = 2`, since)
	})
}

// describeIfFailed logs what is needed to find out why the fleet has stopped.
func (c *chaos) describeIfFailed() {
	if !c.t.Failed() {
		return
	}
	c.t.Logf("after %d faults, the last being %q; frozen workers: %d", c.injected, c.lastRound, len(c.frozenWorkers))
	for _, query := range []string{
		`SELECT id, state, open_methods, shards, shards_done FROM batches WHERE state <> 'done'`,
		`SELECT id, batch_id, goal, state, cause, shards_done FROM jobs WHERE state <> 'done'`,
		`SELECT job_id, number, dispatch, state, worker_id, now() - queued_at AS age, lost_with FROM shards WHERE state IN ('queued', 'running') OR lost_with <> '{}' AND state <> 'done'`,
		`SELECT id, role, pid, trouble, now() - idle_since AS idle_for FROM processes WHERE NOT gone AND alive_until > now()`,
		`SELECT state, wait_event, now() - xact_start AS age, left(query, 80) FROM pg_stat_activity WHERE application_name = 'queens' AND state <> 'idle'`,
	} {
		c.t.Log(strings.Join(column[string](c.installation, `SELECT to_json(r)::text FROM (`+query+`) r`), "\n"))
	}
	for _, p := range slices.Concat(c.workers[:], c.schedulers[:]) {
		c.t.Logf("%s logged:\n%s", p, p.log.tail())
	}
}

// supervise replaces the processes that have gone, and thaws each frozen worker
// once others have its shards. It reports whether all have started.
func (c *chaos) supervise() (started bool) {
	started = true
	keep := func(places []*process, role string, args ...string) {
		for i, p := range places {
			if p == nil || c.stopped[p] || p.hasExited() {
				in := c.installation
				if i == 0 && c.pooler != nil { // the first of each role connects through the pooler
					in = in.withDatabaseURL(c.pooler.URL())
				}
				places[i] = in.startRole(role, args...)
				c.everyone = append(c.everyone, places[i])
			}
			started = started && places[i].hasStarted()
		}
	}
	keep(c.workers[:], "worker", "--slots", arg[int64](chaosSlots))
	keep(c.schedulers[:], "scheduler")
	for worker := range c.frozenWorkers {
		// After a failover, the worker may have no row.
		if value[bool](c.installation, `
			SELECT NOT EXISTS (SELECT FROM processes p WHERE p.pid = $1 AND (p.alive_until >= now() OR EXISTS (
				SELECT FROM shards s WHERE s.worker_id = p.id AND s.state <> 'done' AND (s.state = 'running' OR p.id = ANY (s.lost_with)))))`,
			worker.pid()) {
			worker.thaw()
			delete(c.frozenWorkers, worker)
		}
	}
	return started
}

func (p *process) hasStarted() bool { return strings.Contains(p.log.String(), " started") }
