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

func (s Submission) problems() (problems []solver.Problem) {
	for _, work := range s.Work {
		problems = append(problems, work.Task.Problem)
	}
	return problems
}

// Submit accepts a batch. If another already has its key, it returns that one's id and stores nothing.
//
// All that it stores goes to the server in one statement, and no row is locked until the whole of that has
// arrived. So a caller that freezes half way holds nobody up. The problems, which batches share, commit first.
func (s *Store) Submit(ctx context.Context, submission Submission) (id BatchID, existed bool, err error) {
	for {
		if submission.Key != "" {
			id, err = value[BatchID](ctx, s, "look for the key", `SELECT id FROM batches WHERE key = $1`, submission.Key)
			if !errors.Is(err, ErrNotFound) {
				return id, err == nil, err
			}
		}
		if err := s.saveProblems(ctx, submission.problems()); err != nil {
			return 0, false, err
		}
		// It stores nothing if, just now, another batch has taken the key or a problem has been deleted.
		id, err = value[BatchID](ctx, s, "submit", insertBatch, submission.arguments())
		if !errors.Is(err, ErrNotFound) {
			break
		}
	}
	if err == nil && submission.shards() >= analyseFromShards {
		s.updateStatistics(ctx)
	}
	return id, false, err
}

// updateStatistics follows the storing of a large batch. That stands whatever comes of this, and autovacuum would do it later.
func (s *Store) updateStatistics(ctx context.Context) {
	_ = s.exec(ctx, "update statistics", `ANALYZE (SKIP_LOCKED) jobs (id, batch_id, method, state), shards (job_id, number, state)`)
}

// insertBatch numbers the jobs repeat by repeat. They are dispatched in that
// order, so a drift in the machine's speed touches every method alike.
var insertBatch = `
	WITH work AS MATERIALIZED (
		SELECT w.*, (SELECT id FROM problems WHERE fingerprint = w.fingerprint FOR KEY SHARE) AS problem_id
		FROM jsonb_to_recordset(@work) AS w (place int, fingerprint bytea, board text, method text, goal text, solution_limit bigint,
			seed bigint, first_unit bigint, last_unit bigint, shards int, cost float8, turn_shards int)
	), batch AS (
		INSERT INTO batches (spec, label, key, priority, shared_pool, methods, exclusive, jobs, shards, cost, min_n, max_n, recent_seconds)
		SELECT @spec, @label, nullif(@key, ''), @priority, nullif(@pool, ''), @methods, @exclusive, @jobs, @shards, @cost, @min_n, @max_n,
			` + startingUsage("@pool", "@priority") + `
		WHERE NOT EXISTS (SELECT FROM work WHERE problem_id IS NULL)
		ON CONFLICT (key) DO NOTHING
		RETURNING id
	), job AS MATERIALIZED (
		SELECT nextval((SELECT pg_get_serial_sequence('jobs', 'id')::regclass)) AS id, ordered.* FROM (
			SELECT batch.id AS batch_id, repeat, work.place FROM batch, generate_series(1, @repeats::int) repeat, work ORDER BY repeat, place) ordered
	), stored_jobs AS (
		INSERT INTO jobs (id, batch_id, problem_id, board, method, goal, repeat, solution_limit, seed,
			first_unit, last_unit, timeout_seconds, repeats, partial, shards, cost, turn_shards_left)
		SELECT j.id, j.batch_id, w.problem_id, w.board, w.method, w.goal, j.repeat, nullif(w.solution_limit, 0), nullif(w.seed, 0),
			w.first_unit, w.last_unit, nullif(@timeout::float8, 0), @repeats, w.first_unit IS NOT NULL, w.shards, w.cost, nullif(w.turn_shards, 0)
		FROM job j JOIN work w USING (place) ORDER BY j.id
	), stored_shards AS (
		INSERT INTO shards (job_id, number, first_unit, last_unit, cost, turn)
		SELECT j.id, s.number, s.first_unit, s.last_unit, s.cost, nullif(s.turn, '')
		FROM job j JOIN (
			SELECT unnest(@places::int[]) AS place, unnest(@numbers::int[]) AS number, unnest(@firsts::bigint[]) AS first_unit,
				unnest(@lasts::bigint[]) AS last_unit, unnest(@costs::float8[]) AS cost, unnest(@turns::text[]) AS turn) s USING (place)
		ORDER BY j.id, s.number
	)
	SELECT id FROM batch`

// A workRow is a [Work] as insertBatch takes it.
type workRow struct {
	Place       int         `json:"place"`
	Fingerprint fingerprint `json:"fingerprint"`
	Board       string      `json:"board"`
	Method      solver.Name `json:"method"`
	Goal        solver.Goal `json:"goal"`
	Limit       int64       `json:"solution_limit"`
	Seed        int64       `json:"seed"`
	FirstUnit   *int64      `json:"first_unit"`
	LastUnit    *int64      `json:"last_unit"`
	Shards      int         `json:"shards"`
	Cost        float64     `json:"cost"`
	TurnShards  int         `json:"turn_shards"`
}

// arguments hold one repeat's work and shards. The server makes the other repeats.
func (s Submission) arguments() pgx.StrictNamedArgs {
	var (
		rows            []workRow
		methods         []solver.Name
		places, numbers []int32
		firsts, lasts   []int64
		costs           []float64
		turns           []string
	)
	cost, minN, maxN := 0.0, math.MaxInt32, 0
	for place, work := range s.Work {
		task, own := work.Task, len(work.OwnShards())
		row := workRow{
			Place: place, Fingerprint: fingerprintOf(task.Problem), Board: work.Board, Method: work.Method, Goal: task.Goal,
			Limit: task.Limit, Seed: task.Seed, Shards: own, Cost: work.cost(), TurnShards: len(work.Shards) - own,
		}
		if task.Units != nil {
			row.FirstUnit, row.LastUnit = &task.Units.First, &task.Units.Last
		}
		rows = append(rows, row)
		for i, shard := range work.Shards {
			places = append(places, int32(place))
			numbers = append(numbers, int32(i+1))
			turns = append(turns, string(shard.Turn))
			firsts = append(firsts, shard.First)
			lasts = append(lasts, shard.Last)
			costs = append(costs, shard.Cost)
		}
		if !slices.Contains(methods, work.Method) {
			methods = append(methods, work.Method)
		}
		minN, maxN = min(minN, task.Problem.N), max(maxN, task.Problem.N)
		cost += min(row.Cost, cmp.Or(s.Timeout.Seconds(), math.Inf(1))) * float64(s.Repeat)
	}
	return pgx.StrictNamedArgs{
		"spec": s.Spec, "label": s.Label, "key": s.Key, "priority": s.Priority, "pool": s.Pool, "exclusive": s.Exclusive,
		"methods": methods, "jobs": len(s.Work) * s.Repeat, "shards": s.shards(), "cost": cost, "min_n": minN, "max_n": maxN,
		"repeats": s.Repeat, "timeout": s.Timeout.Seconds(), "work": rows,
		"places": places, "numbers": numbers, "firsts": firsts, "lasts": lasts, "costs": costs, "turns": turns,
	}
}
