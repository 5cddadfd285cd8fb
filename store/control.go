package store

import (
	"context"
	"slices"

	"github.com/jackc/pgx/v5"
)

// Pause lets the batch's running shards finish and starts no more.
func (s *Store) Pause(ctx context.Context, id BatchID) error {
	statements := &pgx.Batch{}
	statements.Queue(`UPDATE batches SET state = 'paused' WHERE id = $1`, id)
	return s.change(ctx, "pause", id, statements, BatchRunning, BatchPaused)
}

// Resume lets the batch go on, in another pool if one is given.
func (s *Store) Resume(ctx context.Context, id BatchID, pool Pool) error {
	statements := &pgx.Batch{}
	if pool != "" {
		statements.Queue(`UPDATE batches SET shared_pool = $2 WHERE id = $1`, id, pool)
	}
	queueReopen(statements, id)
	return s.change(ctx, "resume", id, statements, BatchRunning, BatchPaused)
}

// Cancel ends the batch's open jobs. Their workers stop at the next renewal.
func (s *Store) Cancel(ctx context.Context, id BatchID) error {
	statements := &pgx.Batch{}
	statements.Queue(`UPDATE jobs SET state = 'cancelled' WHERE batch_id = $1 AND state = 'open'`, id)
	statements.Queue(`UPDATE batches SET state = 'cancelled', ended_at = coalesce(ended_at, now()) WHERE id = $1`, id)
	return s.change(ctx, "cancel", id, statements, BatchRunning, BatchPaused, BatchCancelled)
}

// Retry reopens the batch's failed and cancelled jobs, keeping their finished shards.
func (s *Store) Retry(ctx context.Context, id BatchID) error {
	statements := &pgx.Batch{}
	statements.Queue(`
		WITH reopened AS (
			UPDATE jobs SET state = CASE WHEN shards_done < shards OR turn_shards_left > 0 THEN 'open' ELSE 'done' END, cause = ''
			WHERE batch_id = $1 AND state IN ('failed', 'cancelled') RETURNING id
		)
		UPDATE shards s SET errors = NULL, lost_with = NULL, fatal_to = NULL
		FROM reopened j WHERE s.job_id = j.id AND (s.errors IS NOT NULL OR s.lost_with IS NOT NULL)`, id)
	queueReopen(statements, id)
	statements.Queue(closeBatches+` AND b.id = $1`, id)
	return s.change(ctx, "retry", id, statements, BatchRunning, BatchPaused, BatchCancelled, BatchFailed)
}

// Delete removes the batch and all that it stored. Recounts of its jobs stay,
// with nothing left to differ from.
func (s *Store) Delete(ctx context.Context, id BatchID) error {
	statements := &pgx.Batch{}
	statements.Queue(`UPDATE jobs r SET mismatches = 0 FROM jobs j WHERE j.batch_id = $1 AND r.recount_of = j.id AND r.mismatches > 0`, id)
	statements.Queue(`DELETE FROM shards s USING jobs j WHERE j.batch_id = $1 AND s.job_id = j.id`, id)
	statements.Queue(`DELETE FROM solution_blocks k USING jobs j WHERE j.batch_id = $1 AND k.job_id = j.id`, id)
	statements.Queue(`DELETE FROM jobs WHERE batch_id = $1`, id)
	statements.Queue(`DELETE FROM batches WHERE id = $1`, id)
	return s.change(ctx, "delete", id, statements, BatchRunning, BatchPaused, BatchDone, BatchCancelled, BatchFailed)
}

// queueReopen sets a batch running. Its queued shards are dispatched afresh,
// since their tickets may be gone or lie in another pool's queue.
func queueReopen(statements *pgx.Batch, id BatchID) {
	statements.Queue(`
		UPDATE shards s SET state = 'waiting' FROM jobs j
		WHERE s.state = 'queued' AND j.id = s.job_id AND j.batch_id = $1`, id)
	statements.Queue(`
		UPDATE batches own SET state = 'running', ended_at = NULL, opened_at = now(),
			recent_seconds = `+startingUsage("own.pool")+`, recent_shards = 0, recent_at = now()
		WHERE id = $1 AND state <> 'running'`, id)
}

// change runs the statements under the batch's lock, if it is in one of those states.
func (s *Store) change(ctx context.Context, action string, id BatchID, statements *pgx.Batch, from ...BatchState) error {
	err := pgx.BeginFunc(ctx, s.pool, func(tx pgx.Tx) error {
		var state BatchState
		err := tx.QueryRow(ctx, `SELECT state FROM batches WHERE id = $1 FOR NO KEY UPDATE`, id).Scan(&state)
		switch {
		case err != nil:
			return notFoundIfNoRows(err)
		case !slices.Contains(from, state):
			return &StateError{Batch: id, State: state}
		}
		return tx.SendBatch(ctx, statements).Close()
	})
	return failedTo(action, err)
}
