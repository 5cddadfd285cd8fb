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

// Sample predicts a search by Knuth's method: it follows random paths down the
// tree, and lets each stand for all that it chose among. The same board always
// gets the same forecast. There is none if no path reaches a solution, since
// the search of so tight a board depends on its weights.
func Sample(rows []uint64) (Forecast, bool) {
	var sum Forecast
	random, even, top := rand.NewPCG(0, 0), newWeights(), newBoard(rows)
	for range probes {
		at, paths := top, 1.0
		urgent := at.mostUrgent(&even)
		for urgent != noLine && !urgent.empty() {
			open := at.open[urgent.line()]
			choices := bits.OnesCount64(open)
			paths *= float64(choices)
			sum.Placed += paths
			for range random.Uint64() % uint64(choices) {
				open &= open - 1
			}
			row, col := urgent.line().square(bits.TrailingZeros64(open))
			urgent = at.place(&at, row, col, &even)
		}
		if urgent == noLine {
			sum.Solutions += paths
		}
	}
	return Forecast{Placed: sum.Placed / probes, Solutions: sum.Solutions / probes}, sum.Solutions > 0
}
