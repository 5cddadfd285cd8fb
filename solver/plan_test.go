package solver_test

import (
	"fmt"
	"math"
	"testing"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"

	"github.com/nqueens-batch/queens/solver"
)

const coreDay = 24 * 60 * 60

var everyGoal = []solver.Goal{solver.GoalCount, solver.GoalAll, solver.GoalFirst}

// tilingError says how the shards fail to share out the task's units and cost.
func tilingError(method solver.Method, task solver.Task, shards []solver.Shard) error {
	whole := method.Split(task, 1)
	if len(whole) != 1 {
		return fmt.Errorf("asked for one shard, got %d", len(whole))
	}
	next, cost := whole[0].First, 0.0
	for i, shard := range shards {
		if shard.First != next || shard.Last < shard.First || !(shard.Cost > 0) {
			return fmt.Errorf("shard %d is %+v, want it to start at %d and have a cost", i, shard, next)
		}
		next, cost = shard.Last+1, cost+shard.Cost
	}
	if next != whole[0].Last+1 || math.Abs(cost/method.Cost(task)-1) > 1e-6 {
		return fmt.Errorf("the shards end at %d and cost %g, but the whole is %+v", next-1, cost, whole[0])
	}
	return nil
}

func TestAnswersDoNotDependOnTheSplit(t *testing.T) {
	t.Parallel()
	rapid.Check(t, func(rt *rapid.T) {
		method := methodNamed(t, rapid.SampledFrom(classicNames).Draw(rt, "method"))
		goal := rapid.SampledFrom([]solver.Goal{solver.GoalCount, solver.GoalAll}).Draw(rt, "goal")
		task := plainTask(rapid.IntRange(1, 8).Draw(rt, "n"), goal)
		asked := rapid.IntRange(1, 2000).Draw(rt, "shards")
		planned := method.Split(task, asked)
		if err := tilingError(method, task, planned); err != nil || len(planned) > asked {
			rt.Fatalf("%d shards: %v", len(planned), err)
		}
		whole := method.Split(task, 1)
		cutAnywhere := whole
		if last := whole[0].Last; last > 0 {
			cut := rapid.Int64Range(1, last).Draw(rt, "cut")
			cutAnywhere = []solver.Shard{{Range: solver.Range{Last: cut - 1}}, {Range: solver.Range{First: cut, Last: last}}}
		}
		want := solveShards(t, method, task, whole)
		for _, shards := range [][]solver.Shard{planned, cutAnywhere} {
			if got := solveShards(t, method, task, shards); fmt.Sprint(got) != fmt.Sprint(want) {
				rt.Fatal(cmp.Diff(want, got))
			}
		}
	})
}

func TestPlansOfHugeTasksHaveAMillionShards(t *testing.T) {
	t.Parallel()
	for _, test := range []endlessTask{
		{"backtrack", 1000, solver.GoalCount},
		{"backtrack", 64, solver.GoalAll},
		{"permute", 30, solver.GoalCount},
		{"bitboard", 27, solver.GoalCount},
	} {
		t.Run(test.String(), func(t *testing.T) {
			t.Parallel()
			method, task := methodNamed(t, test.method), plainTask(test.n, test.goal)
			shards := solver.Plan(method, task)
			if err := tilingError(method, task, shards); err != nil || len(shards) != 1_000_000 {
				t.Errorf("%d shards: %v", len(shards), err)
			}
		})
	}
}

func TestPlanSizesItsShards(t *testing.T) {
	t.Parallel()
	limited := plainTask(18, solver.GoalAll)
	limited.Limit = 500_000_000
	for name, test := range map[string]struct {
		task         solver.Task
		fewest, most int
		longest      float64
	}{
		"small count": {plainTask(8, solver.GoalCount), 1, 1, 0.05},
		"large count": {plainTask(20, solver.GoalCount), 256, 10_000, 5},
		"all":         {plainTask(18, solver.GoalAll), 256, 10_000, 0.3},
		"first":       {plainTask(33, solver.GoalFirst), 1, 1, coreDay},
		"limit":       {limited, 1, 1, coreDay},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			shards := solver.Plan(methodNamed(t, "bitboard"), test.task)
			if len(shards) < test.fewest || len(shards) > test.most {
				t.Errorf("%d shards, want %d to %d", len(shards), test.fewest, test.most)
			}
			for _, shard := range shards {
				if shard.Cost > test.longest {
					t.Fatalf("%+v costs more than %g s", shard, test.longest)
				}
			}
		})
	}
}

func TestShardsHoldLikeAmountsOfWork(t *testing.T) {
	t.Parallel()
	method, task := methodNamed(t, "backtrack"), plainTask(11, solver.GoalCount)
	shards := method.Split(task, 32)
	work := make([]float64, len(shards))
	total := 0.0
	for i := range shards {
		work[i] = float64(solveShards(t, method, task, shards[i:i+1]).Examined)
		total += work[i]
	}
	for i, shard := range shards {
		if ratio := work[i] / total / (shard.Cost / method.Cost(task)); ratio < 0.5 || ratio > 2 {
			t.Errorf("shard %d has %.2f times its predicted share", i, ratio)
		}
	}
}

func TestCostsAreFinite(t *testing.T) {
	t.Parallel()
	for _, name := range classicNames {
		method := methodNamed(t, name)
		for _, goal := range everyGoal {
			for task := plainTask(1, goal); solver.Supports(method, task) == nil; task.Problem.N++ {
				for _, task.Limit = range []int64{0, 1, math.MaxInt64} {
					cost := method.Cost(task)
					stopsEarly := goal == solver.GoalFirst || goal == solver.GoalAll && task.Limit > 0
					if math.IsInf(cost, 0) || !(cost > 0 || cost == 0 && stopsEarly) {
						t.Errorf("%s, %+v: cost %g", name, task, cost)
					}
				}
			}
		}
	}
}

func TestPermuteAtTwentyCostsYears(t *testing.T) {
	t.Parallel()
	if cost := methodNamed(t, "permute").Cost(plainTask(20, solver.GoalCount)); cost < 100*365*coreDay {
		t.Errorf("cost is %g s", cost)
	}
}
