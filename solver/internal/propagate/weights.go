package propagate

import (
	"math"
	"math/bits"
)

// A rank orders lines by (open squares)² ÷ weight, and the lowest is filled next. Its low bits are
// the line itself, so that choosing a line takes a minimum and no branch.
type rank uint64

// noLine is the best rank of a full board.
const noLine rank = math.MaxUint64

func rankOf(l line, open, inverse uint64) rank {
	squares := uint64(bits.OnesCount64(open))
	return rank(squares*squares*inverse) | rank(l)
}

func (r rank) line() line { return line(r % lines) }

// empty reports whether the line has no open square.
func (r rank) empty() bool { return r < lines }

// weights record where the search has failed, so that it fills those lines first.
type weights struct {
	// failures counts the times that each line was left with no open square.
	failures [lines]float64
	// inverse is proportional to 1 ÷ weight. It is 0 in the low bits, where a rank has its line.
	inverse [lines]uint64
}

// maxInverse leaves room in a rank for the square of MaxN and for a line.
const maxInverse = 1 << 44

func newWeights() weights {
	var w weights
	for l := range w.inverse {
		w.inverse[l] = maxInverse * lines
	}
	return w
}

func (w *weights) recordFailure(l line) {
	w.failures[l]++
	w.inverse[l] = uint64(max(int64(maxInverse/(1+w.failures[l])), 1)) * lines
}
