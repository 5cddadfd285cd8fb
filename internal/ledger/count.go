package ledger

import (
	"context"
	"sort"

	"github.com/nqueens-batch/queens/internal/input"
	"github.com/nqueens-batch/queens/internal/machine"
	"github.com/nqueens-batch/queens/solver"
)

// A LocalCount is a count of an empty board, or of some of its units, that this process makes with no server.
type LocalCount struct {
	Method solver.Method
	Task   solver.Task
	// Worker is the name that its lines give.
	Worker string
	// Path is the ledger file to go on with and add to, or empty for none.
	Path string
}

// A Tally is the result of a [LocalCount].
type Tally struct {
	N      int         `json:"n"`
	Method solver.Name `json:"method"`
	Covers Units       `json:"covers"`
	// Solutions is set for a whole count, and Subtotal for a part or a range.
	Solutions *Count `json:"solutions,omitempty"`
	Subtotal  *Count `json:"subtotal,omitempty"`
	Unique    *Count `json:"unique,omitempty"`
	Check     Check  `json:"check"`
	// Shards is how many make up the count. Resumed is how many of them the file already had.
	Shards  int `json:"shards"`
	Resumed int `json:"shards_resumed"`
	// CPUSeconds is the time of all those shards.
	CPUSeconds float64  `json:"cpu_seconds"`
	Flaws      []string `json:"flaws"`

	usedGPU bool
}

// Err is a failure if the count did not pass its checks.
func (t Tally) Err() error { return failure("the count", t.Flaws) }

// Run counts the units that the file lacks, or with no file all of them.
func (c LocalCount) Run(ctx context.Context, runner Runner) (Tally, error) {
	subject := New(c.Method, c.Task, nil).Subject
	join := &Join{Methods: []solver.Method{c.Method}}
	// The count's own lines are a ledger with no name, which has none so far.
	if err := join.addSource("", func() error { return join.agreeOn(subject) }); err != nil {
		return Tally{}, err
	}
	record := func(entry Entry) error { return join.add(subject, entry) }
	var readOnly error
	if c.Path != "" {
		file, err := openJournal(ctx, c.Path, subject, join, runner.Show)
		if err != nil {
			return Tally{}, err
		}
		defer file.close()
		record, readOnly = file.add, file.readOnly
	}
	before, err := join.summary(ctx)
	if err != nil {
		return Tally{}, err
	}
	if len(before.Flaws) > 0 {
		return Tally{}, failure(input.DisplayName(c.Path), before.Flaws[:1])
	}
	if readOnly != nil && len(within(solver.Shard{Range: solver.Range(*subject.Covers)}, before.Missing)) > 0 {
		return Tally{}, readOnly
	}
	work, err := unlessStopped(ctx, func() workload { return c.plan(runner, before.Missing) })
	if err != nil {
		return Tally{}, err
	}

	// The shards of symmetric solutions are no part of a ledger. The first place is kept for the sum of the others.
	sums, results := []solver.Shard{{}}, []solver.Result{{}}
	work.save = func(shard localShard, entry Entry) error {
		if shard.Turn != "" {
			sums, results = append(sums, shard.Shard), append(results, solver.Result{Solutions: entry.Subtotal.Int()})
			return nil
		}
		entry.Shard, entry.Worker, entry.Build = int32(shard.index+1), c.Worker, machine.This().Build
		return record(entry)
	}
	if err := runner.run(ctx, work); err != nil {
		return Tally{}, err
	}

	after, err := join.summary(ctx)
	if err != nil {
		return Tally{}, err
	}
	tally := Tally{
		N: subject.N, Method: subject.Method, Covers: *subject.Covers, Check: after.Check, Flaws: after.Flaws,
		Shards: after.ShardsDone, Resumed: before.ShardsDone, CPUSeconds: after.cpuSeconds, usedGPU: after.usedGPU,
	}
	if c.Task.Units != nil {
		tally.Subtotal = after.Total
		return tally, nil
	}
	results[0].Solutions = after.Total.Int()
	counts, err := solver.Combine(sums, results)
	if err != nil {
		tally.Check, tally.Flaws = Disputed, append(tally.Flaws, err.Error())
	}
	tally.Solutions, tally.Unique = after.Total, (*Count)(counts.Unique)
	return tally, nil
}

// unlessStopped leaves a computation behind if ctx ends first. A method's plan may take seconds, and cannot be interrupted.
func unlessStopped(ctx context.Context, plan func() workload) (workload, error) {
	planned := make(chan workload, 1)
	go func() { planned <- plan() }()
	select {
	case work := <-planned:
		return work, nil
	case <-ctx.Done():
		return workload{}, context.Cause(ctx)
	}
}

// plan keeps the missing units of each of the task's shards. So a count makes the same lines however often it is
// stopped, and two counts of one part confirm each other.
func (c LocalCount) plan(runner Runner, missing []Units) workload {
	shards := runner.plan(c.Method, c.Task)
	work := workload{method: c.Method, task: c.Task}
	for _, shard := range shards {
		if len(within(shard, missing)) == 0 {
			work.earlier.add(shard)
		}
	}
	work.shards = func(yield func(localShard) bool) {
		for i, shard := range shards {
			for _, piece := range within(shard, missing) {
				if !yield(localShard{Shard: piece, index: i}) {
					return
				}
			}
		}
	}
	return work
}

// within returns the pieces of a shard that lie in the ranges, which are in order. A shard of symmetric solutions
// has units of its own, and is returned whole.
func within(shard solver.Shard, ranges []Units) []solver.Shard {
	if shard.Turn != "" {
		return []solver.Shard{shard}
	}
	var pieces []solver.Shard
	first := sort.Search(len(ranges), func(i int) bool { return ranges[i].Last >= shard.First })
	for _, units := range ranges[first:] {
		if units.First > shard.Last {
			break
		}
		piece := solver.Range{First: max(shard.First, units.First), Last: min(shard.Last, units.Last)}
		share := float64(piece.Length()) / float64(shard.Length())
		pieces = append(pieces, solver.Shard{Range: piece, Cost: shard.Cost * share})
	}
	return pieces
}
