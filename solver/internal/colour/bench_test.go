package colour

import (
	"context"
	"fmt"
	"runtime"
	"testing"
	"time"

	"github.com/nqueens-batch/queens/solver/internal/search"
	"github.com/nqueens-batch/queens/solver/internal/units"
)

func BenchmarkCount(b *testing.B) {
	benchmarkRanges(b, []knownRange{
		{8, OfSize(8).Units(), 92},
		{17, OfSize(17).Units(), 95815104},
		{20, units.Range{First: 10000, Last: 11000}, 1821926234},
		{24, units.Range{First: 300000, Last: 300015}, 3662471584},
		{27, units.Range{First: 1500000, Last: 1500000}, 79235402088},
		{28, units.Range{First: 6000011, Last: 6000011}, 30755612720},
	}, func(work knownRange) string { return fmt.Sprint("n=", work.n) })
}

// BenchmarkSparse counts short ranges of lopsided units, which have many prefixes and few placements.
func BenchmarkSparse(b *testing.B) {
	benchmarkRanges(b, []knownRange{
		{23, units.Range{First: 31337, Last: 31400}, 4715136},
		{23, units.Range{First: 60000, Last: 60063}, 1250944},
		{26, units.Range{First: 10000, Last: 10003}, 94160},
		{26, units.Range{First: 30000, Last: 30001}, 615984},
	}, func(work knownRange) string {
		return fmt.Sprintf("n=%d/units=%d-%d", work.n, work.unitRange.First, work.unitRange.Last)
	})
}

func benchmarkRanges(b *testing.B, ranges []knownRange, name func(knownRange) string) {
	b.Helper()
	for _, work := range ranges {
		for _, kernel := range search.Kernels() {
			b.Run(name(work)+"/kernel="+kernel.Name, func(b *testing.B) {
				for b.Loop() {
					if got := mustCount(b, kernel, work.n, work.unitRange); got != work.subtotal {
						b.Fatalf("counted %d, want %d", got, work.subtotal)
					}
				}
			})
		}
	}
}

func BenchmarkSplit(b *testing.B) {
	for _, n := range []int{28, 32} {
		b.Run(fmt.Sprint("n=", n), func(b *testing.B) {
			for b.Loop() {
				OfSize(n).Split(OfSize(n).Units(), 1_000_000)
			}
		})
	}
}

// BenchmarkLargestBoards works for a while on units of each size of Ce, the
// most lopsided included. It reports the most memory that the process has
// taken from the system, and the longest that a count took to stop.
func BenchmarkLargestBoards(b *testing.B) {
	const patience = 1500 * time.Millisecond
	for _, n := range []int{31, 32} {
		b.Run(fmt.Sprint("n=", n), func(b *testing.B) {
			board := OfSize(n)
			var slowestStop time.Duration
			for b.Loop() {
				var tried [search.MaxLines + 1]bool
				for ce, unitRange := range board.byCe(board.Units()) {
					if tried[ce.Size()] {
						continue
					}
					tried[ce.Size()] = true
					ctx, cancel := context.WithTimeout(b.Context(), patience)
					start := time.Now()
					if _, err := board.Count(ctx, search.Fastest(), unitRange); err != nil && ctx.Err() == nil {
						b.Error(err)
					}
					slowestStop = max(slowestStop, time.Since(start)-patience)
					cancel()
				}
			}
			var memory runtime.MemStats
			runtime.ReadMemStats(&memory)
			b.ReportMetric(float64(memory.Sys)/1e6, "peak-MB")
			b.ReportMetric(slowestStop.Seconds()*1e3, "stop-ms")
		})
	}
}
