package machine

import (
	"math/rand/v2"
	"time"
)

// UntrainPredictor crowds out what the CPU's branch predictor has learnt, by teaching it random patterns for that
// long. Each is repeated, since a predictor keeps what has proved useful, and purely random branches never do.
// It touches almost no memory, so the caches stay warm.
func UntrainPredictor(length time.Duration) {
	const repeats = 4
	var pattern [16]uint64
	for began := time.Now(); time.Since(began) < length; {
		for i := range pattern {
			pattern[i] = rand.Uint64()
		}
		for i := range repeats * len(pattern) {
			branchOnEachBit(pattern[i%len(pattern)])
		}
	}
}

func branchOnEachBit(bits uint64) {
	for ; bits != 0; bits >>= 2 {
		if bits&1 != 0 {
			nothing()
		}
		if bits&2 != 0 {
			nothing()
		}
	}
}

// nothing is a call, which keeps the compiler from turning a branch into a conditional move.
//
//go:noinline
func nothing() {}
