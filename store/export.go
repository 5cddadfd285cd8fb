package store

import (
	"cmp"
	"context"
	"slices"

	"github.com/jackc/pgx/v5"

	"github.com/nqueens-batch/queens/solver"
)

// ColumnsInRecord is the most numbers in a record of solutions.
const ColumnsInRecord = 1 << 16

// originOfBatch is the [Origin] of batch b, as JSON.
const originOfBatch = `jsonb_build_object('installation', coalesce(b.origin_installation, (SELECT id FROM installation)),
	'batch', coalesce(b.origin_batch, b.id), 'submitted_at', b.created_at)`

// WithRecounts adds to the ids those of the batches that recount their jobs, and returns them all in order.
func (s *Store) WithRecounts(ctx context.Context, ids []BatchID) ([]BatchID, error) {
	return value[[]BatchID](ctx, s, "look for recounts", `
		SELECT ARRAY(SELECT unnest($1::bigint[]) UNION
			SELECT r.batch_id FROM jobs r JOIN jobs j ON j.id = r.recount_of WHERE r.recount_of IS NOT NULL AND j.batch_id = ANY ($1) ORDER BY 1)`, ids)
}

// Export streams a batch's records, as of one moment. A record is valid only until visit returns.
// If the batch has not ended, Export visits nothing and returns a [*StateError].
func (s *Store) Export(ctx context.Context, id BatchID, visit func(Record) error) error {
	var visitErr error
	err := s.transact(ctx, "export a batch", beginSnapshot, func(conn *pgx.Conn) (*pgx.Batch, error) {
		e := exporter{conn: conn, visit: func(record Record) error {
			visitErr = visit(record)
			return visitErr
		}}
		return pipeline(), e.export(ctx, id)
	})
	return cmp.Or(visitErr, err)
}

type exporter struct {
	conn   *pgx.Conn
	visit  func(Record) error
	jobs   *cursor[JobRecord]
	shards *cursor[shardOfJob]
	sizes  map[ProblemID]int
}

type shardOfJob struct {
	ShardRecord
	Job JobID
}

func (e *exporter) export(ctx context.Context, id BatchID) error {
	batch, err := e.open(ctx, id)
	if err != nil {
		return err
	}
	if !batch.State.Ended() {
		return &StateError{Batch: id, State: batch.State}
	}
	if err := e.visit(Record{Batch: &batch}); err != nil {
		return err
	}
	return e.jobs.takeWhile(ctx, func(*JobRecord) bool { return true }, func(job *JobRecord) error {
		if err := e.visit(Record{Job: job}); err != nil {
			return err
		}
		return e.shards.takeWhile(ctx, func(shard *shardOfJob) bool { return shard.Job == job.ID }, func(shard *shardOfJob) error {
			if err := e.visit(Record{Shard: &shard.ShardRecord}); err != nil || !job.KeepsSolutions() {
				return err
			}
			return e.exportSolutions(ctx, shard, e.sizes[job.Problem])
		})
	})
}

// KeepsSolutions reports whether the job's solutions are stored. Of a built-in method's repeats, only the first keeps them.
func (j JobRecord) KeepsSolutions() bool {
	return j.Goal != solver.GoalCount && (j.Repeat == 1 || j.KeepsOwnSolutions)
}

// open reads the batch's own record, and opens the cursors.
func (e *exporter) open(ctx context.Context, id BatchID) (BatchRecord, error) {
	var (
		batches  []BatchRecord
		problems []ProblemRecord
		workers  []WorkerRecord
	)
	statements := pipeline(byArguments, `SELECT set_config('cursor_tuple_fraction', '1', true)`)
	collect(statements.Queue(`
		SELECT b.id, `+originOfBatch+` AS origin, b.state, coalesce(b.ended_at, b.created_at) AS ended_at, b.label, b.exclusive, b.spec
		FROM batches b WHERE b.id = $1`, id), &batches)
	collect(statements.Queue(`SELECT p.id, p.n, p.queens, p.blocked FROM problems p WHERE `+problemsOfJobs(`j.batch_id = $1`)+` ORDER BY p.id`, id), &problems)
	collect(statements.Queue(`
		SELECT w.id, coalesce(w.name, '') AS name, w.host, w.pid, e.cpu, e.cores, e.os, e.build, e.go_version
		FROM processes w JOIN environments e ON e.id = w.environment_id
		WHERE w.id IN (SELECT worker_id FROM jobs WHERE batch_id = $1
			UNION SELECT s.worker_id FROM jobs j JOIN shards s ON s.job_id = j.id WHERE j.batch_id = $1 AND s.state = 'done')
		ORDER BY w.id`, id), &workers)
	e.jobs = declare[JobRecord](e.conn, statements, "exported_jobs", selectJobRecords, id)
	e.shards = declare[shardOfJob](e.conn, statements, "exported_shards", selectShardRecords, id)
	err := e.conn.SendBatch(ctx, statements).Close()
	batch, err := one(batches, err)
	batch.Problems, batch.Workers, e.sizes = problems, workers, map[ProblemID]int{}
	for _, problem := range problems {
		e.sizes[problem.ID] = problem.N
	}
	return batch, err
}

