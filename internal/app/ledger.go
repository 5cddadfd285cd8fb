package app

import (
	"context"
	"fmt"
	"math/big"
	"strconv"
	"strings"

	"github.com/nqueens-batch/queens/internal/report"
	"github.com/nqueens-batch/queens/internal/spec"
	"github.com/nqueens-batch/queens/solver"
	"github.com/nqueens-batch/queens/store"
)

// A Ledger is a job's shards, with the outcome of checking them.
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

// Ledger lists a job's shards, and checks that they tile its units and add up to its total.
func (a *App) Ledger(ctx context.Context, id store.JobID) (Ledger, error) {
	job, err := a.store.Job(ctx, id)
	if err != nil {
		return Ledger{}, aboutJob(id, err)
	}
	stored, err := a.store.Ledger(ctx, id)
	if err != nil {
		return Ledger{}, aboutJob(id, err)
	}
	methods, err := a.methodsNamed([]solver.Name{job.Method})
	if err != nil {
		return Ledger{}, err
	}
	ledger := Ledger{
		Job: id, N: job.N, Method: job.Method, Check: job.Check, Shards: stored.Entries, Flaws: []string{},
		Sample: job.RecountOf != 0 && job.Solutions.IsZero(),
	}
	// The units come from the method, so that a shard missing from either end shows too.
	ledger.checkTiling(methods[0].Split(stored.Task, 1)[0].Range)
	ledger.checkTotal(stored.Subtotal)
	if job.Check == store.Disputed {
		ledger.Flaws = append(ledger.Flaws, fmt.Sprintf("its answer is disputed: `queens status %d` says why", job.Batch))
	}
	return ledger, nil
}

func (l *Ledger) checkTiling(units solver.Range) {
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
		if !shard.Subtotal.IsZero() {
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

// Verdict returns a [*VerdictError] if the ledger has a flaw.
func (l Ledger) Verdict() error {
	if len(l.Flaws) == 0 {
		return nil
	}
	return Verdictf("the ledger of job %d is unsound (flaws: %d): %s", l.Job, len(l.Flaws), l.Flaws[0])
}

// Table sets out the shards. For a program, times are bare seconds.
func (l Ledger) Table(forProgram bool) report.Table {
	table := report.Table{Columns: []report.Column{
		{Title: "shard", Numeric: true},
		{Title: "first_unit", Numeric: true},
		{Title: "last_unit", Numeric: true},
		{Title: "subtotal", Numeric: true},
		{Title: "cpu_seconds", Numeric: true},
		{Title: "worker"},
		{Title: "cpu"},
		{Title: "kernel"},
		{Title: "build"},
		{Title: "confirmed", Numeric: true},
	}}
	digits := 3
	if forProgram {
		digits = -1
	}
	for _, s := range l.Shards {
		seconds := ""
		if !s.Subtotal.IsZero() {
			seconds = strconv.FormatFloat(s.CPUSeconds, 'f', digits, 64)
		}
		table.Add(fmt.Sprint(s.Shard), fmt.Sprint(s.FirstUnit), fmt.Sprint(s.LastUnit), s.Subtotal.String(), seconds,
			s.Worker, s.CPU, string(s.Kernel), s.Build, fmt.Sprint(s.Confirmed))
	}
	return table
}

// Recount submits a batch that runs a sample of a count's ranges again, such as
// "1%". It goes to the named pool, or else to wherever the count's batch is.
func (a *App) Recount(ctx context.Context, id store.JobID, sample, poolName string) (store.BatchID, error) {
	number, hasSign := strings.CutSuffix(strings.TrimSpace(sample), "%")
	percent, err := strconv.ParseFloat(strings.TrimSpace(number), 64)
	if inRange := percent > 0 && percent <= 100; err != nil || !hasSign || !inRange {
		return 0, spec.Errorf("the sample %q is not a share of the shards: write a percentage such as 1%% or 100%%", sample)
	}
	job, err := a.store.Job(ctx, id)
	switch {
	case err != nil:
		return 0, aboutJob(id, err)
	case job.Goal != solver.GoalCount:
		return 0, spec.Errorf("job %d is not a count: `queens solutions %[1]d --format list | queens verify -` checks its boards", id)
	case job.ShardsDone == 0:
		return 0, spec.Errorf("job %d has no finished shard to recount yet: `queens status %d` shows how it stands", id, job.Batch)
	}
	pool, err := a.poolBeside(ctx, job.Batch, poolName)
	if err != nil {
		return 0, err
	}
	if err := a.checkWorkable(ctx, pool); err != nil {
		return 0, err
	}
	batch, err := a.store.Recount(ctx, job, percent/100, pool)
	return batch, aboutJob(id, err)
}
