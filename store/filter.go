package store

import (
	"context"
	"fmt"
	"strings"
	"time"

	"github.com/jackc/pgx/v5"

	"github.com/nqueens-batch/queens/solver"
)

// A Filter picks stored jobs. A zero field picks them all.
type Filter struct {
	// Batches picks the batches whose ids lie in any of the ranges.
	Batches []solver.Range
	Sizes   []int
	Methods []solver.Name
	Goal    solver.Goal
	Label   string
	// Machine is a host's or a worker's name, or a part of a CPU model's name.
	Machine string
	// Build is the start of a build's name.
	Build  string
	Kernel solver.Kernel
	// Since and Until bound when the batch was submitted. Until is excluded.
	Since, Until time.Time
}

// InBatch picks the jobs of one batch.
func InBatch(id BatchID) Filter {
	return Filter{Batches: []solver.Range{{First: int64(id), Last: int64(id)}}}
}

// An Order is the order in which jobs arrive.
type Order string

// The orders. With AnyOrder the first job arrives before the last is found.
const (
	AnyOrder    Order = ""
	OldestFirst Order = " ORDER BY j.id"
)

// EachJob streams the jobs that the filter picks. A job that has not ended is
// picked only if the filter names its batch, label or date.
func (s *Store) EachJob(ctx context.Context, filter Filter, order Order, visit func(Job) error) error {
	query, arguments := filter.query()
	return each(ctx, s, "read jobs", visit, query+string(order), arguments)
}

// A conjunction is a list of SQL conditions that must all hold.
type conjunction []string

func (c *conjunction) addIf(wanted bool, condition string) {
	if wanted {
		*c = append(*c, condition)
	}
}

func (c conjunction) String() string { return strings.Join(append([]string{"true"}, c...), " AND ") }

// conditions are a filter in SQL.
type conditions struct {
	// Those on jobs j need the job's worker w and environment e. They include those on its problem p, but not those on its batch.
	batches, problems, jobs conjunction
	arguments               pgx.NamedArgs
}

// conditions narrow the small tables first, so that jobs are reached through an
// index on their batch, their problem or their environment.
func (f Filter) conditions() conditions {
	arguments := pgx.NamedArgs{}
	arg := func(value any) string {
		name := fmt.Sprint("a", len(arguments))
		arguments[name] = value
		return "@" + name
	}
	onCPU, onHost := `strpos(lower(e.cpu), lower(`+arg(f.Machine)+`)) > 0`, `lower(`+arg(f.Machine)+`) IN (lower(w.host), lower(w.name))`

	var batches, problems, jobs conjunction
	batches.addIf(len(f.Batches) > 0, `id = ANY (ARRAY(SELECT b.id FROM `+ranges(arg(f.Batches))+`, LATERAL (`+batchesInRange+` OFFSET 0) b))`)
	batches.addIf(f.Label != "", `label = `+arg(f.Label))
	batches.addIf(!f.Since.IsZero(), `created_at >= `+arg(f.Since))
	batches.addIf(!f.Until.IsZero(), `created_at < `+arg(f.Until))

	problems.addIf(len(f.Sizes) > 0, `p.n = ANY (`+arg(f.Sizes)+`)`)
	jobs.addIf(len(problems) > 0, `j.problem_id = ANY (ARRAY(SELECT p.id FROM problems p WHERE `+problems.String()+`))`)
	jobs.addIf(len(f.Methods) > 0, `j.method = ANY (`+arg(f.Methods)+`)`)
	jobs.addIf(f.Goal != "", `j.goal = `+arg(f.Goal))
	jobs.addIf(f.Kernel != "", `j.kernel = `+arg(f.Kernel))
	jobs.addIf(f.Machine != "", `(`+onCPU+` OR `+onHost+`)`)
	jobs.addIf(f.Machine != "", inEnvironments(`(`+onCPU+` OR e.id IN (SELECT w.environment_id FROM processes w WHERE `+onHost+`))`))
	build := arg(f.Build)
	jobs.addIf(f.Build != "", `(j.program_build IS NULL AND `+inEnvironments(`starts_with(e.build, `+build+`)`)+`
		OR j.program_build IS NOT NULL AND starts_with(j.program_build, `+build+`))`)
	return conditions{batches, problems, jobs, arguments}
}

// inEnvironments holds for the jobs j that ran in an environment e that meets the condition.
func inEnvironments(condition string) string {
	return `j.state <> 'open' AND j.environment_id = ANY (ARRAY(SELECT e.id FROM environments e WHERE ` + condition + `))`
}

// query reads the jobs that the filter picks.
func (f Filter) query() (string, pgx.NamedArgs) {
	c := f.conditions()
	inBatches := `j.batch_id = ANY (ARRAY(SELECT id FROM batches WHERE ` + c.batches.String() + `))`
	c.problems.addIf(len(c.problems) == 0 && len(c.batches) > 0, problemsOfJobs(inBatches))
	c.jobs.addIf(len(c.batches) > 0, inBatches)
	// This means "has ended". It is written as the conditions of the indexes jobs_answers and jobs_unanswered.
	c.jobs.addIf(len(c.batches) == 0, `(j.solutions IS NOT NULL OR (j.solutions IS NULL AND j.state <> 'open'))`)
	return selectJobs(c.problems.String(), c.jobs.String()), c.arguments
}

// BatchesMatching lists the batches in which the filter picks at least one job, ended or not. The oldest is first.
func (s *Store) BatchesMatching(ctx context.Context, filter Filter) ([]Batch, error) {
	c := filter.conditions()
	c.batches.addIf(len(c.jobs) > 0, `id IN (SELECT j.batch_id FROM jobs j
		LEFT JOIN processes w ON `+onlyWorker+` LEFT JOIN environments e ON e.id = j.environment_id WHERE `+c.jobs.String()+`)`)
	return list[Batch](ctx, s, "list batches", selectBatches(`SELECT * FROM batches WHERE `+c.batches.String())+` ORDER BY b.id`, c.arguments)
}

// ranges is a table r of the [solver.Range] values in an argument.
func ranges(argument string) string {
	return `jsonb_to_recordset(` + argument + `) AS r ("First" bigint, "Last" bigint)`
}

const batchesInRange = `SELECT id FROM batches WHERE id BETWEEN r."First" AND r."Last"`

// EmptyBatchRanges returns those of the ranges of ids that hold no batch.
func (s *Store) EmptyBatchRanges(ctx context.Context, ids []solver.Range) ([]solver.Range, error) {
	return list[solver.Range](ctx, s, "look for batches", `SELECT r.* FROM `+ranges("$1")+` WHERE (`+batchesInRange+` LIMIT 1) IS NULL`, ids)
}

// HasMethod reports whether any batch names the method.
func (s *Store) HasMethod(ctx context.Context, name solver.Name) (bool, error) {
	return value[bool](ctx, s, "look for a method", `SELECT EXISTS (SELECT FROM batches WHERE $1 = ANY (methods))`, name)
}

// LatestBatch returns the newest batch's id, or 0 if there is none.
func (s *Store) LatestBatch(ctx context.Context) (BatchID, error) {
	return value[BatchID](ctx, s, "find the latest batch", `SELECT coalesce(max(id), 0) FROM batches`)
}
