package stats

import (
	"cmp"
	"math"
	"slices"
)

// A Sample is the times of one batch with one build.
type Sample struct {
	Times []float64
	// Build is the same for samples that ran the same code.
	Build string
}

// A Step is a move of more than [Negligible] from one level of samples to the next.
type Step struct {
	// At is the sample that most likely began the new level. The times allow any from Earliest to Latest.
	At, Earliest, Latest int
	// Change is from the median of the level before to that of the level after, and P is that of [P].
	Change, P float64
}

// Costs are in squares of standard deviations.
const (
	// stepCost is how much better two levels must fit than one.
	stepCost = 30
	// A sample costs at most this for each of its runs, however far off it is. So a few stray runs make no level.
	mostCostOfRun = 0.45 * stepCost
	// A step may as well be at any place that costs less than this more.
	doubtCost = 12
)

// A point is a sample as the logarithm of its median, and the standard deviation of that.
type point struct {
	value, noise, mostCost float64
}

func (p point) costAt(level float64) float64 {
	deviations := (p.value - level) / p.noise
	return min(deviations*deviations, p.mostCost)
}

// FindSteps fits levels to the samples, which are in the order of time. It reports
// whether there are enough runs to tell a step from noise. If not, it finds none.
func FindSteps(samples []Sample) (steps []Step, enough bool) {
	points := pointsOf(samples)
	if len(points) < 2 {
		return nil, false
	}
	edges := withoutBriefLevels(append(levelStarts(points), len(points)), samples)
	for i := 1; i < len(edges)-1; i++ {
		first, at, end := edges[i-1], edges[i], edges[i+1]
		before, after := timesOf(samples[first:at]), timesOf(samples[at:end])
		from, to := logarithm(Median(before)), logarithm(Median(after))
		if math.Abs(to-from) <= math.Log1p(Negligible) {
			continue
		}
		step := Step{At: at, Earliest: at, Latest: at, Change: math.Expm1(to - from), P: P(before, after)}
		for place, extra := at-1, 0.0; place > first; place-- {
			extra += points[place].costAt(to) - points[place].costAt(from)
			if extra < doubtCost {
				step.Earliest = place
			}
		}
		for place, extra := at+1, 0.0; place < end; place++ {
			extra += points[place-1].costAt(from) - points[place-1].costAt(to)
			if extra < doubtCost {
				step.Latest = place
			}
		}
		steps = append(steps, step)
	}
	return steps, true
}

// withoutBriefLevels joins a level of too few runs to the one before it. Beside a step, a stray batch would
// otherwise be a level, since it adds only one more step.
func withoutBriefLevels(edges []int, samples []Sample) []int {
	const fewestRuns = 5
	kept := []int{0}
	for i := 1; i < len(edges)-2; i++ {
		if len(timesOf(samples[edges[i]:edges[i+1]])) >= fewestRuns {
			kept = append(kept, edges[i])
		}
	}
	return slices.Compact(append(kept, edges[len(edges)-2:]...))
}

// pointsOf takes a sample's noise from how far runs move within a batch, or from how far medians move
// between batches, whichever is more. The runs of one batch share the machine's state of that moment.
func pointsOf(samples []Sample) []point {
	const leastNoise, medianToMean = 0.01, 1.25
	var within, between []float64
	points, latestOf := make([]point, len(samples)), map[string]int{}
	for i, sample := range samples {
		points[i] = point{value: logarithm(Median(sample.Times)), mostCost: mostCostOfRun * float64(len(sample.Times))}
		for run := 1; run < len(sample.Times); run++ {
			within = append(within, math.Abs(logarithm(sample.Times[run])-logarithm(sample.Times[run-1])))
		}
		earlier, ranBefore := latestOf[sample.Build]
		if !ranBefore {
			earlier = i - 1
		}
		if i > 0 {
			between = append(between, math.Abs(points[i].value-points[earlier].value))
		}
		latestOf[sample.Build] = i
	}
	ofRun, knowsRuns := deviationOf(within, 5)
	ofBatch, knowsBatches := deviationOf(between, 3)
	if !knowsRuns && !knowsBatches {
		return nil
	}
	ofBatch *= 1 + 10/float64(len(samples)) // a short history may have been calm by chance
	for i, sample := range samples {
		points[i].noise = max(leastNoise, ofBatch, medianToMean*ofRun/math.Sqrt(float64(len(sample.Times))))
	}
	return points
}

// deviationOf estimates a standard deviation from the moves between neighbours, if there are enough.
func deviationOf(moves []float64, fewest int) (deviation float64, known bool) {
	const medianMove = 0.954 // between two values of a standard normal distribution
	if len(moves) < fewest {
		return 0, false
	}
	return Median(moves) / medianMove, true
}

// levelStarts cuts the points into the levels that cost least in all, by Viterbi's algorithm.
func levelStarts(points []point) (starts []int) {
	// A path is the cheapest way to fit the points so far that ends on a level.
	type path struct {
		level, cost float64
		start       int
	}
	const grain = 0.002
	var paths []path
	for _, p := range points {
		paths = append(paths, path{level: grain * math.Round(p.value/grain)})
	}
	slices.SortFunc(paths, func(a, b path) int { return cmp.Compare(a.level, b.level) })
	paths = slices.Compact(paths)

	var best path
	startOfBest := make([]int, len(points))
	for i, p := range points {
		for j := range paths {
			if best.cost+stepCost < paths[j].cost {
				paths[j].cost, paths[j].start = best.cost+stepCost, i
			}
			paths[j].cost += p.costAt(paths[j].level)
		}
		best = slices.MinFunc(paths, func(a, b path) int { return cmp.Compare(a.cost, b.cost) })
		startOfBest[i] = best.start
	}
	for end := len(points); end > 0; end = startOfBest[end-1] {
		starts = append(starts, startOfBest[end-1])
	}
	slices.Reverse(starts)
	return starts
}

func timesOf(samples []Sample) (times []float64) {
	for _, sample := range samples {
		times = append(times, sample.Times...)
	}
	return times
}

func logarithm(seconds float64) float64 {
	const nanosecond = 1e-9
	return math.Log(max(seconds, nanosecond))
}
