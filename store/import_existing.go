package store

import (
	"context"

	"github.com/nqueens-batch/queens/solver"
)

// A storedAnswer is what a job has found so far.
type storedAnswer struct {
	ID               JobID
	State            JobState
	Subtotal, Digest Count
}

func (a storedAnswer) contradicts(job JobRecord) bool {
	if a.State != JobDone || job.State != JobDone {
		return false
	}
	return a.Subtotal.Int().Cmp(job.Subtotal.Int()) != 0 || job.Goal == solver.GoalAll && a.Digest.Int().Uint64() != job.Digest
}

// compareWithExisting pairs the jobs of the records with those of the batch that is here, by their order.
func (s *Store) compareWithExisting(ctx context.Context, found ImportedBatch, read func(add func(Record) error) error) (ImportedBatch, error) {
	answers, err := list[storedAnswer](ctx, s, "read the batch's answers",
		`SELECT id, state, subtotal, digest FROM jobs WHERE batch_id = $1 ORDER BY id`, found.To)
	if err != nil {
		return found, err
	}
	var done int64
	err = read(func(record Record) error {
		if shard := record.Shard; shard != nil && shard.Turn == "" && !shard.Subtotal.Absent() {
			done++
		}
		if job := record.Job; job != nil && len(answers) > 0 {
			if found.Differs == nil && answers[0].contradicts(*job) {
				found.Differs = &JobMapping{From: job.ID, To: answers[0].ID, Count: 1}
			}
			answers = answers[1:]
		}
		return nil
	})
	if err != nil {
		return found, err
	}
	here, err := s.Batch(ctx, found.To)
	found.Outdated = here.ShardsDone < done
	return found, err
}
