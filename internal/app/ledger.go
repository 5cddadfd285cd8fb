package app

import (
	"cmp"
	"context"
	"fmt"
	"math/big"

	"github.com/nqueens-batch/queens/internal/input"
	"github.com/nqueens-batch/queens/internal/render"
	"github.com/nqueens-batch/queens/solver"
	"github.com/nqueens-batch/queens/store"
)

// A Ledger is a job's shards, with the result of checking them.
type Ledger struct {
	Job    store.JobID `json:"job"`
	N      int         `json:"n"`
	Method solver.Name `json:"method"`
	// Sample is set for a recount of only some of a job's ranges, which leaves gaps.
	Sample bool `json:"sample,omitempty"`
	// Total is the sum of the subtotals.
	Total      store.Count `json:"total"`
	ShardsDone int         `json:"shards_done"`
	// Confirmed is the number of shards on which a recount agrees.
	Confirmed int           `json:"shards_confirmed"`
	Check     store.Check   `json:"check"`
	Flaws     []string      `json:"flaws"`
	Shards    []store.Entry `json:"shards"`
}

// Ledger lists a job's shards, and checks that they cover each of its units once and add up to its total.
func (a *App) Ledger(ctx context.Context, id store.JobID) (Ledger, error) {
	job, err := a.store.Job(ctx, id)
	if err != nil {
		return Ledger{}, explainJobError(id, err)
	}
	stored, err := a.store.Ledger(ctx, id)
	if err != nil {
		return Ledger{}, explainJobError(id, err)
	}
	methods, err := a.methodsNamed(job.Method)
	if err != nil {
		return Ledger{}, err
	}
	ledger := Ledger{
		Job: id, N: job.N, Method: job.Method, Check: job.Check, Shards: stored.Entries, Flaws: []string{},
		Sample: job.RecountOf != 0 && job.Solutions.Absent(),
	}
	// The units come from the method, so that a shard missing from either end shows too.
	ledger.checkCoverage(methods[0].Split(stored.Task, 1)[0].Range)
	ledger.checkTotal(stored.Subtotal)
	if job.Check == store.Disputed {
		ledger.Flaws = append(ledger.Flaws, fmt.Sprintf("its answer is disputed: `queens status %d` says why", job.Batch))
	}
	return ledger, nil
}

func (l *Ledger) checkCoverage(units solver.Range) {
	covered := units.First - 1
	gapUpTo := func(last int64) {
		if last > covered && !l.Sample {
			l.Flaws = append(l.Flaws, fmt.Sprintf("no shard covers units %d-%d", covered+1, last))
		}
	}
	for _, shard := range l.Shards {
		gapUpTo(shard.FirstUnit - 1)
		if shard.FirstUnit <= covered || shard.LastUnit < shard.FirstUnit || shard.LastUnit > units.Last {
			l.Flaws = append(l.Flaws, fmt.Sprintf("shard %d (units %d-%d) overlaps another or lies outside units %d-%d",
				shard.Shard, shard.FirstUnit, shard.LastUnit, units.First, units.Last))
		}
		covered = max(covered, shard.LastUnit)
	}
	gapUpTo(units.Last)
}

func (l *Ledger) checkTotal(recorded store.Count) {
	total := new(big.Int)
	for _, shard := range l.Shards {
		if !shard.Subtotal.Absent() {
			total.Add(total, shard.Subtotal.Int())
			l.ShardsDone++
		}
		if shard.Confirmed > 0 {
			l.Confirmed++
		}
	}
	l.Total = store.CountOf(total)
	if total.Cmp(recorded.Int()) != 0 {
		l.Flaws = append(l.Flaws, fmt.Sprintf("the subtotals add up to %s, but the job records %s", total, recorded))
	}
}

// Err is a failure if the ledger did not pass its checks.
func (l Ledger) Err() error {
	if len(l.Flaws) == 0 {
		return nil
	}
	return fmt.Errorf("the ledger of job %d fails its check: %s%s", l.Job, l.Flaws[0], render.If(len(l.Flaws) > 1, fmt.Sprintf(" (and %d more)", len(l.Flaws)-1)))
}

// Recount submits a batch that runs a sample of a count's ranges again, such as
// "1%". It goes to the named pool, or else to wherever the count's batch is.
func (a *App) Recount(ctx context.Context, id store.JobID, sample, poolName string) (store.BatchID, error) {
	share, err := input.ParsePercent(sample)
	if err != nil || share == 0 || share > 1 {
		return 0, input.Errorf("the sample %s is not a share of the shards: write a percentage such as 1%% or 100%%", input.Quote(sample))
	}
	job, err := a.store.Job(ctx, id)
	switch {
	case err != nil:
		return 0, explainJobError(id, err)
	case job.Goal != solver.GoalCount:
		return 0, input.Errorf("job %d is not a count: `queens solutions %[1]d --format list | queens verify -` checks its boards", id)
	case job.ShardsDone == 0:
		return 0, input.Errorf("job %d has no finished shard to recount yet: `queens status %d` shows its progress", id, job.Batch)
	}
	pool, err := a.followUpPool(ctx, job.Batch, poolName)
	if err != nil {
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
func (a *App) CheckRecounts(ctx context.Context, id store.JobID) (Ledger, error) {
	ledger, err := a.Ledger(ctx, id)
	return ledger, cmp.Or(err, ledger.Err())
}
