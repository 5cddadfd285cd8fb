package solver

import (
	"context"
	"math"
	"time"
)

const (
	// permuteMaxN lets one word hold a bit for each diagonal.
	permuteMaxN = 32
	// permuteNanoseconds is the time to make and check one permutation.
	permuteNanoseconds = 19
	// Starting takes as long as permuteSetUp permutations.
	permuteSetUp = 20

	// A full block takes far longer than reading the clock. A task that stops early starts with a
	// small block and doubles it, so that it generates few permutations that it will not check.
	smallBlock = 256
	fullBlock  = 16384

	phaseGenerate Phase = "generate"
	phaseCheck    Phase = "check"
)

// permute generates every permutation of the columns, and only then checks its diagonals. It exists
// to show how much the other methods save by pruning.
type permute struct{}

func (permute) Describe() Description {
	return Description{
		Name:     "permute",
		Summary:  "generates every permutation by insertion, then checks it",
		Goals:    []Goal{GoalCount, GoalAll, GoalFirst},
		Examines: "permutations examined",
	}
}

func (m permute) Accepts(task Task) error {
	return acceptEmptyBoard(m.Describe().Name, permuteMaxN, task.Problem)
}

func (permute) Cost(task Task) float64 {
	n := task.Problem.N
	permutations := math.Exp(logFactorial(float64(n)))
	if stopAfter := task.stopAfter(); stopAfter > 0 {
		// The first solution has about the lower half of its columns in their starting order, so the
		// search has varied only the upper half by the time that it gets there.
		toFirst := permutations / math.Exp(logFactorial(0.5*float64(n)))
		perSolution := permutations / treeNodes(n) * nodesPerSolution(n)
		permutations = min(permutations, toFirst+float64(stopAfter-1)*perSolution)
	}
	return cpuSeconds(permuteSetUp+permutations, permuteNanoseconds)
}

func (m permute) Split(task Task, shards int) []Shard {
	return splitEvenly(permutationUnits(task.Problem.N), shards, m.Cost(task))
}

func (permute) Solve(ctx context.Context, task Task, units Range, opts Options) (Result, error) {
	n := task.Problem.N
	search := permuting{collector: newCollector(ctx, task, opts), columns: make(Solution, n)}
	source := newInsertions(n, units)
	size := fullBlock
	if task.stopAfter() > 0 {
		size = smallBlock
	}
	var block []byte
	var generating, checking time.Duration

	start := opts.Clock()
	for goOn := true; goOn && search.keepGoing(); size = min(2*size, fullBlock) {
		block = source.nextBlock(block, size)
		generated := opts.Clock()
		goOn = search.check(block) && source.left > 0
		checked := opts.Clock()
		generating += generated - start
		checking += checked - generated
		start = checked
	}
	return search.result(Result{
		Examined: bigCount(search.examined),
		Phases:   map[Phase]time.Duration{phaseGenerate: generating, phaseCheck: checking},
	})
}

type permuting struct {
	collector
	columns  Solution
	examined uint64
}

// check examines a block of permutations, and reports whether the search goes on.
func (p *permuting) check(block []byte) bool {
	for n := len(p.columns); len(block) > 0; block = block[n:] {
		p.examined++
		if !diagonalsDiffer(block[:n]) {
			continue
		}
		for row, col := range block[:n] {
			p.columns[row] = int32(col)
		}
		if !p.add(p.columns) {
			return false
		}
	}
	return true
}

// diagonalsDiffer reports whether no two queens share column − row or column + row.
func diagonalsDiffer(columns []byte) bool {
	var differences, sums uint64
	for row, col := range columns {
		difference := uint64(1) << ((int(col) - row) & 63)
		sum := uint64(1) << ((int(col) + row) & 63)
		if differences&difference|sums&sum != 0 {
			return false
		}
		differences |= difference
		sums |= sum
	}
	return true
}
