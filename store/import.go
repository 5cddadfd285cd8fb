package store

import (
	"cmp"
	"context"
	"errors"

	"github.com/jackc/pgx/v5"

	"github.com/nqueens-batch/queens/solver"
)

// An ImportedBatch says what became of a batch in [Store.Import].
type ImportedBatch struct {
	// From is its id in the records, and To its id here.
	From BatchID `json:"from"`
	To   BatchID `json:"to"`
	// Existed is set if the batch was here already, so that nothing was added.
	Existed bool `json:"existed"`
	// Outdated is set if the batch that was here has fewer finished shards than the records, which were made after a retry.
	Outdated bool `json:"outdated,omitempty"`
	// Differs is the first job that is done both in the records and in the batch that was here, but with another answer.
	Differs *JobMapping `json:"differs,omitempty"`
	// Jobs is empty if the batch existed.
	Jobs []JobMapping `json:"jobs"`
}

// A JobMapping says that Count consecutive ids in the records, starting at From, became those starting at To.
type JobMapping struct {
	From  JobID `json:"from"`
	To    JobID `json:"to"`
	Count int64 `json:"count"`
}

// batchOfOrigin finds the batch with an origin, whether it was submitted here or imported.
func batchOfOrigin(installation, batch, submittedAt string) string {
	return `
	SELECT id FROM batches WHERE (id, created_at) = (` + batch + `, ` + submittedAt + `) AND origin_installation IS NULL
		AND ` + installation + ` = (SELECT id FROM installation)
	UNION ALL
	SELECT id FROM batches WHERE (origin_installation, origin_batch, created_at) = (` + installation + `, ` + batch + `, ` + submittedAt + `)`
}

// Import stores a batch, whole or not at all, unless it is here already. read passes the batch's other records to add.
//
// The caller must have checked that the records fit together, and that their solutions are valid and whole.
// Answers are then checked when they are read, like all others.
func (s *Store) Import(ctx context.Context, batch BatchRecord, read func(add func(Record) error) error) (ImportedBatch, error) {
	origin := batch.Origin
	for {
		id, err := value[BatchID](ctx, s, "look for the batch", batchOfOrigin("$1", "$2", "$3"), origin.Installation, origin.Batch, origin.SubmittedAt)
		if err == nil {
			return s.compareWithExisting(ctx, ImportedBatch{From: batch.ID, To: id, Existed: true, Jobs: []JobMapping{}}, read)
		}
		if !errors.Is(err, ErrNotFound) {
			return ImportedBatch{}, err
		}
		imported, err := s.importNew(ctx, batch, read)
		if !errors.Is(err, errOvertaken) {
			return imported, err
		}
	}
}

// errOvertaken means that, just now, another import has stored the batch or one of its problems has been deleted.
var errOvertaken = errors.New("another change came first")

func (s *Store) importNew(ctx context.Context, batch BatchRecord, read func(add func(Record) error) error) (ImportedBatch, error) {
	if err := s.saveShared(ctx, batch); err != nil {
		return ImportedBatch{}, err
	}
	l := &loader{ctx: ctx, result: ImportedBatch{From: batch.ID}}
	var readErr error
	err := s.transact(ctx, "import a batch", begin+waitForFiles, func(conn *pgx.Conn) (*pgx.Batch, error) {
		l.conn = conn
		if err := l.start(batch); err != nil {
			return nil, err
		}
		var addErr error
		readErr = read(func(record Record) error {
			addErr = l.add(record)
			return addErr
		})
		if addErr != nil {
			readErr = nil
		}
		if err := cmp.Or(addErr, readErr); err != nil {
			return nil, err
		}
		l.endJob()
		if err := l.flush(); err != nil {
			return nil, err
		}
		return l.lastStatements(), nil
	})
	if err == nil && l.shardsInAll >= analyseFromShards {
		s.updateStatistics(ctx)
	}
	return l.result, cmp.Or(readErr, err)
}

// saveShared commits the problems and environments, which batches share, so that a long import keeps nobody waiting for them.
func (s *Store) saveShared(ctx context.Context, batch BatchRecord) error {
	var problems []solver.Problem
	for _, problem := range batch.Problems {
		problems = append(problems, problem.Problem())
	}
	if err := s.saveProblems(ctx, problems); err != nil {
		return err
	}
	statements := pipeline(notDurable) // the batch's commit makes this one durable too
	statements.Queue(`
		INSERT INTO environments (cpu, cores, os, build, go_version)
		SELECT DISTINCT cpu, cores, os, build, go_version FROM `+workerRecords+` ORDER BY 1, 2, 3, 4, 5 ON CONFLICT DO NOTHING`, listOf(batch.Workers))
	return s.send(ctx, "store the conditions", statements)
}

const workerRecords = `jsonb_to_recordset($1) AS w (id bigint, name text, host text, pid int, cpu text, cores int, os text, build text, go_version text)`

// listOf is never nil, which would be NULL.
func listOf[Item any](items []Item) []Item { return append([]Item{}, items...) }

