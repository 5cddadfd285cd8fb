package store

import (
	"context"
	"slices"

	"github.com/jackc/pgx/v5"
)

// Pause lets the batch's running shards finish and starts no more.
func (s *Store) Pause(ctx context.Context, id BatchID) error {
	statements := pipeline()
	statements.Queue(`UPDATE batches SET state = 'paused' WHERE id = $1`, id)
	return s.change(ctx, "pause", id, statements, BatchRunning, BatchPaused)
}

// Resume lets the batch go on, in another pool if one is given.
func (s *Store) Resume(ctx context.Context, id BatchID, pool Pool) error {
	statements := pipeline()
	if pool != "" {
		statements.Queue(`UPDATE batches SET shared_pool = $2 WHERE id = $1`, id, pool)
	}
	queueReopen(statements, id)
	return s.change(ctx, "resume", id, statements, BatchRunning, BatchPaused)
}

// Cancel ends the batch's open jobs. Their workers stop at the next renewal.
func (s *Store) Cancel(ctx context.Context, id BatchID) error {
	statements := pipeline(byIndex)
	// Rewriting a million jobs would keep the batch locked for half a minute. Those that stay open are read as cancelled.
	statements.Queue(`
		UPDATE jobs SET state = 'cancelled'
		WHERE id = ANY (ARRAY(SELECT id FROM jobs WHERE batch_id = $1 AND state = 'open' ORDER BY method, id LIMIT 5000))`, id)
	statements.Queue(`UPDATE batches SET state = 'cancelled', ended_at = coalesce(ended_at, now()) WHERE id = $1`, id)
	return s.change(ctx, "cancel", id, statements, BatchRunning, BatchPaused, BatchCancelled)
}

// Retry reopens the batch's failed and cancelled jobs, keeping their finished shards.
func (s *Store) Retry(ctx context.Context, id BatchID) error {
	statements := pipeline(byArguments)
	statements.Queue(`
		UPDATE shards s SET errors = NULL, lost_with = NULL, fatal_to = NULL FROM jobs j JOIN batches b ON b.id = j.batch_id
		WHERE b.id = $1 AND s.job_id = j.id AND (s.errors IS NOT NULL OR s.lost_with IS NOT NULL) AND `+storedState+` IN ('failed', 'cancelled')`, id)
	statements.Queue(`
		UPDATE jobs SET state = CASE WHEN shards_done < shards OR turn_shards_left > 0 THEN 'open' ELSE 'done' END, cause = ''
		WHERE batch_id = $1 AND state IN ('failed', 'cancelled')`, id)
	statements.Queue(`UPDATE batches SET open_methods = NULL WHERE id = $1`, id)
	queueReopen(statements, id)
	statements.Queue(closeBatches(`b.id = $1`), id)
	return s.change(ctx, "retry", id, statements, BatchRunning, BatchPaused, BatchCancelled, BatchFailed)
}

// Delete removes each batch in turn with all that it stored, and then the boards that no other batch uses. It passes over
// those that do not exist, and returns how many are gone. Recounts of their jobs stay, with nothing left to differ from.
// If Delete fails, it may leave a batch cancelled.
func (s *Store) Delete(ctx context.Context, ids []BatchID) (int, error) {
	for gone, id := range ids {
		if err := s.deleteBatch(ctx, id); err != nil {
			return gone, err
		}
	}
	return len(ids), s.deleteUnusedProblems(ctx)
}

func (s *Store) deleteBatch(ctx context.Context, id BatchID) error {
	const lock = `SELECT FROM batches WHERE id = $1 FOR NO KEY UPDATE`
	// Deleting a large batch takes long. So every claim is ended first, and then no worker waits for the batch's lock.
	statements := pipeline(byIndex)
	statements.Queue(lock, id)
	statements.Queue(`UPDATE batches SET state = 'cancelled', ended_at = now() WHERE id = $1 AND state IN ('running', 'paused')`, id)
	statements.Queue(`UPDATE shards s SET state = 'waiting' WHERE s.state IN ('queued', 'running') AND `+batchOfShard+` = $1`, id)
	if err := s.send(ctx, "delete", statements); err != nil {
		return err
	}
	statements = pipeline(byArguments)
	statements.Queue(lock, id)
	statements.Queue(`UPDATE jobs r SET mismatches = 0 FROM jobs j WHERE j.batch_id = $1 AND r.recount_of = j.id AND r.mismatches > 0`, id)
	statements.Queue(`DELETE FROM shards s USING jobs j WHERE j.batch_id = $1 AND s.job_id = j.id`, id)
	statements.Queue(`DELETE FROM solution_blocks k USING jobs j WHERE j.batch_id = $1 AND k.job_id = j.id`, id)
	statements.Queue(`DELETE FROM jobs WHERE batch_id = $1`, id)
	statements.Queue(`DELETE FROM batches WHERE id = $1`, id)
	return s.send(ctx, "delete", statements)
}

const batchOfShard = `(SELECT batch_id FROM jobs WHERE id = s.job_id)`

// queueReopen sets a batch running. Its queued shards are dispatched again,
// since their tickets may be gone or lie in another pool's queue.
func queueReopen(statements *pgx.Batch, id BatchID) {
	statements.Queue(`UPDATE shards s SET state = 'waiting' WHERE s.state = 'queued' AND `+batchOfShard+` = $1`, id)
	statements.Queue(`
		UPDATE batches own SET state = 'running', ended_at = NULL, end_logged = false, opened_at = now(),
			recent_seconds = `+startingUsage("own.pool", "own.priority")+`, recent_shards = 0, recent_at = now()
		WHERE id = $1 AND state <> 'running'`, id)
}

// change runs the statements under the batch's lock, if it is in one of those states and was not imported.
func (s *Store) change(ctx context.Context, action string, id BatchID, statements *pgx.Batch, from ...BatchState) error {
	return s.transact(ctx, action, begin, func(conn *pgx.Conn) (*pgx.Batch, error) {
		var state BatchState
		var imported bool
		err := conn.QueryRow(ctx, `SELECT state, origin_installation IS NOT NULL FROM batches WHERE id = $1 FOR NO KEY UPDATE`, id).
			Scan(&state, &imported)
		if imported {
			return nil, ErrImported
		}
		if err == nil && !slices.Contains(from, state) {
			return nil, &StateError{Batch: id, State: state}
		}
		return statements, notFoundIfNoRows(err)
	})
}
