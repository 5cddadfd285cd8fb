package colour

import (
	"context"
	"fmt"
	"slices"
	"sync"
	"time"
)

// A knownSpan is a span of units whose subtotal is established.
type knownSpan struct {
	n        int
	span     Span
	subtotal uint64
}

// proofs are quick, yet between them fill whole batches, match, and use the
// levels where a count spends its time. They only ever check a kernel: no count
// is taken from them.
var proofs = []knownSpan{
	{8, Span{8, 8}, 36},
	{19, Span{3000, 3007}, 168024},
	{20, Span{12000, 12000}, 443472},
	{21, Span{30000, 30000}, 8305584},
	{21, Span{40000, 40000}, 21856},
}

// Prove checks the kernel on a few known units.
func (k Kernel) Prove(ctx context.Context) error {
	for _, known := range proofs {
		got, err := OfSize(known.n).Count(ctx, k, known.span)
		if err != nil {
			return fmt.Errorf("proving kernel %s: %w", k.Name, err)
		}
		if !got.IsUint64() || got.Uint64() != known.subtotal {
			return fmt.Errorf("kernel %s counts %d, not %d, for units %d-%d of N = %d: use another kernel or machine",
				k.Name, got, known.subtotal, known.span.First, known.span.Last, known.n)
		}
	}
	return nil
}

// Fastest is the kernel that is quickest on this CPU. The widest need not be,
// so if there are several vector kernels the first call races them.
func Fastest() Kernel { return fastest() }

var fastest = sync.OnceValue(func() Kernel {
	switch vector := vectorKernels(); len(vector) {
	case 0:
		return Kernels()[0]
	case 1:
		return vector[0]
	default:
		return race(vector, newLap())
	}
})

// race picks the first kernel to win several rounds. The laps of one round meet
// much the same load, so neither a busy moment nor a quiet one decides it.
func race(kernels []Kernel, lap func(Kernel) time.Duration) Kernel {
	const roundsToWin = 5
	laps, wins := make([]time.Duration, len(kernels)), make([]int, len(kernels))
	for {
		for i, kernel := range kernels {
			laps[i] = lap(kernel)
		}
		quickest := slices.Index(laps, slices.Min(laps))
		if wins[quickest]++; wins[quickest] == roundsToWin {
			return kernels[quickest]
		}
	}
}

// newLap returns a timer of the kernels' own work. The seeds are sown beforehand,
// since that and allocating would take the same time with each and blur the race.
func newLap() func(Kernel) time.Duration {
	// Half of the lines, spread over the board, as in the units that cost the most.
	const columns, otherRows mask = 0b1010_0110_1001, 0b1001_0110_1010
	seedRows := []mask{0b0110_1001_0101, 0b0101_1010_0110, 0b1001_0101_1010, 0b1010_1001_0110}
	board := OfSize(24)
	limits, pulse := board.limits(), &pulse{ctx: context.Background()}
	black := sower{board: board, limits: &limits, pulse: pulse}
	sown := slices.Collect(clones(black.tiles(columns, board.blackSets(columns, seedRows))))[0]
	table := board.newTables(len(seedRows), 1).tally
	return func(kernel Kernel) time.Duration {
		s := search{board: board, pulse: pulse, levels: kernel.newLevels(board)}
		// The median leaves out the few that lose the CPU to another thread.
		var times [9]time.Duration
		for i := range times {
			start := time.Now()
			s.tally(sown, otherRows.oddRows(), table)
			s.lookUp(sown, ^uint64(0), otherRows.oddRows(), table)
			times[i] = time.Since(start)
		}
		slices.Sort(times[:])
		return times[len(times)/2]
	}
}
