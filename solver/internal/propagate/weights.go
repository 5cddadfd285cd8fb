package propagate

import (
	"math"
	"math/bits"
)

// A rank orders lines by (open squares)² ÷ weight, the most urgent lowest. The
// line itself is its low bits, so that choosing one is a minimum, with no branch.
type rank uint64

// noLine is the best rank of a full board.
const noLine rank = math.MaxUint64

func rankOf(l line, open, ease uint64) rank {
	squares := uint64(bits.OnesCount64(open))
	return rank(squares*squares*ease) | rank(l)
}

func (r rank) line() line { return line(r % lines) }

// empty reports whether the line has no open square.
func (r rank) empty() bool { return r < lines }

// weights remember where the search has failed, so that it goes there first.
type weights struct {
	// failures counts the times that each line has run empty.
	failures [lines]float64
	// ease is in inverse proportion to a line's weight, and clear of a rank's low bits.
	ease [lines]uint64
}

// fullEase leaves room in a rank for the square of MaxN and for a line.
const fullEase = 1 << 44

func newWeights() weights {
	var w weights
	for l := range w.ease {
		w.ease[l] = fullEase * lines
	}
	return w
}

func (w *weights) blame(l line) {
	w.failures[l]++
	w.ease[l] = uint64(max(int64(fullEase/(1+w.failures[l])), 1)) * lines
}
