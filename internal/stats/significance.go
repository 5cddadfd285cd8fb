// Package stats finds medians, intervals, significant changes and steps in times. It gives numbers, and no text.
package stats

import (
	"math"
	"slices"

	"golang.org/x/perf/benchmath"
)

const (
	// Significance is the highest chance of a false alarm that one comparison may have.
	Significance = 0.05
	// Negligible is the change below which two times count as the same.
	Negligible = 0.05
	// RunsForInterval is the fewest runs whose median has a 95% interval.
	RunsForInterval = 6
)

// P is the two-sided p-value of the Mann-Whitney U test.
func P(a, b []float64) float64 {
	// With ties, benchmath's exact test reads only the lower tail of its first sample.
	if Median(a) > Median(b) {
		a, b = b, a
	}
	return min(benchmath.AssumeNothing.Compare(sampleOf(a), sampleOf(b)).P, 1)
}

// CanReach reports whether samples of those sizes, however far apart, could
// give a p-value at the level.
func CanReach(level float64, sizeA, sizeB int) bool {
	apart := make([]float64, sizeA+sizeB)
	for i := range apart {
		apart[i] = float64(i)
	}
	return P(apart[:sizeA], apart[sizeA:]) <= level
}

// RunsToReach is the fewest runs on each side that could give a p-value at the level.
func RunsToReach(level float64) int {
	runs := 2
	for !CanReach(level, runs, runs) {
		runs++
	}
	return runs
}

// Equivalent reports whether the data rule out more than a negligible change in
// either direction. Failing to find a change is not enough for that.
func Equivalent(before, after []float64) bool {
	return RulesOutSlowdown(before, after, Negligible) && RulesOutSlowdown(after, before, Negligible)
}

// RulesOutSlowdown reports whether the times after are significantly shorter than those before would be with that slowdown.
func RulesOutSlowdown(before, after []float64, slowdown float64) bool {
	const oneSided = 2 * Significance
	slowed := slices.Clone(before)
	for i := range slowed {
		slowed[i] *= 1 + slowdown
	}
	return Median(after) < Median(slowed) && P(after, slowed) <= oneSided
}

// Median needs at least one value.
func Median(values []float64) float64 {
	sorted := slices.Sorted(slices.Values(values))
	return (sorted[(len(sorted)-1)/2] + sorted[len(sorted)/2]) / 2
}

// Interval holds the true median with 95% confidence. It needs [RunsForInterval] times.
func Interval(times []float64) (low, high float64) {
	summary := benchmath.AssumeNothing.Summary(sampleOf(times), 1-Significance)
	return summary.Lo, summary.Hi
}

// sampleOf copies the times, since benchmath sorts them and their order is data.
func sampleOf(times []float64) *benchmath.Sample {
	return benchmath.NewSample(slices.Clone(times), &benchmath.DefaultThresholds)
}

// GrowthFactor is what multiplies the time at each rise of the size by 1, by least squares on the logarithms.
func GrowthFactor(sizes, times []float64) float64 {
	var meanSize, covariance, variance float64
	for _, size := range sizes {
		meanSize += size / float64(len(sizes))
	}
	for i, size := range sizes {
		covariance += (size - meanSize) * math.Log(times[i])
		variance += (size - meanSize) * (size - meanSize)
	}
	return math.Exp(covariance / variance)
}
