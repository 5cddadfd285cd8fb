package colour

import (
	"context"
	"slices"
	"sync"
	"time"
)

// Fastest returns the fastest kernel on this CPU. That is not always the one with the widest
// vectors, so if there are several vector kernels the first call times them.
func Fastest() Kernel { return fastest() }

var fastest = sync.OnceValue(func() Kernel {
	switch vector := vectorKernels(); len(vector) {
	case 0:
		return Kernels()[0]
	case 1:
		return vector[0]
	default:
		return mostOftenFastest(vector, newKernelTimer())
	}
})

// mostOftenFastest times the kernels in rounds, and returns the first to be fastest in five. Within
// a round they run under much the same load, so one busy or quiet moment does not decide.
func mostOftenFastest(kernels []Kernel, timeKernel func(Kernel) time.Duration) Kernel {
	const roundsToWin = 5
	times, wins := make([]time.Duration, len(kernels)), make([]int, len(kernels))
	for {
		for i, kernel := range kernels {
			times[i] = timeKernel(kernel)
		}
		quickest := slices.Index(times, slices.Min(times))
		wins[quickest]++
		if wins[quickest] == roundsToWin {
			return kernels[quickest]
		}
	}
}

// newKernelTimer returns a function that times a kernel on a fixed search. The prefixes are built
// beforehand, because that takes the same time with every kernel and would hide their differences.
func newKernelTimer() func(Kernel) time.Duration {
	// Half of the lines, spread over the board, as in the units that cost the most.
	const columns, otherRows mask = 0b1010_0110_1001, 0b1001_0110_1010
	prefixRows := []mask{0b0110_1001_0101, 0b0101_1010_0110, 0b1001_0101_1010, 0b1010_1001_0110}
	board := OfSize(24)
	limits, stopCheck := board.limits(), &stopCheck{ctx: context.Background()}
	black := prefixBuilder{board: board, limits: &limits, stopCheck: stopCheck}
	built := slices.Collect(clones(black.groups(columns, board.blackSets(columns, prefixRows))))[0]
	table := board.newTables(len(prefixRows), 1).tally
	return func(kernel Kernel) time.Duration {
		s := search{board: board, stopCheck: stopCheck, levels: kernel.newLevels(board)}
		// Taking the median ignores the few times that were interrupted by another thread.
		var times [9]time.Duration
		for i := range times {
			start := time.Now()
			s.tally(built, otherRows.oddRows(), table)
			s.lookUp(built, ^uint64(0), otherRows.oddRows(), table)
			times[i] = time.Since(start)
		}
		slices.Sort(times[:])
		return times[len(times)/2]
	}
}
