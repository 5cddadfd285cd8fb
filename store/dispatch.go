package store

import (
	"context"
	"time"

	"github.com/jackc/pgx/v5"

	"github.com/nqueens-batch/queens/solver"
)

const poolOfShard = `(SELECT b.pool FROM jobs j JOIN batches b ON b.id = j.batch_id WHERE j.id = s.job_id)`

// servedBy holds if a scheduler of that scope serves the pool: its own, or with
// an empty scope every shared one.
func servedBy(scope, pool string) string {
	return `CASE WHEN ` + scope + ` = '' THEN ` + pool + ` NOT LIKE 'run:%' ELSE ` + pool + ` = ` + scope + ` END`
}

// BusyPools lists the pools that have a running batch. It looks at one pool,
// or with none named at every shared pool.
func (s *Store) BusyPools(ctx context.Context, scope Pool) ([]Pool, error) {
	return value[[]Pool](ctx, s, "list pools", `
		SELECT ARRAY(SELECT DISTINCT pool FROM batches WHERE state = 'running' AND `+servedBy("$1", "pool")+`)`, scope)
}

// A Crew is a pool's live workers that have the same methods.
type Crew struct {
	Methods []solver.Name
	Slots   int
}

// A Contender is a running batch, with what the scheduler needs to rank it.
type Contender struct {
	ID       BatchID
	Priority int
	Methods  []solver.Name
	// RecentSeconds is its use of slots by finished shards, in which older use counts for less.
	RecentSeconds float64
}

// A Candidate is a shard that is waiting, queued or running.
type Candidate struct {
	Ticket
	Batch  BatchID
	Method solver.Name
	// Cost is its predicted solving time in seconds, or 0 if that is unknown.
	Cost float64
	// Age is the time in seconds since it was queued, or if it runs, since it began.
	Age float64
}

// A PoolView is one pool's state, which no other scheduler changes meanwhile.
type PoolView struct {
	Crews   []Crew
	Batches []Contender
	Queued  []Candidate
	Running []Candidate
	// Waiting lists the shards of one batch and method that follow a ticket's, in order.
	Waiting func(batch BatchID, method solver.Name, after Ticket, limit int) ([]Candidate, error)
}

// A Choice is what to change in a pool's window.
type Choice struct {
	Dispatch []Candidate
	// Recall makes queued shards wait again. Their tickets become stale.
	Recall []Ticket
}

// Dispatch shows a pool to choose and applies its choice. It returns the
// dispatched shards with their new tickets, for the caller to enqueue. If
// another scheduler is at work on the pool, it does nothing.
func (s *Store) Dispatch(ctx context.Context, pool Pool, choose func(PoolView) (Choice, error)) ([]Candidate, error) {
	var dispatched []Candidate
	err := pgx.BeginFunc(ctx, s.pool, func(tx pgx.Tx) error {
		var ours bool
		err := tx.QueryRow(ctx, `SELECT pg_try_advisory_xact_lock(hashtextextended(id || $1, 0)) FROM installation`, pool).Scan(&ours)
		if err != nil || !ours {
			return err
		}
		view, err := viewPool(ctx, tx, pool)
		if err != nil {
			return err
		}
		choice, err := choose(view)
		if err != nil {
			return err
		}
		dispatched, err = applyChoice(ctx, tx, choice)
		return err
	})
	if err != nil {
		return nil, failedTo("dispatch", err)
	}
	return dispatched, nil
}

// A shard will not outlast its job's timeout, whatever its plan predicts.
const candidateColumns = `s.job_id AS job, s.number AS shard, s.dispatch, j.batch_id AS batch, j.method, least(s.cost, j.timeout_seconds) AS cost`

