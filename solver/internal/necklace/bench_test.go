package necklace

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
	for _, work := range []units.Known{
		{N: 18, Range: OfSize(18).Units(), Subtotal: 666090624},
		{N: 24, Range: units.Range{First: 400000, Last: 400299}, Subtotal: 73665988800},
		{N: 26, Range: units.Range{First: 2000003, Last: 2000003}, Subtotal: 1073595184},
		{N: 28, Range: units.Range{First: 15000000, Last: 15000000}, Subtotal: 172463934208},
	} {
		for _, kernel := range search.Kernels() {
			b.Run(fmt.Sprintf("n=%d/kernel=%s", work.N, kernel.Name), func(b *testing.B) {
				for b.Loop() {
					if err := units.Check(b.Context(), kernel, "necklace", OfSize, []units.Known{work}); err != nil {
						b.Fatal(err)
					}
				}
			})
		}
	}
}

// BenchmarkLargestBoard works for a while on units of each size of Ce. It reports the most memory
// that the process has taken from the system, and the longest that a count took to stop.
func BenchmarkLargestBoard(b *testing.B) {
	const patience = 3 * time.Second
	board := OfSize(MaxN)
	var slowestStop time.Duration
	for b.Loop() {
		var tried [search.MaxLines + 1]bool
		for _, f := range board.families {
			if tried[f.ce.Size()] {
				continue
			}
			tried[f.ce.Size()] = true
			ctx, cancel := context.WithTimeout(b.Context(), patience)
			start := time.Now()
			if _, err := board.Count(ctx, search.Fastest(), f.Range); err != nil && ctx.Err() == nil {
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
}
