package solver_test

import (
	"context"
	"errors"
	"fmt"
	"testing"

	"github.com/nqueens-batch/queens/solver"
)

// symmetric holds A002562, A032522 and A033148 of the On-Line Encyclopedia of
// Integer Sequences (https://oeis.org).
var symmetric = []struct {
	n                     int
	unique, half, quarter int64
}{
	{2, 0, 0, 0},
	{3, 0, 0, 0},
	{4, 1, 2, 2},
	{5, 2, 2, 2},
	{6, 1, 4, 0},
	{7, 6, 8, 0},
	{8, 12, 4, 0},
	{9, 46, 16, 0},
	{10, 92, 12, 0},
	{11, 341, 48, 0},
	{12, 1787, 80, 8},
	{13, 9233, 136, 8},
	{14, 45752, 420, 0},
	{15, 285053, 1240, 0},
	{16, 1846955, 3000, 64},
	{17, 11977939, 8152, 128},
	{18, 83263591, 18104, 0},
	{19, 621012754, 44184, 0},
	{20, 4878666808, 144620, 480},
	{21, 39333324973, 375664, 704},
	{22, 336376244042, 1250692, 0},
}

func turnShards(tb testing.TB, n int) (solver.Method, solver.Task, []solver.Shard) {
	tb.Helper()
	method, task := methodNamed(tb, "colour"), plainTask(n, solver.GoalCount)
	own := len(solver.Plan(method, task))
	task.Unique = true
	return method, task, solver.Plan(method, task)[own:]
}

func TestTurnsGiveTheUniqueCounts(t *testing.T) {
	for _, want := range symmetric {
		t.Run(fmt.Sprint(want.n), func(t *testing.T) {
			t.Parallel()
			method, task, shards := turnShards(t, want.n)
			unchanged := map[solver.Turn]int64{}
			for _, shard := range shards {
				// In two pieces, as a larger board's search would be.
				middle := (shard.First + shard.Last) / 2
				for _, shard.Range = range []solver.Range{{First: shard.First, Last: middle}, {First: middle + 1, Last: shard.Last}} {
					result, err := solver.Run(t.Context(), method, task, shard, solver.Options{})
					if err != nil {
						t.Fatal(err)
					}
					unchanged[shard.Turn] += result.Solutions.Int64()
				}
			}
			half, quarter := unchanged[solver.TurnHalf], unchanged[solver.TurnQuarter]
			if half != want.half || quarter != want.quarter || publishedCount(t, want.n)+half+2*quarter != 8*want.unique {
				t.Errorf("half %d and quarter %d, want %+v", half, quarter, want)
			}
		})
	}
}

func TestTurnShardsCoverTheirUnitsAndStop(t *testing.T) {
	method, task, shards := turnShards(t, 25)
	halves, quarter := shards[:len(shards)-1], shards[len(shards)-1]
	next := int64(0)
	for _, shard := range halves {
		if shard.First != next || shard.Last < shard.First {
			t.Fatalf("shard %+v follows unit %d", shard, next-1)
		}
		next = shard.Last + 1
	}
	if len(halves) < 2 || next != quarter.Last+1 {
		t.Errorf("%d shards end before unit %d, of %d", len(halves), next, quarter.Last+1)
	}

	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := solver.Run(ctx, method, task, halves[0], solver.Options{}); !errors.Is(err, context.Canceled) {
		t.Errorf("error %v, want the context's", err)
	}
}
