package e2e

import (
	"fmt"
	"strings"

	"github.com/nqueens-batch/queens/internal/e2e/rig"
	"github.com/nqueens-batch/queens/internal/testenv"
	"github.com/nqueens-batch/queens/solver"
	"github.com/nqueens-batch/queens/store"
)

// audited makes Postgres record each change in a shard's state, in a table
// that does not depend on the product's own sums.
func (in *installation) audited() *installation {
	in.t.Helper()
	in.exec(`
		CREATE TABLE audit (
			place bigint GENERATED ALWAYS AS IDENTITY, at timestamptz DEFAULT clock_timestamp(),
			batch bigint, job bigint, shard int, dispatch int, was text, state text, holder bigint, worker bigint);
		CREATE INDEX ON audit (batch);
		CREATE FUNCTION record_change() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN
			INSERT INTO audit (batch, job, shard, dispatch, was, state, holder, worker)
			SELECT batch_id, id, new.number, new.dispatch, old.state, new.state, old.worker_id, new.worker_id
			FROM jobs WHERE id = new.job_id;
			RETURN NULL;
		END $$;
		CREATE TRIGGER audit AFTER UPDATE OF state ON shards FOR EACH ROW
		WHEN (old.state <> new.state OR new.state = 'done') EXECUTE FUNCTION record_change()`)
	return in
}

// starts is how often a batch's shards were claimed.
func (in *installation) starts(id store.BatchID) int {
	in.t.Helper()
	return value[int](in, `SELECT count(*) FROM audit WHERE batch = $1 AND state = 'running'`, id)
}

func (in *installation) awaitStarts(id store.BatchID, least int) {
	in.t.Helper()
	testenv.Eventually(in.t, fmt.Sprintf("%d starts in batch %d", least, id), func() bool { return in.starts(id) >= least })
}

func (in *installation) wantStarts(id store.BatchID, want int) {
	in.t.Helper()
	if got := in.starts(id); got != want {
		in.t.Errorf("the shards of batch %d started %d times, want %d", id, got, want)
	}
}

// mostStartsPastAQueuedShard is the most shards that were claimed while another stayed queued with one ticket.
func (in *installation) mostStartsPastAQueuedShard() int {
	in.t.Helper()
	return value[int](in, `
		SELECT coalesce(max(starts_while), 0) FROM (
			SELECT state, lead(starts) OVER (PARTITION BY job, shard ORDER BY place) - starts AS starts_while
			FROM (SELECT *, count(*) FILTER (WHERE state = 'running') OVER (ORDER BY place) AS starts FROM audit) counted
		) stays WHERE state = 'queued'`)
}

// shardsIn is how many of a batch's shards are in that state.
func (in *installation) shardsIn(id store.BatchID, state string) int {
	in.t.Helper()
	return value[int](in, `SELECT count(*) FROM shards s JOIN jobs j ON j.id = s.job_id WHERE j.batch_id = $1 AND s.state = $2`, id, state)
}

// awaitShards waits until at least that many of a batch's shards are in that state.
func (in *installation) awaitShards(id store.BatchID, least int, state string) {
	in.t.Helper()
	testenv.Eventually(in.t, fmt.Sprintf("%d shards of batch %d to be %s", least, id, state),
		func() bool { return in.shardsIn(id, state) >= least })
}

// staleResult begins each violation that the checks of a shard's dispatch number and token are there to prevent.
const staleResult = "a stale result was accepted"

// wantExact waits for a batch to end by itself, and checks it.
func (in *installation) wantExact(id store.BatchID) {
	in.t.Helper()
	in.awaitEnd(id)
	for _, violation := range in.violations(id) {
		in.t.Error(violation)
	}
}

// staleResults lists the results that came from any but the holder of a shard's latest dispatch.
func (in *installation) staleResults(batches ...store.BatchID) []string {
	in.t.Helper()
	return column[string](in, `
		SELECT format('%s: shard %s of job %s came from worker %s, while worker %s held dispatch %s',
			$2::text, shard, job, worker, holder, dispatch)
		FROM audit WHERE batch = ANY ($1) AND state = 'done' AND (was <> 'running' OR worker <> holder)
		UNION ALL
		SELECT DISTINCT format('%s: shard %s of job %s has the solutions of dispatch %s, and its latest is %s',
			$2::text, s.number, j.id, k.dispatch, s.dispatch)
		FROM jobs j JOIN shards s ON s.job_id = j.id JOIN solution_blocks k ON (k.job_id, k.shard) = (j.id, s.number)
		WHERE j.batch_id = ANY ($1) AND k.dispatch <> s.dispatch`, batches, staleResult)
}

// violations lists the ways in which an ended batch is not exact.
func (in *installation) violations(id store.BatchID) []string {
	in.t.Helper()
	violations := append(in.staleResults(id), column[string](in, `
		SELECT format('shard %s of job %s was accepted %s times', s.number, j.id, count(a.place))
		FROM jobs j JOIN shards s ON s.job_id = j.id
		LEFT JOIN audit a ON (a.batch, a.job, a.shard, a.state) = ($1, j.id, s.number, 'done')
		WHERE j.batch_id = $1 GROUP BY j.id, s.number HAVING count(a.place) <> 1
		UNION ALL
		SELECT format('shard %s of job %s was charged with %s errors', s.number, j.id, s.errors)
		FROM jobs j JOIN shards s ON s.job_id = j.id WHERE j.batch_id = $1 AND s.errors > 0`, id)...)

	status := in.status(id)
	if status.State != store.BatchDone {
		violations = append(violations, fmt.Sprintf("batch %d is %s", id, status.State))
	}
	for _, job := range status.Jobs {
		want := rig.Total(job.N).String()
		if job.Solutions != want || job.Check == string(store.Disputed) {
			violations = append(violations, fmt.Sprintf("got the job %+v, want %s solutions", job, want))
		}
		if job.Goal == string(solver.GoalAll) {
			violations = append(violations, in.violationsInSolutions(job.ID, job.N)...)
		}
	}
	return violations
}

func (in *installation) violationsInSolutions(job store.JobID, n int) (violations []string) {
	in.t.Helper()
	lines, invalid, distinct := 0, 0, map[string]bool{}
	for line := range strings.Lines(in.run("solutions", arg(job), "--format", "list")) {
		lines++
		distinct[line] = true
		if !isSolution(line, n) {
			invalid++
		}
	}
	if want := int(rig.Total(n).Int64()); lines != want || len(distinct) != want || invalid > 0 {
		violations = append(violations, fmt.Sprintf("job %d stores %d boards, %d distinct and %d invalid, want %d solutions",
			job, lines, len(distinct), invalid, want))
	}
	return violations
}

// isSolution checks a line of columns without the product's help.
func isSolution(line string, n int) bool {
	var columns []int
	for field := range strings.FieldsSeq(line) {
		var column int
		if _, err := fmt.Sscan(field, &column); err != nil || column < 1 || column > n {
			return false
		}
		for row, other := range columns {
			if apart := len(columns) - row; column == other || column == other+apart || column == other-apart {
				return false
			}
		}
		columns = append(columns, column)
	}
	return len(columns) == n
}
