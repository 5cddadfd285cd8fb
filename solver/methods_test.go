package solver_test

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/nqueens-batch/queens/solver"
)

func TestEveryMethodAndGoalOnSmallBoards(t *testing.T) {
	t.Parallel()
	for _, method := range solver.Methods() {
		about := method.Describe()
		for _, goal := range about.Goals {
			for n := 1; n <= 9; n++ {
				if about.Name == "necklace" && n%2 == 1 {
					continue
				}
				t.Run(fmt.Sprintf("%s/%s/%d", about.Name, goal, n), func(t *testing.T) {
					t.Parallel()
					got := solvePlanned(t, about.Name, plainTask(n, goal))
					want := publishedCount(t, n)
					if goal == solver.GoalFirst {
						want = min(want, 1)
					}
					if got.Solutions != want || got.CutShort {
						t.Errorf("%d solutions, cut short %t; want %d, complete", got.Solutions, got.CutShort, want)
					}
					if goal == solver.GoalCount {
						want = 0
					}
					checkBoards(t, n, got.Boards, want)
				})
			}
		}
	}
}

func checkBoards(t *testing.T, n int, boards []solver.Solution, want int64) {
	t.Helper()
	verifier := solver.NewVerifier(solver.Problem{N: n})
	for _, board := range boards {
		if err := verifier.Verify(board); err != nil {
			t.Errorf("%v: %v", board, err)
		}
	}
	distinct := slices.CompactFunc(slices.SortedFunc(slices.Values(boards), slices.Compare), slices.Equal)
	if int64(len(boards)) != want || len(distinct) != len(boards) {
		t.Errorf("%d boards, %d distinct; want %d", len(boards), len(distinct), want)
	}
}

func TestLimit(t *testing.T) {
	t.Parallel()
	for _, name := range append([]solver.Name{"propagate"}, classicNames...) {
		for _, test := range []struct {
			limit, boards int64
			cutShort      bool
		}{{100, 4, false}, {5, 4, false}, {4, 4, true}, {3, 3, true}, {1, 1, true}} {
			t.Run(fmt.Sprintf("%s/%d", name, test.limit), func(t *testing.T) {
				t.Parallel()
				task := plainTask(6, solver.GoalAll)
				all := solvePlanned(t, name, task)
				task.Limit = test.limit
				got := solvePlanned(t, name, task)
				want := answer{Solutions: test.boards, Examined: got.Examined, CutShort: test.cutShort, Boards: all.Boards[:test.boards]}
				if diff := cmp.Diff(want, got); diff != "" {
					t.Error(diff)
				}
			})
		}
	}
}

func TestLimitLeavesACountWhole(t *testing.T) {
	t.Parallel()
	task := plainTask(8, solver.GoalCount)
	task.Limit = 3
	for _, name := range classicNames {
		if got := solvePlanned(t, name, task); got.Solutions != 92 || got.CutShort {
			t.Errorf("%s: %+v", name, got)
		}
	}
}

func TestSupportsNamesTheObstacle(t *testing.T) {
	t.Parallel()
	withQueen := solver.Task{Problem: solver.Problem{N: 8, Queens: []solver.Square{{Row: 1, Col: 1}}}, Goal: solver.GoalAll}
	withUnits := solver.Task{Problem: solver.Problem{N: 8}, Goal: solver.GoalCount, Units: &solver.Range{}}
	for _, test := range []struct {
		method solver.Name
		task   solver.Task
		want   string
	}{
		{"backtrack", plainTask(1001, solver.GoalFirst), "backtrack takes N from 1 to 1000"},
		{"backtrack", plainTask(0, solver.GoalFirst), "backtrack takes N from 1 to 1000"},
		{"permute", plainTask(33, solver.GoalCount), "permute takes N from 1 to 32"},
		{"bitboard", plainTask(65, solver.GoalCount), "bitboard takes N from 1 to 64"},
		{"bitboard", plainTask(8, "some"), `bitboard has no goal "some"`},
		{"bitboard", withUnits, "bitboard has no numbered units"},
		{"necklace", plainTask(9, solver.GoalCount), "necklace takes only even N, because"},
		{"necklace", plainTask(34, solver.GoalCount), "necklace takes even N from 2 to 32"},
		{"necklace", solver.Task{Problem: withQueen.Problem, Goal: solver.GoalCount}, "necklace takes no given queens"},
		{"necklace", solver.Task{Problem: withUnits.Problem, Goal: solver.GoalCount, Units: &solver.Range{Last: 19}}, "necklace has units 0-18"},
		{"permute", withQueen, "permute takes no given queens"},
		{"construct", solver.Task{Problem: withQueen.Problem, Goal: solver.GoalFirst}, "construct takes no given queens"},
		{"propagate", plainTask(65, solver.GoalFirst), "propagate takes N from 1 to 64"},
		{"propagate", solver.Task{Problem: solver.Problem{N: 8, Blocked: squares(9, 1)}, Goal: solver.GoalAll}, "1 to 8"},
	} {
		t.Run(test.want, func(t *testing.T) {
			t.Parallel()
			checkError(t, solver.Supports(methodNamed(t, test.method), test.task), test.want)
		})
	}
}

