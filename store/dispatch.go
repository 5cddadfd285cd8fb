package store

import (
	"context"
	"math"

	"github.com/jackc/pgx/v5"

	"github.com/nqueens-batch/queens/solver"
)

const poolOfShard = `(SELECT b.pool FROM jobs j JOIN batches b ON b.id = j.batch_id WHERE j.id = s.job_id)`

// servedBy holds if a scheduler whose scope is $1 serves the pool: its own, or with an empty scope every shared one.
func servedBy(pool string) string {
	return `CASE WHEN $1 = '' THEN ` + pool + ` NOT LIKE 'run:%' ELSE ` + pool + ` = $1 END`
}

// PoolsToFeed lists the pools that have both a running batch and a live worker. It looks at one pool,
// or with none named at every shared pool.
func (s *Store) PoolsToFeed(ctx context.Context, scope Pool) (pools []Pool, err error) {
	statements := pipeline(byIndex)
	statements.Queue(`
		SELECT ARRAY(SELECT pool FROM (SELECT DISTINCT p.pool FROM processes p WHERE p.role = 'worker' AND `+alive+` AND `+servedBy("p.pool")+`) live
			WHERE (SELECT b.id FROM batches b WHERE b.state = 'running' AND b.pool = live.pool ORDER BY b.priority DESC, b.usage_rank DESC LIMIT 1) IS NOT NULL)`,
		scope).QueryRow(func(row pgx.Row) error { return row.Scan(&pools) })
	err = s.send(ctx, "list pools", statements)
	return pools, err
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
	// Methods are those that still have an open job.
	Methods []solver.Name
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
	Crews []Crew
	// Batches are the running batches that have a shard in Queued or Running.
	Batches []Contender
	Queued  []Candidate
	Running []Candidate
	// NextBatches lists running batches that have an open job for one of the methods: those of a higher priority
	// first, then those with less usage, then the oldest. Each call continues where the last one ended.
	NextBatches func(methods []solver.Name, limit int) ([]Contender, error)
	// Waiting lists the shards of one batch and method that follow a ticket's, in order.
	Waiting func(batch BatchID, method solver.Name, after Ticket, limit int) ([]Candidate, error)
}

// A Choice is what to change in a pool's window.
type Choice struct {
	Dispatch []Candidate
	// Recall makes queued shards wait again. Their tickets become stale.
	Recall []Ticket
}

// FillWindow shows a pool to choose and applies its choice. It returns the dispatched shards with their new
// tickets, for the caller to enqueue. If another scheduler is at work on the pool, it does nothing.
// Its cost follows from what choose reads, not from how many batches or shards are waiting.
func (s *Store) FillWindow(ctx context.Context, pool Pool, choose func(PoolView) (Choice, error)) ([]Candidate, error) {
	var dispatched []Candidate
	err := s.transact(ctx, "dispatch", begin, func(conn *pgx.Conn) (*pgx.Batch, error) {
		var locked bool
		err := conn.QueryRow(ctx, `SELECT pg_try_advisory_xact_lock(hashtextextended(id || $1, 0)) FROM installation`, pool).Scan(&locked)
		if err != nil || !locked {
			return pipeline(), err
		}
		view, err := viewPool(ctx, conn, pool)
		if err != nil {
			return nil, err
		}
		choice, err := choose(view)
		return applyChoice(choice, &dispatched), err
	})
	if err != nil {
		return nil, err
	}
	return dispatched, nil
}

const (
	// A shard will not outlast its job's timeout, whatever its plan predicts.
	candidateColumns = `s.job_id AS job, s.number AS shard, s.dispatch, j.batch_id AS batch, j.method, least(s.cost, j.timeout_seconds) AS cost`
	openMethods      = `coalesce(b.open_methods, b.methods)`
	// inFlight is the queued and running shards s of the running batches b in pool $1, with their jobs j.
	// OFFSET 0 keeps the planner from starting at the jobs or the batches, of which there may be millions.
	inFlight = `shards s, LATERAL (SELECT batch_id, method, timeout_seconds FROM jobs WHERE id = s.job_id OFFSET 0) j,
		LATERAL (SELECT * FROM batches WHERE id = j.batch_id OFFSET 0) b
		WHERE s.state IN ('queued', 'running') AND b.pool = $1 AND b.state = 'running'`
)

var contenderColumns = `b.id, b.priority, ` + openMethods + ` AS methods, ` + usage + ` AS recent_seconds`

