package app

import (
	"context"

	"github.com/nqueens-batch/queens/internal/input"
	"github.com/nqueens-batch/queens/internal/ledger"
	"github.com/nqueens-batch/queens/solver"
	"github.com/nqueens-batch/queens/store"
)

func parseSample(sample string) (float64, error) {
	share, err := input.ParsePercent(sample)
	if err != nil || share == 0 || share > 1 {
		return 0, input.Errorf("the sample %s is not a share of the shards: write a percentage such as 1%% or 100%%",
			input.Quote(sample))
	}
	return share, nil
}

// Recount submits a batch that runs a sample of a count's shards again, such as
// "1%". It goes to the named pool, or else to wherever the count's batch is.
func (a *App) Recount(ctx context.Context, id store.JobID, sample, poolName string) (store.BatchID, error) {
	share, err := parseSample(sample)
	if err != nil {
		return 0, err
	}
	job, err := a.store.Job(ctx, id)
	switch {
	case err != nil:
		return 0, explainJobError(id, err)
	case job.Goal != solver.GoalCount:
		return 0, input.Errorf("job %d is not a count: "+
			"`queens solutions %[1]d --format list | queens verify -` checks its boards", id)
	case job.ShardsDone == 0:
		return 0, input.Errorf("job %d has no finished shard to recount yet: `queens status %d` shows its progress",
			id, job.Batch)
	}
	pool, err := a.followUpPool(ctx, job.Batch, poolName)
	if err != nil {
		return 0, err
	}
	if _, err := a.methodsNamed(job.Method); err != nil && pool == "" {
		return 0, err
	}
	if err := a.checkRedisIfPrivate(ctx, pool); err != nil {
		return 0, err
	}
	batch, err := a.store.Recount(ctx, job, share, pool)
	return batch, explainJobError(id, err)
}

// CheckRecounts returns the ledger of a job whose recount has ended. It fails if any recount of the job differs,
// since the latest sample may agree while an earlier one did not.
func (a *App) CheckRecounts(ctx context.Context, id store.JobID) (*ledger.Ledger, error) {
	own, err := a.OpenLedger(ctx, id)
	if err != nil {
		return nil, err
	}
	if err := own.Sum(); err != nil {
		return nil, err
	}
	return own, own.Err()
}

// RecountLedgers counts a sample of the ledgers' lines again in this process, such as "1%". It needs no server for files.
func RecountLedgers(
	ctx context.Context, config Config, query LedgerQuery, sample string, slots Slots, show func(Progress),
) (ledger.Recount, error) {
	share, err := parseSample(sample)
	if err != nil {
		return ledger.Recount{}, err
	}
	join, err := JoinLedgers(ctx, config, query)
	if err != nil {
		return ledger.Recount{}, err
	}
	method, task := join.Joined.Task()
	runner, err := localRunner(ctx, slots, method, task, show)
	if err != nil {
		return ledger.Recount{}, err
	}
	return join.Recount(ctx, share, runner)
}
