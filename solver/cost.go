package solver

import "math"

// maxCost keeps a hopeless task's cost, and any sum of such costs, finite.
const maxCost = 1e30

// cpuSeconds prices an amount of work, which may be infinite.
func cpuSeconds(steps, nanosecondsEach float64) float64 {
	return min(steps*nanosecondsEach/1e9, maxCost)
}

func logFactorial(n float64) float64 {
	log, _ := math.Lgamma(n + 1)
	return log
}

// treeNodes estimates the safe placements of queens on the first rows of an
// empty board. It is within a fifth of the truth from N = 9 to 19.
func treeNodes(n int) float64 {
	size := float64(n)
	return math.Exp(logFactorial(size) + min(math.Log(72)-size*math.Log(2.42), 1))
}

// nodesPerSolution estimates the tree's nodes for each of its solutions.
func nodesPerSolution(n int) float64 {
	return 5 * float64(n)
}

// searchNodes estimates the nodes that a row-by-row search visits for the task.
// It answers 0, for unknown, on a board that is not empty. The way to the first
// solution is erratic, so a task that stops early is unknown too, beyond the
// sizes at which that way is known to be short.
func searchNodes(task Task, maxQuickN int) float64 {
	n, wanted := task.Problem.N, task.wanted()
	switch {
	case !task.Problem.Empty():
		return 0
	case wanted == 0:
		return treeNodes(n)
	case n > maxQuickN:
		return 0
	default:
		toFirst := math.Pow(1.7, float64(n))
		return min(toFirst+float64(wanted-1)*nodesPerSolution(n), treeNodes(n))
	}
}
