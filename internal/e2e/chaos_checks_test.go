package e2e

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/nqueens-batch/queens/internal/testenv"
	"github.com/nqueens-batch/queens/store"
)

// finish lets the batches end by themselves, logs the run's figures, and lists what is wrong.
func (c *chaos) finish() []string {
	testenv.Eventually(c.t, "every batch to end", func() bool {
		c.supervise()
		return value[bool](c.installation, `SELECT bool_and(ended_at IS NOT NULL) FROM batches`)
	})
	took := time.Since(c.began)
	violations := slices.Concat(c.violationsInBatches(), c.violationsInProcesses(), c.violationsInWaits())
	c.t.Logf("seed %d: %d faults in %.0f s, and %d failed checks\n%s", c.seed, c.injected, took.Seconds(), len(violations), c.figures())
	return violations
}

func (c *chaos) storedBatches() []store.BatchID {
	return column[store.BatchID](c.installation, `SELECT id FROM batches ORDER BY id`)
}

// violationsInBatches checks that the database has exactly the submitted batches that no failover
// lost, that each has the job that was asked for under its label, and that each is exact.
func (c *chaos) violationsInBatches() (violations []string) {
	stored := column[string](c.installation, `
		SELECT format('batch %s, labelled %s, with the job %s %s %s', b.id, b.label, j.method, p.n, j.goal)
		FROM batches b FULL JOIN jobs j ON j.batch_id = b.id LEFT JOIN problems p ON p.id = j.problem_id`)
	for _, s := range c.submissions {
		if s.lostInFailover {
			continue
		}
		want := fmt.Sprintf("batch %d, labelled %s, with the job %s %d %s", s.id, s.label, s.method, s.n, s.goal)
		if i := slices.Index(stored, want); i < 0 {
			violations = append(violations, "the database has lost "+want)
		} else {
			stored = slices.Delete(stored, i, i+1)
			violations = append(violations, c.violations(s.id)...)
		}
	}
	for _, extra := range stored {
		violations = append(violations, "the database should not have "+extra)
	}
	return violations
}

// violationsInProcesses checks that no scheduler or worker exited unasked, or logged an error.
func (c *chaos) violationsInProcesses() (violations []string) {
	for _, p := range c.everyone {
		if p.hasExited() && p.hasStarted() && (!c.stopped[p] || p.wait() > 0) {
			violations = append(violations, fmt.Sprintf("%s ended by itself, with status %d:\n%s", p, p.wait(), p.log.tail()))
		}
		for line := range strings.Lines(p.log.String()) {
			if strings.Contains(line, "level=ERROR") {
				violations = append(violations, fmt.Sprintf("%s logged %s", p, line))
			}
		}
	}
	return violations
}

// violationsInWaits checks that no ticket stayed lost for long. It goes by the work that the
// fleet did meanwhile, and not by time, which faults and a slow machine use up.
func (c *chaos) violationsInWaits() []string {
	limit := 3 * int(chaosLease/chaosShardTime) * chaosSlots * len(c.workers) // three leases of full work
	if most := c.mostStartsPastAQueuedShard(); most > limit {
		return []string{fmt.Sprintf("%d shards started while another stayed queued, want at most %d", most, limit)}
	}
	return nil
}

// figures says how many faults of each kind were injected, and what the fleet did meanwhile.
func (c *chaos) figures() string {
	var figures strings.Builder
	add := func(number int, what string) { fmt.Fprintf(&figures, "%8d %s\n", number, what) }
	count := func(query string) int { return value[int](c.installation, query) }
	for _, kind := range slices.Sorted(maps.Keys(c.byKind)) {
		add(c.byKind[kind], kind)
	}
	lost, reused, refused, stored := 0, 0, 0, c.storedBatches()
	for _, s := range c.submissions {
		if s.lostInFailover {
			lost++
			if slices.Contains(stored, s.id) {
				reused++
			}
		}
	}
	for _, p := range c.everyone {
		refused += strings.Count(p.log.String(), refusedCommit)
	}
	add(count(`SELECT count(*) FROM jobs WHERE goal = 'count'`), "count batches")
	add(count(`SELECT count(*) FROM jobs WHERE goal = 'all'`), "all batches")
	add(lost, "batches lost in failovers")
	add(reused, "of their ids given to other batches")
	add(count(`SELECT coalesce(sum(boards), 0) FROM solution_blocks`), "solutions stored and checked")
	add(count(`SELECT count(*) FROM shards`), "shards")
	add(count(`SELECT sum(dispatch - 1) FROM shards`), "dispatches after a shard's first")
	add(count(`SELECT (SELECT count(*) FROM audit WHERE state = 'running') - count(*) FROM shards`), "starts after a shard's first")
	add(c.mostStartsPastAQueuedShard(), "starts at most while one shard stayed queued")
	add(refused, "stale or repeated commits refused")
	return figures.String()
}