func viewPool(ctx context.Context, conn *pgx.Conn, pool Pool) (PoolView, error) {
	view := PoolView{NextBatches: batchReader(ctx, conn, pool)}
	statements := pipeline(byIndex)
	collect(statements.Queue(`
		SELECT p.methods, sum(p.slots) AS slots FROM processes p
		WHERE p.pool = $1 AND p.role = 'worker' AND `+alive+` AND p.trouble = ''
		GROUP BY p.methods ORDER BY cardinality(p.methods), p.methods`, pool), &view.Crews)
	collect(statements.Queue(`SELECT DISTINCT ON (b.id) `+contenderColumns+` FROM `+inFlight, pool), &view.Batches)
	const inState = `
		SELECT ` + candidateColumns + `, date_part('epoch', now() - CASE s.state WHEN 'queued' THEN s.queued_at ELSE s.started_at END) AS age
		FROM ` + inFlight + ` AND s.state = $2`
	collect(statements.Queue(inState, pool, "queued"), &view.Queued)
	collect(statements.Queue(inState, pool, "running"), &view.Running)
	// What follows must read indexes in order, and never sort all that waits.
	statements.Queue(avoidSorting)

	view.Waiting = func(batch BatchID, method solver.Name, after Ticket, limit int) ([]Candidate, error) {
		// With method = $2, the primary key would give the order too. The planner
		// takes it while most jobs are open, and then scans all the jobs that have ended.
		rows, _ := conn.Query(ctx, `
			SELECT `+candidateColumns+`, 0::float8 AS age
			FROM (SELECT id, batch_id, method, timeout_seconds FROM jobs
				WHERE batch_id = $1 AND method BETWEEN $2 AND $2 AND id >= $3 AND state = 'open' ORDER BY method, id) j,
			LATERAL (SELECT job_id, number, dispatch, cost FROM shards
				WHERE job_id = j.id AND number > CASE WHEN j.id = $3 THEN $4 ELSE 0 END AND state = 'waiting' ORDER BY number LIMIT $5) s
			LIMIT $5`, batch, method, after.Job, after.Shard, limit)
		return pgx.CollectRows(rows, pgx.RowToStructByName[Candidate])
	}
	err := conn.SendBatch(ctx, statements).Close()
	return view, err
}

// batchReader makes [PoolView.NextBatches]. The index is ordered by a hash of the set of open methods first, so
// the query steps from one set to the next, and takes the leading batches of each set that has a wanted method.
func batchReader(ctx context.Context, conn *pgx.Conn, pool Pool) func([]solver.Name, int) ([]Contender, error) {
	const running = `FROM batches b WHERE b.pool = $1 AND b.state = 'running'`
	const hash = `hash_array_extended(` + openMethods + `, 0)`
	query := `
		WITH RECURSIVE method_set (hash, methods) AS (
			(SELECT ` + hash + `, ` + openMethods + ` ` + running + ` ORDER BY 1 LIMIT 1)
			UNION ALL
			SELECT following.* FROM method_set m, LATERAL (
				SELECT ` + hash + `, ` + openMethods + ` ` + running + ` AND ` + hash + ` > m.hash ORDER BY 1 LIMIT 1) following
		)
		SELECT b.* FROM method_set m, LATERAL (
			SELECT ` + contenderColumns + `, b.usage_rank ` + running + ` AND ` + hash + ` = m.hash
				AND (-b.priority, b.usage_rank, b.id) > (-$3::int, $4, $5)
			ORDER BY -b.priority, b.usage_rank, b.id LIMIT $6) b
		WHERE m.methods && $2 ORDER BY b.priority DESC, b.usage_rank, b.id LIMIT $6`
	type ranked struct {
		Contender
		UsageRank int64
	}
	last := ranked{Contender{Priority: math.MaxInt32}, -1}
	return func(methods []solver.Name, limit int) (batches []Contender, err error) {
		rows, _ := conn.Query(ctx, query, pool, methods, last.Priority, last.UsageRank, last.ID, limit) // CollectRows reports the error
		found, err := pgx.CollectRows(rows, pgx.RowToStructByName[ranked])
		for _, batch := range found {
			batches = append(batches, batch.Contender)
			last = batch
		}
		return batches, err
	}
}

// recallQueued makes the shards of some tickets wait again, unless they have been claimed.
const recallQueued = `UPDATE shards s SET state = 'waiting' FROM ` + tickets + ` WHERE ` + ticketMatches + ` AND s.state = 'queued'`

// applyChoice returns the statements, which add each shard that they dispatch to the list.
func applyChoice(choice Choice, dispatched *[]Candidate) *pgx.Batch {
	statements := pipeline()
	if len(choice.Recall) > 0 {
		statements.Queue(recallQueued, choice.Recall)
	}
	if len(choice.Dispatch) == 0 {
		return statements
	}
	chosen := make([]Ticket, len(choice.Dispatch))
	for i, candidate := range choice.Dispatch {
		chosen[i] = candidate.Ticket
	}
	statements.Queue(`
		UPDATE shards s SET state = 'queued', dispatch = s.dispatch + 1, queued_at = now()
		FROM ROWS FROM (jsonb_to_recordset($1) AS (job bigint, shard int, dispatch int)) WITH ORDINALITY AS t (job, shard, dispatch, place)
		WHERE `+ticketMatches+` AND s.state = 'waiting'
		RETURNING t.place, s.dispatch`, chosen).
		Query(func(rows pgx.Rows) error {
			var place int
			var dispatch int32
			_, err := pgx.ForEachRow(rows, []any{&place, &dispatch}, func() error {
				candidate := choice.Dispatch[place-1]
				candidate.Dispatch = dispatch
				*dispatched = append(*dispatched, candidate)
				return nil
			})
			return err
		})
	return statements
}
