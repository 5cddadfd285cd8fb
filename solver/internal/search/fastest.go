package search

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
	// Half of the lines of N = 24, spread over the board, as in the units that cost the most.
	const lines, columns = 12, 0b1010_0110_1001
	prefixRows := [][]int{{0, 20, 4, 18, 8, 14}, {22, 2, 4, 16, 8, 14}, {22, 2, 6, 16, 8, 12}, {22, 2, 4, 18, 8, 14}}
	otherRows := []int{23, 3, 17, 7, 13, 11}
	stop := NewStopCheck(context.Background())
	var builder PrefixBuilder
	var built Prefixes
	for tag, rows := range prefixRows {
		builder.Build(rows, columns, stop, func(some []Partial) bool {
			for _, prefix := range some {
				built.Sums, built.Diffs = append(built.Sums, prefix.Sums()), append(built.Diffs, prefix.Diffs())
				built.Starts = append(built.Starts, uint32(tag+1)<<lines-1)
			}
			return true
		})
	}
	table := make([]uint32, TableIndex(uint32(len(prefixRows))<<lines))
	return func(kernel Kernel) time.Duration {
		e := NewExtender(kernel, lines, stop)
		// Taking the median ignores the few times that were interrupted by another thread.
		var times [9]time.Duration
		for i := range times {
			start := time.Now()
			for _, use := range []Use{Tallying, LookingUp} {
				e.Begin(otherRows, Columns{lines, lines}, use, table)
				e.Add(built, nil)
				e.Finish()
			}
			times[i] = time.Since(start)
		}
		slices.Sort(times[:])
		return times[len(times)/2]
	}
}