func viewPool(ctx context.Context, tx pgx.Tx, pool Pool) (PoolView, error) {
	var view PoolView
	statements := pipeline()
	collect(statements.Queue(`
		SELECT p.methods, sum(p.slots) AS slots FROM processes p
		WHERE p.pool = $1 AND p.role = 'worker' AND `+alive+` AND p.trouble = ''
		GROUP BY p.methods ORDER BY cardinality(p.methods), p.methods`, pool), &view.Crews)
	collect(statements.Queue(`
		SELECT b.id, b.priority, b.methods, b.recent_seconds * `+decay+` AS recent_seconds FROM batches b
		WHERE b.pool = $1 AND b.state = 'running' ORDER BY b.id`, pool), &view.Batches)
	// OFFSET 0 keeps the planner from starting at the open jobs, which may be millions.
	const inFlight = `
		SELECT ` + candidateColumns + `, extract(epoch FROM now() - CASE s.state WHEN 'queued' THEN s.queued_at ELSE s.started_at END)::float8 AS age
		FROM shards s, LATERAL (SELECT batch_id, method, timeout_seconds FROM jobs WHERE id = s.job_id OFFSET 0) j
		WHERE s.state IN ('queued', 'running') AND s.state = $2
			AND j.batch_id = ANY (ARRAY(SELECT id FROM batches WHERE pool = $1 AND state = 'running'))`
	collect(statements.Queue(inFlight, pool, "queued"), &view.Queued)
	collect(statements.Queue(inFlight, pool, "running"), &view.Running)

	view.Waiting = func(batch BatchID, method solver.Name, after Ticket, limit int) ([]Candidate, error) {
		// With method = $2, the primary key would give the order too. The planner
		// takes it while most jobs are open, and then scans all the jobs that have ended.
		rows, _ := tx.Query(ctx, `
			SELECT `+candidateColumns+`, 0::float8 AS age
			FROM (SELECT id, batch_id, method, timeout_seconds FROM jobs
				WHERE batch_id = $1 AND method BETWEEN $2 AND $2 AND id >= $3 AND state = 'open' ORDER BY method, id) j,
			LATERAL (SELECT job_id, number, dispatch, cost FROM shards
				WHERE job_id = j.id AND number > CASE WHEN j.id = $3 THEN $4 ELSE 0 END AND state = 'waiting' ORDER BY number LIMIT $5) s
			LIMIT $5`, batch, method, after.Job, after.Shard, limit)
		return pgx.CollectRows(rows, pgx.RowToStructByName[Candidate])
	}
	return view, tx.SendBatch(ctx, statements).Close()
}

func applyChoice(ctx context.Context, tx pgx.Tx, choice Choice) ([]Candidate, error) {
	statements := &pgx.Batch{}
	if len(choice.Recall) > 0 {
		const nobody ProcessID = 0
		queueRelease(statements, nobody, choice.Recall)
	}
	var chosen ticketColumns
	for _, candidate := range choice.Dispatch {
		chosen.add(candidate.Ticket)
	}
	var dispatched []Candidate
	if len(choice.Dispatch) > 0 {
		statements.Queue(`
			UPDATE shards s SET state = 'queued', dispatch = s.dispatch + 1, queued_at = now()
			FROM unnest($1::bigint[], $2::int[], $3::int[]) WITH ORDINALITY AS t (job, shard, dispatch, place)
			WHERE `+ticketMatches+` AND s.state = 'waiting'
			RETURNING t.place, s.dispatch`, chosen.jobs, chosen.shards, chosen.dispatches).
			Query(func(rows pgx.Rows) error {
				var place int
				var dispatch int32
				_, err := pgx.ForEachRow(rows, []any{&place, &dispatch}, func() error {
					candidate := choice.Dispatch[place-1]
					candidate.Dispatch = dispatch
					dispatched = append(dispatched, candidate)
					return nil
				})
				return err
			})
	}
	return dispatched, tx.SendBatch(ctx, statements).Close()
}

// RecallLost makes queued shards wait again whose tickets seem lost, whatever
// Redis says, and returns their number. A ticket is lost if a worker that could
// run it has sat idle for idleLimit since it was queued. Failing that, it is
// given up after ageLimit, doubled with each dispatch, so that a long but
// healthy queue does not fill with stale copies.
func (s *Store) RecallLost(ctx context.Context, scope Pool, idleLimit, ageLimit time.Duration) (recalled int64, err error) {
	statements := pipeline()
	statements.Queue(`
		WITH idle AS MATERIALIZED (
			SELECT p.pool, method, max(p.seen_at) AS seen_at FROM processes p, unnest(p.methods) method
			WHERE `+alive+` AND p.trouble = '' AND p.idle_since < p.seen_at - $2::interval
			GROUP BY p.pool, method
		), lost AS MATERIALIZED (
			SELECT s.job_id AS job, s.number AS shard, s.dispatch
			FROM shards s, LATERAL (
				SELECT b.pool, j.method FROM jobs j JOIN batches b ON b.id = j.batch_id WHERE j.id = s.job_id OFFSET 0) route
			WHERE s.state = 'queued' AND s.queued_at < now() - $2::interval AND `+servedBy("$1", "route.pool")+`
				AND (s.queued_at < now() - $3::interval * 2 ^ least(s.dispatch - 1, 6) OR EXISTS (
					SELECT FROM idle WHERE (idle.pool, idle.method) = (route.pool, route.method)
						AND s.queued_at < idle.seen_at - $2::interval))
			FOR NO KEY UPDATE OF s SKIP LOCKED
		), recalled AS (
			UPDATE shards s SET state = 'waiting' FROM lost t WHERE `+ticketMatches+` RETURNING 1
		)
		SELECT count(*) FROM recalled`, scope, idleLimit, ageLimit).QueryRow(func(row pgx.Row) error { return row.Scan(&recalled) })
	err = s.send(ctx, "look for lost tickets", statements)
	return recalled, err
}
