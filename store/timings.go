package store

import (
	"context"
	"strings"
	"time"

	"github.com/jackc/pgx/v5"

	"github.com/nqueens-batch/queens/solver"
)

// A ProblemID identifies a problem by its content, whatever it was named.
type ProblemID int64

// A Run is a job as the history of timings sees it. Of its progress it holds
// only the state, in which every open job reads as running.
type Run struct {
	Job
	Problem ProblemID
	Label   string
	// Repeats is how many repeats the job is one of. Above 1, a short solve is looped.
	Repeats int
}

// A Filter picks stored jobs. A zero field picks them all.
type Filter struct {
	Batches []BatchID
	Sizes   []int
	Methods []solver.Name
	Goal    solver.Goal
	Label   string
	// Machine is a host's name, or a part of a CPU model's name.
	Machine string
	// Build is the start of a build's name.
	Build  string
	Kernel solver.Kernel
	// Since and Until bound when the batch was submitted. Until is excluded.
	Since, Until time.Time
}

// An Order is the order in which runs arrive.
type Order string

// The orders. With AnyOrder the first run arrives before the last is found.
const (
	AnyOrder    Order = ""
	OldestFirst Order = " ORDER BY j.id"
)

// EachRun streams the jobs that the filter picks. A job that has not ended is
// picked only if the filter names its batch, label or date.
func (s *Store) EachRun(ctx context.Context, filter Filter, order Order, visit func(Run) error) error {
	var (
		run                 Run
		firstUnit, lastUnit *int64
		visitErr            error
	)
	// A plan made for one filter's values may be a thousand times too slow for another's.
	rows, _ := s.pool.Query(ctx, filter.query()+string(order), pgx.QueryExecModeCacheDescribe, filter.arguments()) // ForEachRow reports the error
	_, err := pgx.ForEachRow(rows, []any{
		(*int64)(&run.ID), (*int64)(&run.Batch), &run.Label, (*int64)(&run.Problem), &run.N, &run.Board,
		(*string)(&run.Method), (*string)(&run.Goal), &run.Repeat, &run.Repeats, &firstUnit, &lastUnit, &run.Limit, &run.Seed,
		&run.TimeoutSeconds, (*string)(&run.State), &run.Cause, &run.Solutions, &run.Subtotal, &run.CutShort,
		&run.Unique, (*int64)(&run.RecountOf),
		(*string)(&run.Check), &run.Examined, &run.CPUSeconds, &run.WallSeconds, &run.Loops, &run.Phases, &run.FinishedAt,
		&run.Host, &run.CPU, &run.Cores, &run.OS, &run.Build, &run.GoVersion, (*string)(&run.Kernel), &run.Beside, &run.Mixed,
	}, func() error {
		if firstUnit != nil {
			run.Units = &solver.Range{First: *firstUnit, Last: *lastUnit}
		}
		visitErr = visit(run)
		run = Run{}
		return visitErr
	})
	if visitErr != nil {
		return visitErr
	}
	return failedTo("read timings", err)
}

// LatestBatch returns the newest batch's id, or [ErrNotFound] if there is none.
func (s *Store) LatestBatch(ctx context.Context) (BatchID, error) {
	row, err := one(list[struct{ ID BatchID }](ctx, s, "find the latest batch", `SELECT id FROM batches ORDER BY id DESC LIMIT 1`))
	return row.ID, err
}

// HasAnyBatch reports whether at least one of the batches exists.
func (s *Store) HasAnyBatch(ctx context.Context, ids []BatchID) (bool, error) {
	row, err := one(list[struct{ Found bool }](ctx, s, "look for batches", `SELECT EXISTS (SELECT FROM batches WHERE id = ANY ($1)) AS found`, ids))
	return row.Found, err
}

func (f Filter) arguments() pgx.NamedArgs {
	return pgx.NamedArgs{
		"batches": f.Batches, "sizes": f.Sizes, "methods": f.Methods, "goal": f.Goal, "label": f.Label,
		"machine": f.Machine, "build": f.Build, "kernel": f.Kernel, "since": f.Since, "until": f.Until,
	}
}

// A conjunction is a list of SQL conditions that must all hold.
type conjunction []string

func (c *conjunction) addIf(wanted bool, condition string) {
	if wanted {
		*c = append(*c, condition)
	}
}

func (c conjunction) String() string { return strings.Join(append([]string{"true"}, c...), " AND ") }