// start stores the batch's own row and its workers, and finds the ids that its problems have here.
func (l *loader) start(batch BatchRecord) error {
	type problemKey struct {
		ID          ProblemID   `json:"id"`
		Fingerprint fingerprint `json:"fingerprint"`
	}
	l.hosts = map[ProcessID]string{}
	for _, worker := range batch.Workers {
		l.hosts[worker.ID] = worker.Host
	}
	var keys []problemKey
	for _, problem := range batch.Problems {
		keys = append(keys, problemKey{problem.ID, fingerprintOf(problem.Problem())})
	}
	var (
		problems []localProblem
		workers  []localWorker
	)
	origin, statements := batch.Origin, pipeline(byArguments)
	statements.Queue(`
		INSERT INTO batches (origin_installation, origin_batch, created_at, opened_at, ended_at, state, label, exclusive, spec,
			priority, methods, min_n, max_n, jobs, shards, cost)
		VALUES ($1, $2, $3, $3, $4, $5, $6, $7, nullif($8::jsonb, 'null'), 0, '{}', 0, 0, 0, 0, 0) ON CONFLICT DO NOTHING RETURNING id`,
		origin.Installation, origin.Batch, origin.SubmittedAt, batch.EndedAt, batch.State, batch.Label, batch.Exclusive, batch.Spec).
		QueryRow(func(row pgx.Row) error {
			if err := row.Scan(&l.result.To); !errors.Is(err, pgx.ErrNoRows) {
				return err
			}
			return errOvertaken
		})
	collect(statements.Queue(`
		SELECT k.id AS foreign_id, p.id, p.n FROM jsonb_to_recordset($1) AS k (id bigint, fingerprint bytea)
		JOIN problems p USING (fingerprint) FOR KEY SHARE OF p`, keys), &problems)
	collect(statements.Queue(`
		WITH worker AS MATERIALIZED (
			SELECT w.id AS foreign_id, nextval(pg_get_serial_sequence('processes', 'id')) AS id, e.id AS environment, w.name, w.host, w.pid
			FROM `+workerRecords+` JOIN environments e USING (cpu, cores, os, build, go_version)
		), stored AS (
			INSERT INTO processes (id, role, name, host, pid, environment_id, pool, methods, slots, kernel, alive_until, gone) OVERRIDING SYSTEM VALUE
			SELECT id, 'worker', name, host, pid, environment, '', '{}', 0, '', now(), true FROM worker
		)
		SELECT foreign_id, id, environment FROM worker`, listOf(batch.Workers)), &workers)
	if err := l.conn.SendBatch(l.ctx, statements).Close(); err != nil {
		return err
	}
	if len(problems) < len(keys) {
		return errOvertaken
	}
	if len(workers) < len(batch.Workers) {
		return errors.New("the conditions of its workers are gone, as after a failover: try again")
	}
	l.problems, l.workers = map[ProblemID]localProblem{}, map[ProcessID]localWorker{}
	for _, problem := range problems {
		l.problems[problem.ForeignID] = problem
	}
	for _, worker := range workers {
		l.workers[worker.ForeignID] = worker
	}
	return nil
}

// lastStatements work out all that follows from the batch's jobs and shards.
func (l *loader) lastStatements() *pgx.Batch {
	statements := pipeline()
	statements.Queue(`
		UPDATE batches b SET (methods, min_n, max_n, jobs, shards, shards_done) = (
			SELECT $2::text[], min(p.n), max(p.n), count(*), sum(j.shards), sum(j.shards_done)
			FROM jobs j JOIN problems p ON p.id = j.problem_id WHERE j.batch_id = b.id)
		WHERE b.id = $1`, l.result.To, l.methods)
	// A recount may arrive before the job that it checks, or after it. These are the recounts that this batch may complete.
	const recounts = `
		SELECT id FROM jobs WHERE batch_id = $1 AND counted_job IS NOT NULL
		UNION SELECT j.id FROM batches b JOIN jobs j ON j.counted_job IS NOT NULL AND j.counted_job -> 'origin' ->> 'installation' = b.origin_installation
			AND j.counted_job -> 'origin' ->> 'batch' = b.origin_batch::text WHERE b.id = $1`
	statements.Queue(`
		UPDATE jobs r SET recount_of = j.id
		FROM jobs named, jsonb_to_record(named.counted_job -> 'origin') AS o (installation text, batch bigint, submitted_at timestamptz), LATERAL (
			SELECT * FROM jobs WHERE batch_id = (`+batchOfOrigin("o.installation", "o.batch", "o.submitted_at")+` LIMIT 1)
			ORDER BY id OFFSET (named.counted_job ->> 'place')::int LIMIT 1) j
		WHERE named.id = ANY (ARRAY(`+recounts+`)) AND r.id = named.id
			AND j.batch_id <> r.batch_id AND (j.problem_id, j.method, j.goal) = (r.problem_id, r.method, r.goal)`, l.result.To)
	statements.Queue(`
		WITH paired AS (
			UPDATE shards r SET recounts = o.number FROM jobs j JOIN shards o ON o.job_id = j.recount_of
			WHERE j.id = ANY (ARRAY(`+recounts+`)) AND r.job_id = j.id AND o.turn IS NULL AND o.state = 'done'
				AND r.turn IS NULL AND (o.first_unit, o.last_unit) = (r.first_unit, r.last_unit)
			RETURNING r.job_id, r.subtotal <> o.subtotal AS differs
		)
		UPDATE jobs j SET mismatches = p.mismatches
		FROM (SELECT job_id, count(*) FILTER (WHERE differs) AS mismatches FROM paired GROUP BY job_id) p WHERE j.id = p.job_id`, l.result.To)
	return statements
}
