package solver

import "context"

const (
	// hugeMaxN bounds the methods whose memory is linear in N.
	hugeMaxN = 50_000_000
	// hugePollSteps is how many of their steps pass between looks at the context.
	hugePollSteps = 1 << 16
	// alwaysSolvableFrom is the N from which every empty board has a solution.
	alwaysSolvableFrom = 4

	constructNanoseconds = 3
)

// construct writes a solution down from a formula.
type construct struct{}

func (construct) Describe() Description {
	return Description{
		Name:    "construct",
		Summary: "the closed-form placement, with no search",
		Goals:   []Goal{GoalFirst},
	}
}

func (m construct) Accepts(task Task) error {
	return acceptEmptyBoard(m.Describe().Name, hugeMaxN, task.Problem)
}

func (construct) Cost(task Task) float64 {
	return cpuSeconds(float64(task.Problem.N), constructNanoseconds)
}

func (m construct) Split(task Task, _ int) []Shard {
	return []Shard{{Cost: m.Cost(task)}}
}

func (construct) Solve(ctx context.Context, task Task, _ Range, opts Options) (Result, error) {
	n := task.Problem.N
	if n < alwaysSolvableFrom {
		return settleTinyBoard(ctx, task, opts)
	}
	found := newCollector(ctx, task, opts)
	columns := make(Solution, 0, n)
	for _, run := range staircases(n) {
		for col := run.first; col <= run.last; col += 2 {
			if len(columns)%hugePollSteps == 0 && !found.alive() {
				return found.result(Result{})
			}
			columns = append(columns, int32(col))
		}
	}
	found.add(columns)
	return found.result(Result{})
}

// A stair is every second column from first up to last, a row for each.
type stair struct{ first, last int }

// staircases is the even columns and then the odd ones. Where N is 2 or 3
// modulo 6 those two would share a diagonal, so a few columns move.
func staircases(n int) []stair {
	switch n % 6 {
	case 2:
		return []stair{{2, n}, {3, 3}, {1, 1}, {7, n}, {5, 5}}
	case 3:
		return []stair{{4, n}, {2, 2}, {5, n}, {1, 3}}
	default:
		return []stair{{2, n}, {1, n}}
	}
}

// settleTinyBoard searches a board that may have no solution, for a method
// that could not prove so itself.
func settleTinyBoard(ctx context.Context, task Task, opts Options) (Result, error) {
	return bitboard{}.Solve(ctx, task, prefixUnits(task.Problem.N), opts)
}
