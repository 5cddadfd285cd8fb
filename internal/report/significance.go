package report

import (
	"golang.org/x/perf/benchmath"

	"github.com/nqueens-batch/queens/internal/render"
)

const (
	// significance is the highest chance of a false alarm that one comparison may have.
	significance = 0.05
	// negligible is the change below which two times count as the same.
	negligible = 0.05
)

// pOf is the two-sided p-value of the Mann-Whitney U test.
func pOf(a, b []float64) float64 {
	// With ties, benchmath's exact test reads only the lower tail of its first sample.
	if median(a) > median(b) {
		a, b = b, a
	}
	return min(benchmath.AssumeNothing.Compare(sampleOf(a), sampleOf(b)).P, 1)
}

// canReach reports whether samples of those sizes, however far apart, could
// give a p-value at the level.
func canReach(level float64, sizeA, sizeB int) bool {
	apart := make([]float64, sizeA+sizeB)
	for i := range apart {
		apart[i] = float64(i)
	}
	return pOf(apart[:sizeA], apart[sizeA:]) <= level
}

// runsToReach is the fewest runs on each side that could give a p-value at the level.
func runsToReach(level float64) int {
	runs := 2
	for !canReach(level, runs, runs) {
		runs++
	}
	return runs
}

// equivalent reports whether the data rule out more than a negligible change in
// either direction. Failing to find a change is not enough for that.
func equivalent(before, after []float64) bool {
	return rulesOutSlowdown(before, after, negligible) && rulesOutSlowdown(after, before, negligible)
}

// rulesOutSlowdown reports whether the times after are significantly shorter than those before would be with that slowdown.
func rulesOutSlowdown(before, after []float64, slowdown float64) bool {
	const oneSided = 2 * significance
	slowed := render.Map(before, func(seconds float64) float64 { return seconds * (1 + slowdown) })
	return median(after) < median(slowed) && pOf(after, slowed) <= oneSided
}