// checkError wants an error that contains the text, or none if that is empty.
func checkError(t *testing.T, err error, want string) {
	t.Helper()
	if (err == nil) != (want == "") || err != nil && !strings.Contains(err.Error(), want) {
		t.Errorf("error is %v, want %q", err, want)
	}
}

// endlessTask is one that no machine finishes in a moment.
type endlessTask struct {
	method solver.Name
	n      int
	goal   solver.Goal
}

func (e endlessTask) String() string {
	return fmt.Sprintf("%s/%s/%d", e.method, e.goal, e.n)
}

// interrupt runs the task until a deadline, and returns how late it stopped.
func (e endlessTask) interrupt(tb testing.TB, after time.Duration) time.Duration {
	tb.Helper()
	method, task := methodNamed(tb, e.method), plainTask(e.n, e.goal)
	ctx, cancel := context.WithTimeout(tb.Context(), after)
	defer cancel()
	_, err := solver.Run(ctx, method, task, method.Split(task, 1)[0], solver.Options{})
	if !errors.Is(err, context.DeadlineExceeded) {
		tb.Errorf("error is %v, want the context's", err)
	}
	deadline, _ := ctx.Deadline()
	return time.Since(deadline)
}

var endlessTasks = []endlessTask{
	{"backtrack", 24, solver.GoalCount},
	{"backtrack", 24, solver.GoalAll},
	{"backtrack", 1000, solver.GoalFirst},
	{"permute", 20, solver.GoalCount},
	{"permute", 30, solver.GoalAll},
	{"permute", 32, solver.GoalFirst},
	{"bitboard", 24, solver.GoalCount},
	{"bitboard", 64, solver.GoalCount},
	{"bitboard", 24, solver.GoalAll},
	{"bitboard", 64, solver.GoalFirst},
	{"necklace", 24, solver.GoalCount},
	{"necklace", 32, solver.GoalCount},
	{"propagate", 24, solver.GoalCount},
	{"propagate", 64, solver.GoalAll},
	{"minconflicts", 10_000_000, solver.GoalFirst},
}

func TestStopsWhenTheContextEnds(t *testing.T) {
	t.Parallel()
	for _, task := range endlessTasks {
		t.Run(task.String(), func(t *testing.T) {
			t.Parallel()
			task.interrupt(t, 0)
			task.interrupt(t, 20*time.Millisecond)
		})
	}
}

func TestEmitsNothingOnceTheContextEnds(t *testing.T) {
	t.Parallel()
	for _, name := range classicNames {
		t.Run(string(name), func(t *testing.T) {
			t.Parallel()
			method, task := methodNamed(t, name), plainTask(8, solver.GoalAll)
			ctx, cancel := context.WithCancel(t.Context())
			defer cancel()
			emitted := 0
			_, err := solver.Run(ctx, method, task, method.Split(task, 1)[0], solver.Options{Emit: func(solver.Solution) {
				emitted++
				cancel()
			}})
			if emitted != 1 || !errors.Is(err, context.Canceled) {
				t.Errorf("%d boards and error %v; want 1 and the context's", emitted, err)
			}
		})
	}
}