// checkOfRun calls refuted, which is dear, only for the few jobs that it could apply to.
const checkOfRun = `CASE
	WHEN (j.recount_of IS NOT NULL OR j.turn_shards_left IS NOT NULL
			OR j.id IN (SELECT recount_of FROM jobs WHERE recount_of IS NOT NULL))
		AND (SELECT refuted(whole) FROM jobs whole WHERE whole.id = j.id) THEN 'disputed'
	ELSE coalesce(c.verdict, 'unchecked') END`

// query narrows the small tables first, so that jobs are reached through an
// index on their batch, their problem or their environment.
func (f Filter) query() string {
	const (
		onCPU  = `strpos(lower(e.cpu), lower(@machine)) > 0`
		onHost = `lower(w.host) = lower(@machine)`
	)
	var batches, environments, problems, jobs conjunction
	batches.addIf(len(f.Batches) > 0, `id = ANY (@batches)`)
	batches.addIf(f.Label != "", `label = @label`)
	batches.addIf(!f.Since.IsZero(), `created_at >= @since`)
	batches.addIf(!f.Until.IsZero(), `created_at < @until`)
	inBatches := `j.batch_id = ANY (ARRAY(SELECT id FROM batches WHERE ` + batches.String() + `))`

	environments.addIf(f.Build != "", `starts_with(e.build, @build)`)
	environments.addIf(f.Machine != "", `(`+onCPU+` OR e.id IN (SELECT w.environment_id FROM processes w WHERE `+onHost+`))`)

	problems.addIf(len(f.Sizes) > 0, `p.n = ANY (@sizes)`)
	problems.addIf(len(f.Sizes) == 0 && len(batches) > 0, `p.id IN (SELECT j.problem_id FROM jobs j WHERE `+inBatches+`)`)

	jobs.addIf(len(batches) > 0, inBatches)
	// "Has ended", worded as the conditions of jobs_answers and jobs_unanswered.
	jobs.addIf(len(batches) == 0, `(j.solutions IS NOT NULL OR (j.solutions IS NULL AND j.state <> 'open'))`)
	jobs.addIf(len(f.Sizes) > 0, `j.problem_id = ANY (ARRAY(SELECT id FROM problems WHERE n = ANY (@sizes)))`)
	jobs.addIf(len(f.Methods) > 0, `j.method = ANY (@methods)`)
	jobs.addIf(f.Goal != "", `j.goal = @goal`)
	jobs.addIf(f.Kernel != "", `j.kernel = @kernel`)
	jobs.addIf(f.Machine != "", `(`+onCPU+` OR `+onHost+`)`)
	jobs.addIf(len(environments) > 0,
		`j.state <> 'open' AND j.environment_id = ANY (ARRAY(SELECT e.id FROM environments e WHERE `+environments.String()+`))`)

	return `
	WITH checked AS MATERIALIZED (
		SELECT p.id AS problem_id, a.* FROM problems p, checked_answers_to(p.id) a WHERE ` + problems.String() + `
	)
	SELECT j.id, j.batch_id, b.label, j.problem_id, p.n, j.board,
		j.method, j.goal, j.repeat, j.repeats, j.first_unit, j.last_unit, coalesce(j.solution_limit, 0), coalesce(j.seed, 0),
		coalesce(j.timeout_seconds, 0), CASE j.state WHEN 'open' THEN 'running' ELSE j.state END, j.cause,
		j.solutions, j.subtotal, j.cut_short, j.unique_solutions, coalesce(j.recount_of, 0),
		` + checkOfRun + `, j.examined, j.cpu_seconds, j.wall_seconds, j.loops, j.phases, j.finished_at,
		coalesce(w.host, ''), coalesce(e.cpu, ''), coalesce(e.cores, 0), coalesce(e.os, ''), coalesce(e.build, ''),
		coalesce(e.go_version, ''), coalesce(j.kernel, ''), j.beside, j.mixed
	FROM jobs j
	JOIN batches b ON b.id = j.batch_id
	JOIN problems p ON p.id = j.problem_id
	LEFT JOIN processes w ON w.id = j.worker_id
	LEFT JOIN environments e ON e.id = j.environment_id
	LEFT JOIN checked c ON (c.problem_id, c.method, c.goal, c.solutions, c.digest) = (j.problem_id, j.method, j.goal, j.solutions, j.digest)
	WHERE ` + jobs.String()
}
