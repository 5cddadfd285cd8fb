package store

import "context"

// A Page is some consecutive items of a list.
type Page struct {
	// Offset is how many items come before it.
	Offset int64
	Limit  int64
}

// A BatchFilter picks batches. A zero field picks them all.
type BatchFilter struct {
	Label string
	State BatchState
}

// BatchPage lists some of the batches that the filter picks, the unfinished ones first, and counts them all.
func (s *Store) BatchPage(ctx context.Context, filter BatchFilter, page Page) (batches []Batch, total int64, err error) {
	const picked = ` FROM batches b WHERE $1 IN ('', label) AND $2 IN ('', state)`
	total, err = value[int64](ctx, s, "count batches", `SELECT count(*)`+picked, filter.Label, filter.State)
	if err != nil {
		return nil, 0, err
	}
	const order = ` ORDER BY b.` + unfinished + ` DESC, b.id DESC`
	batches, err = list[Batch](ctx, s, "list batches", selectBatches(`SELECT *`+picked+order+` OFFSET $3 LIMIT $4`)+order,
		filter.Label, filter.State, page.Offset, page.Limit)
	return batches, total, err
}

// A NamedBoard is a board of the user's own, with one of the jobs that solve it.
type NamedBoard struct {
	Batch BatchID
	Name  string
	Job   JobID
}

// NamedBoards lists the batches' boards that have a name, in the order in which they were given.
func (s *Store) NamedBoards(ctx context.Context, ids ...BatchID) ([]NamedBoard, error) {
	// All of a batch's boards have names or none has, so one job tells whether the rest need be read.
	return list[NamedBoard](ctx, s, "list the named boards", `
		SELECT b.id AS batch, named.* FROM unnest($1::bigint[]) b (id), LATERAL (
			SELECT board AS name, min(id) AS job FROM jobs WHERE batch_id = b.id
				AND (SELECT board FROM jobs WHERE batch_id = b.id ORDER BY batch_id LIMIT 1) <> '' GROUP BY board, problem_id) named
		ORDER BY named.job`, ids)
}

// DisputedBatches picks those of the batches that hold a disputed answer. It starts from such answers, and so reads no other job.
func (s *Store) DisputedBatches(ctx context.Context, ids []BatchID) ([]BatchID, error) {
	const ofTheirSizes = `EXISTS (SELECT FROM batches b WHERE b.id = ANY ($1) AND p.n BETWEEN b.min_n AND b.max_n)`
	return value[[]BatchID](ctx, s, "look for disputed batches", `
		WITH `+checkedAnswers(ofTheirSizes)+`
		SELECT ARRAY(
			SELECT j.batch_id FROM checked c, LATERAL (
				SELECT j.batch_id FROM jobs j
				WHERE (j.problem_id, j.method, j.goal, j.solutions, j.digest) = (c.problem_id, c.method, c.goal, c.solutions, c.digest) OFFSET 0) j
			WHERE c.verdict = 'disputed' AND j.batch_id = ANY ($1)
			UNION SELECT j.batch_id FROM jobs j WHERE `+isRefuted+` AND j.batch_id = ANY ($1))`, ids)
}

// Jobs reads those of the jobs that exist.
func (s *Store) Jobs(ctx context.Context, ids []JobID) ([]Job, error) {
	return s.jobsWhere(ctx, `j.id = ANY ($1)`, ids)
}

// JobPage lists some of a batch's jobs, in the order in which they are dispatched.
func (s *Store) JobPage(ctx context.Context, batch BatchID, page Page) ([]Job, error) {
	ids, err := value[[]JobID](ctx, s, "find a page of jobs",
		`SELECT ARRAY(SELECT id FROM jobs WHERE batch_id = $1 ORDER BY id OFFSET $2 LIMIT $3)`, batch, page.Offset, page.Limit)
	if err != nil {
		return nil, err
	}
	return s.Jobs(ctx, ids)
}

// LedgerPage lists some of a job's shards. They come by number, which the
// primary key reaches at once, whereas the order of units takes a sort of them all.
func (s *Store) LedgerPage(ctx context.Context, id JobID, page Page) ([]Entry, error) {
	return list[Entry](ctx, s, "read a page of the ledger",
		selectEntries+` AND s.number > $2::bigint AND s.number <= $2::bigint + $3::bigint ORDER BY s.number`, id, page.Offset, page.Limit)
}

// Labels lists each label that a batch has.
func (s *Store) Labels(ctx context.Context) ([]string, error) {
	return value[[]string](ctx, s, "list the labels", `SELECT ARRAY(SELECT DISTINCT label FROM batches WHERE label <> '' ORDER BY 1)`)
}
