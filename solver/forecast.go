package solver

import "github.com/nqueens-batch/queens/solver/internal/propagate"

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
