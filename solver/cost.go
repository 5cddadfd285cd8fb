package solver

import (
	"math"

	"github.com/nqueens-batch/queens/solver/internal/propagate"
)

// maxCost caps a cost, so that even an enormous task's cost, and any sum of costs, is finite.
const maxCost = 1e30

// cpuSeconds is the time for that many operations, up to maxCost. operations may be infinite.
func cpuSeconds(operations, nanosecondsEach float64) float64 {
	return min(operations*nanosecondsEach/1e9, maxCost)
}

func logFactorial(n float64) float64 {
	log, _ := math.Lgamma(n + 1)
	return log
}

// treeNodes estimates the nodes in the whole search tree of an empty board. A node is a safe
// placement of queens on the first rows. From N = 9 to 19 the estimate is within 20%.
func treeNodes(n int) float64 {
	size := float64(n)
	return math.Exp(logFactorial(size) + min(math.Log(72)-size*math.Log(2.42), 1))
}

// nodesPerSolution estimates the tree's nodes for each of its solutions.
func nodesPerSolution(n int) float64 {
	return 5 * float64(n)
}

// searchNodes estimates the nodes that a row-by-row search visits for the task, or returns 0 for
// unknown. It is unknown on a board that is not empty. It is also unknown for a task that stops
// early if N is above maxQuickN, because the time to the first solution then varies wildly.
func searchNodes(task Task, maxQuickN int) float64 {
	n, stopAfter := task.Problem.N, task.stopAfter()
	switch {
	case !task.Problem.Empty():
		return 0
	case stopAfter == 0:
		return treeNodes(n)
	case n > maxQuickN:
		return 0
	default:
		toFirst := math.Pow(1.7, float64(n))
		return min(toFirst+float64(stopAfter-1)*nodesPerSolution(n), treeNodes(n))
	}
}

// PredictSolutions returns roughly how many solutions a valid problem has, so that a caller can
// plan storage for them. It returns false if it cannot tell, as when solutions are rare.
func PredictSolutions(p Problem) (float64, bool) {
	if count, ok := Published(p); ok {
		return float64(count.Int64()), true
	}
	if p.Empty() {
		return min(treeNodes(p.N)/nodesPerSolution(p.N), maxCost), true
	}
	if p.N > propagate.MaxN {
		return 0, false
	}
	forecast, ok := propagate.Sample(p.openMasks())
	return min(forecast.Solutions, maxCost), ok
}
