package propagate

import (
	"math/bits"
	"math/rand/v2"
)

const probes = 500

// A Forecast is the predicted size of a whole search.
type Forecast struct {
	Placed, Solutions float64
}

// Sample predicts the size of a search by Knuth's method: it follows random paths down the tree,
// and multiplies the numbers of choices along each. The same board always gets the same forecast.
// It returns false if no path reaches a solution, because the search of such a board depends on the
// weights that it learns.
func Sample(rows []uint64) (Forecast, bool) {
	var sum Forecast
	random, equalWeights, top := rand.NewPCG(0, 0), newWeights(), newBoard(rows)
	for range probes {
		at, paths := top, 1.0
		next := at.bestRank(&equalWeights)
		for next != noLine && !next.empty() {
			open := at.open[next.line()]
			choices := bits.OnesCount64(open)
			paths *= float64(choices)
			sum.Placed += paths
			for range random.Uint64() % uint64(choices) {
				open &= open - 1
			}
			row, col := next.line().square(bits.TrailingZeros64(open))
			next = at.place(&at, row, col, &equalWeights)
		}
		if next == noLine {
			sum.Solutions += paths
		}
	}
	return Forecast{Placed: sum.Placed / probes, Solutions: sum.Solutions / probes}, sum.Solutions > 0
}