// countedJob is the [CountedJob] for a job's id, or NULL if there is no such job.
func countedJob(id string) string {
	return `(
		SELECT jsonb_build_object('origin', ` + originOfBatch + `,
			'place', (SELECT count(*) FROM jobs earlier WHERE earlier.batch_id = b.id AND earlier.id < counted.id))
		FROM jobs counted JOIN batches b ON b.id = counted.batch_id WHERE counted.id = ` + id + `)`
}

var selectJobRecords = `
	SELECT j.id, j.problem_id AS problem, j.board, j.method, j.goal, j.repeat, j.repeats, coalesce(j.solution_limit, 0) AS limit,
		coalesce(j.seed, 0) AS seed, j.first_unit, j.last_unit, coalesce(j.timeout_seconds, 0) AS timeout_seconds,
		CASE WHEN j.recount_of IS NOT NULL THEN coalesce(j.counted_job, ` + countedJob("j.recount_of") + `, '{}') END AS recount_of,
		` + storedState + ` AS state, j.cause, j.solutions, j.subtotal, j.cut_short, j.digest, j.examined,
		j.cpu_seconds, j.wall_seconds, j.loops, j.phases, j.started_at, j.finished_at,
		coalesce(j.worker_id, 0) AS worker, coalesce(j.kernel, '') AS kernel, j.mixed, j.beside,
		coalesce(j.program_build, '') AS program_build, j.untrained, j.keeps_own_solutions
	FROM jobs j JOIN batches b ON b.id = j.batch_id WHERE j.batch_id = $1 ORDER BY j.id`

const selectShardRecords = `
	SELECT s.job_id AS job, s.number, s.first_unit, s.last_unit, coalesce(s.turn, '') AS turn,
		` + shardAttempts + ` AS attempts, coalesce(s.errors, 0) AS errors, done.subtotal,
		coalesce(done.cpu_seconds, 0) AS cpu_seconds, coalesce(done.wall_seconds, 0) AS wall_seconds,
		coalesce(done.worker_id, 0) AS worker, coalesce(done.kernel, '') AS kernel
	FROM jobs j JOIN shards s ON s.job_id = j.id LEFT JOIN LATERAL (SELECT s.* WHERE s.state = 'done') done ON true
	WHERE j.batch_id = $1 ORDER BY s.job_id, s.turn NULLS FIRST, s.first_unit`

// exportSolutions gives each record whole solutions, unless one alone is too long for a record.
func (e *exporter) exportSolutions(ctx context.Context, shard *shardOfJob, n int) error {
	var (
		width   int
		packed  []byte
		columns []int32
	)
	rows, _ := e.conn.Query(ctx, `
		SELECT width, substring(packed FROM first FOR $3::int * width) FROM (
			SELECT k.width, k.packed, first FROM solution_blocks k, generate_series(1, length(k.packed), $3::int * k.width) first
			WHERE k.job_id = $1 AND k.shard = $2 ORDER BY k.number, first OFFSET 0) piece`,
		shard.Job, shard.Number, cmp.Or(ColumnsInRecord/n*n, ColumnsInRecord)) // the rows have its error too
	_, err := pgx.ForEachRow(rows, []any{&width, &packed}, func() error {
		columns = columns[:0]
		for digits := range slices.Chunk(packed, width) {
			columns = append(columns, unpack(digits))
		}
		return e.visit(Record{Solutions: columns})
	})
	return err
}
