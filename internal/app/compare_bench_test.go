//go:build bench

package app

import (
	"context"
	"testing"
	"time"

	"github.com/nqueens-batch/queens/internal/report"
	"github.com/nqueens-batch/queens/internal/spec"
	"github.com/nqueens-batch/queens/internal/testenv"
	"github.com/nqueens-batch/queens/solver"
	"github.com/nqueens-batch/queens/store"
)

// A plantedBuild is a method under another name, which at one size burns extra
// CPU time in proportion to its own.
type plantedBuild struct {
	solver.Method
	name     solver.Name
	slowN    int
	slowdown float64
}

func (p plantedBuild) Describe() solver.Description {
	about := p.Method.Describe()
	about.Name = p.name
	return about
}

func (p plantedBuild) Solve(ctx context.Context, task solver.Task, units solver.Range, opts solver.Options) (solver.Result, error) {
	began := opts.Clock()
	result, err := p.Method.Solve(ctx, task, units, opts)
	if task.Problem.N == p.slowN {
		end := began + time.Duration(float64(opts.Clock()-began)*(1+p.slowdown))
		for err == nil && opts.Clock() < end {
			err = ctx.Err()
		}
	}
	return result, err
}

// BenchmarkGateErrors measures both of the gate's errors on runs that a real
// worker timed: 100 gates of two rows and ten runs a side, with one row slowed.
func BenchmarkGateErrors(b *testing.B) {
	const gates, repeats = 100, 10
	backtrack, _ := solver.Find(solver.Methods(), "backtrack")
	builds := []solver.Method{
		plantedBuild{Method: backtrack, name: "old"},
		plantedBuild{Method: backtrack, name: "same"},
		plantedBuild{Method: backtrack, name: "slowed", slowN: 11, slowdown: 0.3},
	}
	a := openForBenchmark(b, testenv.Database(b), builds)
	plan, err := Prepare(spec.Spec{Sizes: "10,11", Methods: []string{"all"}, Repeat: repeats}, builds)
	if err != nil {
		b.Fatal(err)
	}
	failed := map[solver.Name]float64{}
	for b.Loop() {
		for range gates {
			sides := timeBuilds(b, a, plan)
			for _, name := range []solver.Name{"same", "slowed"} {
				comparison, err := report.Compare(sides["old"], sides[name], &report.GateRule{FailOver: 0.1})
				if err != nil || comparison.Gate.Result == report.Unable {
					b.Fatal(comparison.Gate, err)
				}
				if comparison.Gate.Result == report.Failed {
					failed[name]++
				}
			}
		}
	}
	b.ReportMetric(failed["same"]/float64(b.N), "false-alarms/100")
	b.ReportMetric(failed["slowed"]/float64(b.N), "caught/100")
}

// timeBuilds runs the plan, and gives each build's runs as those of one method.
func timeBuilds(b *testing.B, a *App, plan PreparedBatch) map[solver.Name]*report.Timings {
	b.Helper()
	submitted, err := a.Submit(b.Context(), plan.Private())
	var batch store.Batch
	if err == nil {
		batch, err = a.Batch(b.Context(), submitted.ID)
	}
	if err == nil {
		err = a.Finish(b.Context(), batch, Slots{Count: 1}, func(Progress) {})
	}
	if err != nil {
		b.Fatal(err)
	}
	sides := map[solver.Name]*report.Timings{}
	err = a.store.EachJob(b.Context(), store.InBatch(submitted.ID), store.AnyOrder, func(run store.Job) error {
		build := run.Method
		if sides[build] == nil {
			sides[build] = report.NewTimings(report.CPUTime, nil)
		}
		run.Method = "backtrack"
		sides[build].Add(run)
		return nil
	})
	if err != nil {
		b.Fatal(err)
	}
	return sides
}
