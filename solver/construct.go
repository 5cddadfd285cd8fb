package solver

import "context"

const (
	// MaxN is the largest board that any method takes: construct and minconflicts, whose memory is linear in N.
	MaxN = 50_000_000
	// hugePollInterval is how many queens those two place or try between checks of the context.
	hugePollInterval = 1 << 16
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
	return acceptEmptyBoard(m.Describe().Name, MaxN, task.Problem)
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
		return searchTinyBoard(ctx, task, opts)
	}
	found := newCollector(ctx, task, opts)
	columns := make(Solution, 0, n)
	for _, alternate := range columnRanges(n) {
		for col := alternate.first; col <= alternate.last; col += 2 {
			if len(columns)%hugePollInterval == 0 && !found.keepGoing() {
				return found.result(Result{})
			}
			columns = append(columns, int32(col))
		}
	}
	found.add(columns)
	return found.result(Result{})
}

// A columnRange fills consecutive rows with every second column from first up to last.
type columnRange struct{ first, last int }

// columnRanges lists the even columns and then the odd ones. If N is 2 or 3 modulo 6, that would
// put two queens on one diagonal, so a few columns are moved.
func columnRanges(n int) []columnRange {
	switch n % 6 {
	case 2:
		return []columnRange{{2, n}, {3, 3}, {1, 1}, {7, n}, {5, 5}}
	case 3:
		return []columnRange{{4, n}, {2, 2}, {5, n}, {1, 3}}
	default:
		return []columnRange{{2, n}, {1, n}}
	}
}

// searchTinyBoard solves N below 4, for methods that cannot prove that there is no solution.
func searchTinyBoard(ctx context.Context, task Task, opts Options) (Result, error) {
	return bitboard{}.Solve(ctx, task, prefixUnits(task.Problem.N), opts)
}
