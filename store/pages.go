package store

import "context"

// A Page is some consecutive items of a list.
type Page struct {
	// Offset is how many items come before it.
	Offset int64
	Limit  int64
}

// BatchPage lists some of the batches, the unfinished first and then the newest, and counts them all.
func (s *Store) BatchPage(ctx context.Context, page Page) (batches []Batch, total int64, err error) {
	if total, err = value[int64](ctx, s, "count batches", `SELECT count(*) FROM batches`); err != nil {
		return nil, 0, err
	}
	const order = ` ORDER BY b.` + unfinished + ` DESC, b.id DESC`
	batches, err = list[Batch](ctx, s, "list batches", selectBatches(`SELECT * FROM batches b`+order+` OFFSET $1 LIMIT $2`)+order, page.Offset, page.Limit)
	return batches, total, err
}

// JobPage lists some of a batch's jobs, in the order in which they are dispatched.
func (s *Store) JobPage(ctx context.Context, batch BatchID, page Page) ([]Job, error) {
	ids, err := value[[]int64](ctx, s, "find a page of jobs",
		`SELECT ARRAY(SELECT id FROM jobs WHERE batch_id = $1 ORDER BY id OFFSET $2 LIMIT $3)`, batch, page.Offset, page.Limit)
	if err != nil {
		return nil, err
	}
	return s.jobsWhere(ctx, `j.id = ANY ($1)`, ids)
}

// LedgerPage lists some of a job's shards. They come by number, which the
// primary key reaches at once, whereas the order of units takes a sort of them all.
func (s *Store) LedgerPage(ctx context.Context, id JobID, page Page) ([]Entry, error) {
	return list[Entry](ctx, s, "read a page of the ledger",
		selectEntries+` AND s.number > $2::bigint AND s.number <= $2::bigint + $3::bigint ORDER BY s.number`, id, page.Offset, page.Limit)
}
