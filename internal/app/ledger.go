package app

import (
	"context"
	"fmt"
	"math/big"

	"github.com/nqueens-batch/queens/internal/input"
	"github.com/nqueens-batch/queens/internal/render"
	"github.com/nqueens-batch/queens/solver"
	"github.com/nqueens-batch/queens/store"
)

// mostFlaws is how many flaws a ledger describes.
const mostFlaws = 100

// A Ledger is a job's shards, with the result of checking them.
type Ledger struct {
	Job    store.JobID `json:"job"`
	N      int         `json:"n"`
	Method solver.Name `json:"method"`
	// Sample is set for a recount of only some of a job's ranges, which leaves gaps.
	Sample bool        `json:"sample,omitempty"`
	Check  store.Check `json:"check"`
	// Shards is always empty. [App.ReadLedger] streams them, and fills in the fields below.
	Shards []store.Entry `json:"shards"`

	// Total is the sum of the subtotals.
	Total      store.Count `json:"total"`
	ShardsRead int         `json:"-"`
	ShardsDone int         `json:"shards_done"`
	// Confirmed is the number of shards on which a recount agrees.
	Confirmed int      `json:"shards_confirmed"`
	Flaws     []string `json:"flaws"`

	batch store.BatchID
	// units are all that the job has, and covered is the last of them that the shards so far have reached.
	units     solver.Range
	covered   int64
	flawCount int
}

// OpenLedger says what a job's ledger is, without reading its shards.
func (a *App) OpenLedger(ctx context.Context, id store.JobID) (*Ledger, error) {
	job, err := a.store.Job(ctx, id)
	if err != nil {
		return nil, explainJobError(id, err)
	}
	task, err := a.store.TaskOf(ctx, id)
	if err != nil {
		return nil, explainJobError(id, err)
	}
	methods, err := a.methodsNamed(job.Method)
	if err != nil {
		return nil, err
	}
	// The units come from the method, so that a shard missing from either end shows too.
	units := methods[0].Split(task, 1)[0].Range
	return &Ledger{
		Job: id, N: job.N, Method: job.Method, Sample: job.RecountOf != 0 && job.Solutions.Absent(), Check: job.Check,
		Shards: []store.Entry{}, Flaws: []string{}, batch: job.Batch, units: units, covered: units.First - 1,
	}, nil
}

// ReadLedger streams the shards. It checks that they cover each of the job's units once, and add up to its total.
func (a *App) ReadLedger(ctx context.Context, l *Ledger, visit func(store.Entry) error) error {
	total := new(big.Int)
	recorded, err := a.store.EachEntry(ctx, l.Job, func(shard store.Entry) error {
		l.checkUnits(shard)
		l.ShardsRead++
		if !shard.Subtotal.Absent() {
			total.Add(total, shard.Subtotal.Int())
			l.ShardsDone++
		}
		if shard.Confirmed > 0 {
			l.Confirmed++
		}
		return visit(shard)
	})
	if err != nil {
		return explainJobError(l.Job, err)
	}
	l.checkCoveredUpTo(l.units.Last)
	l.Total = store.CountOf(total)
	if total.Cmp(recorded.Int()) != 0 {
		l.addFlaw("the subtotals add up to %s, but the job records %s", total, recorded)
	}
	if l.Check == store.Disputed {
		l.addFlaw("its answer is disputed: `queens status %d` says why", l.batch)
	}
	return nil
}

func (l *Ledger) checkUnits(shard store.Entry) {
	l.checkCoveredUpTo(shard.FirstUnit - 1)
	if shard.FirstUnit <= l.covered || shard.LastUnit < shard.FirstUnit || shard.LastUnit > l.units.Last {
		l.addFlaw("shard %d (units %d-%d) overlaps another or lies outside units %d-%d",
			shard.Shard, shard.FirstUnit, shard.LastUnit, l.units.First, l.units.Last)
	}
	l.covered = max(l.covered, shard.LastUnit)
}

func (l *Ledger) checkCoveredUpTo(last int64) {
	if last > l.covered && !l.Sample {
		l.addFlaw("no shard covers units %d-%d", l.covered+1, last)
	}
}

func (l *Ledger) addFlaw(format string, args ...any) {
	l.flawCount++
	if len(l.Flaws) < mostFlaws {
		l.Flaws = append(l.Flaws, fmt.Sprintf(format, args...))
	}
}

// Err is a failure if the ledger did not pass its checks.
func (l *Ledger) Err() error {
	if l.flawCount == 0 {
		return nil
	}
	return fmt.Errorf("the ledger of job %d fails its check: %s%s", l.Job, l.Flaws[0], render.If(l.flawCount > 1, fmt.Sprintf(" (and %d more)", l.flawCount-1)))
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
func (a *App) CheckRecounts(ctx context.Context, id store.JobID) (*Ledger, error) {
	ledger, err := a.OpenLedger(ctx, id)
	if err != nil {
		return nil, err
	}
	if err := a.ReadLedger(ctx, ledger, func(store.Entry) error { return nil }); err != nil {
		return nil, err
	}
	return ledger, ledger.Err()
}
