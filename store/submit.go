package store

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"math"
	"slices"
	"time"

	"github.com/jackc/pgx/v5"

	"github.com/nqueens-batch/queens/solver"
)

// A submission this large can make the query planner's statistics badly wrong at once.
const analyseFromShards = 2000

// A Submission is a planned batch: each piece of work, Repeat times over.
type Submission struct {
	// Spec is what the user asked for. The store only keeps it.
	Spec     json.RawMessage
	Label    string
	Key      string
	Priority int
	// Pool is empty for a private pool.
	Pool      Pool
	Exclusive bool
	Timeout   time.Duration
	Repeat    int
	Work      []Work
}

// Work is one method's plan for one task.
type Work struct {
	Board  string
	Method solver.Name
	Task   solver.Task
	// Shards are in the order in which they are dispatched, with those that have a turn last.
	Shards []solver.Shard
}

// OwnShards leaves out the searches for symmetric solutions, which no sum or timing includes.
func (w Work) OwnShards() []solver.Shard {
	own := w.Shards
	for len(own) > 0 && own[len(own)-1].Turn != "" {
		own = own[:len(own)-1]
	}
	return own
}

func (w Work) cost() float64 {
	total := 0.0
	for _, shard := range w.OwnShards() {
		total += shard.Cost
	}
	return total
}

func (s Submission) shards() int64 {
	var shards int64
	for _, work := range s.Work {
		shards += int64(len(work.OwnShards()))
	}
	return shards * int64(s.Repeat)
}

// Submit accepts a batch. If another already has its key, that one's id is
// returned and nothing is stored.
func (s *Store) Submit(ctx context.Context, submission Submission) (BatchID, error) {
	id, _, err := s.SubmitOrFind(ctx, submission)
	return id, err
}

// SubmitOrFind is [Store.Submit] that also reports whether a batch with that key already existed.
func (s *Store) SubmitOrFind(ctx context.Context, submission Submission) (id BatchID, existed bool, err error) {
	err = pgx.BeginFunc(ctx, s.pool, func(tx pgx.Tx) (err error) {
		id, err = insertBatch(ctx, tx, submission)
		existed = errors.Is(err, pgx.ErrNoRows)
		if existed {
			return tx.QueryRow(ctx, `SELECT id FROM batches WHERE key = $1`, submission.Key).Scan(&id)
		}
		if err != nil {
			return err
		}
		return insertJobs(ctx, tx, id, submission)
	})
	if err == nil && !existed && submission.shards() >= analyseFromShards {
		// The batch is accepted whatever comes of this; autovacuum would do it later.
		_, _ = s.pool.Exec(ctx, `ANALYZE (SKIP_LOCKED) jobs (id, batch_id, method, state), shards (job_id, number, state)`)
	}
	return id, existed, failedTo("submit", err)
}

func insertBatch(ctx context.Context, tx pgx.Tx, s Submission) (BatchID, error) {
	var methods []solver.Name
	cost, minN, maxN := 0.0, math.MaxInt32, 0
	for _, work := range s.Work {
		minN, maxN = min(minN, work.Task.Problem.N), max(maxN, work.Task.Problem.N)
		if !slices.Contains(methods, work.Method) {
			methods = append(methods, work.Method)
		}
		cost += min(work.cost(), cmp.Or(s.Timeout.Seconds(), math.Inf(1))) * float64(s.Repeat)
	}
	var id BatchID
	err := tx.QueryRow(ctx, `
		INSERT INTO batches (spec, label, key, priority, shared_pool, methods, exclusive, jobs, shards, cost, min_n, max_n, recent_seconds)
		SELECT $1, $2, nullif($3, ''), $4, nullif($5, ''), $6, $7, $8, $9, $10, $11, $12, `+startingUsage("$5")+`
		WHERE NOT EXISTS (SELECT FROM batches WHERE key = $3) -- a conflict would use up an id
		ON CONFLICT (key) DO NOTHING
		RETURNING id`,
		s.Spec, s.Label, s.Key, s.Priority, s.Pool, methods, s.Exclusive, len(s.Work)*s.Repeat, s.shards(), cost, minN, maxN).Scan(&id)
	return id, err
}

// insertJobs numbers the jobs repeat by repeat. They are dispatched in that
// order, so a drift in the machine's speed touches every method alike.
func insertJobs(ctx context.Context, tx pgx.Tx, batch BatchID, s Submission) error {
	problems, err := saveProblems(ctx, tx, s.Work)
	if err != nil {
		return err
	}
	rows, _ := tx.Query(ctx, `
		WITH ids AS MATERIALIZED (SELECT pg_get_serial_sequence('jobs', 'id')::regclass AS sequence)
		SELECT nextval(sequence) FROM ids, generate_series(1, $1::int)`, len(s.Work)*s.Repeat)
	ids, err := pgx.CollectRows(rows, pgx.RowTo[JobID])
	if err != nil {
		return err
	}

	_, err = tx.CopyFrom(ctx, pgx.Identifier{"jobs"},
		[]string{
			"id", "batch_id", "problem_id", "board", "method", "goal", "repeat", "solution_limit", "seed",
			"first_unit", "last_unit", "timeout_seconds", "repeats", "partial", "shards", "cost", "turn_shards_left",
		},
		pgx.CopyFromSlice(len(ids), func(i int) ([]any, error) {
			repeat, which := i/len(s.Work)+1, i%len(s.Work)
			work := s.Work[which]
			own := len(work.OwnShards())
			var firstUnit, lastUnit *int64
			if units := work.Task.Units; units != nil {
				firstUnit, lastUnit = &units.First, &units.Last
			}
			return []any{
				int64(ids[i]), int64(batch), problems[which], work.Board, string(work.Method), string(work.Task.Goal), repeat,
				unlessZero(work.Task.Limit), unlessZero(work.Task.Seed), firstUnit, lastUnit, unlessZero(s.Timeout.Seconds()),
				s.Repeat, work.Task.Units != nil, own, work.cost(), unlessZero(len(work.Shards) - own),
			}, nil
		}))
	if err != nil {
		return err
	}

	job, number := 0, 0
	_, err = tx.CopyFrom(ctx, pgx.Identifier{"shards"}, []string{"job_id", "number", "first_unit", "last_unit", "cost", "turn"},
		pgx.CopyFromFunc(func() ([]any, error) {
			if number == len(s.Work[job%len(s.Work)].Shards) {
				job, number = job+1, 0
			}
			if job == len(ids) {
				return nil, nil
			}
			shard := s.Work[job%len(s.Work)].Shards[number]
			number++
			return []any{int64(ids[job]), number, shard.First, shard.Last, shard.Cost, unlessZero(string(shard.Turn))}, nil
		}))
	return err
}

// unlessZero stores a zero as NULL.
func unlessZero[T comparable](value T) *T {
	var zero T
	if value == zero {
		return nil
	}
	return &value
}
