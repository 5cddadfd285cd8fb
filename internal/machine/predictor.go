package machine

import (
	"math/rand/v2"
	"time"
)

// UntrainPredictor takes random branches for that long, which crowds out what the CPU's branch predictor has learnt.
// It touches almost no memory, so the caches stay warm.
func UntrainPredictor(length time.Duration) {
	const wordsBetweenClocks = 16
	for began := time.Now(); time.Since(began) < length; {
		for range wordsBetweenClocks {
			branchOnEachBit(rand.Uint64())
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
