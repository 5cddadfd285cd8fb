package report

import (
	"cmp"
	"math"
	"slices"
)

// A Step is a significant move of more than 5% from one level to the next.
type Step struct {
	// Change is from the median of the level before to that of the level after.
	Change float64 `json:"change"`
	P      float64 `json:"p"`
}

// A stepSearch looks for changes of level at the boundaries between builds.
type stepSearch struct {
	// times holds every build's runs, back to back. Build i begins at starts[i].
	times  []float64
	starts []int
	level  float64
	// reach is how many runs the wider test takes on each side.
	reach int
	steps []*Step
}

// A boundary is the place before a build, with some runs from each side of it.
type boundary struct {
	build         int
	before, after []float64
	contrast      float64
}

// findSteps returns, for each build, the step that came with it or nil.
//
// Each boundary is tested twice. The runs of the two builds alone show a slowdown
// that the next build fixes. A wider span of runs shows a step among builds that
// each ran once. The level is corrected for all those tests.
func findSteps(builds [][]float64) []*Step {
	s := stepSearch{times: slices.Concat(builds...), starts: []int{0}, steps: make([]*Step, len(builds))}
	if len(builds) < 2 {
		return s.steps
	}
	for i, times := range builds {
		s.starts = append(s.starts, s.starts[i]+len(times))
	}
	s.level = significance / float64(2*(len(builds)-1))
	s.reach = 2 * runsToReach(s.level)
	s.divide(0, len(builds))
	s.measure()
	return s.steps
}

// divide finds the clearest step among the builds [from, to), and then those on each side of it.
func (s *stepSearch) divide(from, to int) {
	var boundaries []boundary
	for build := from + 1; build < to; build++ {
		at := s.starts[build]
		low, high := s.starts[build-1], s.starts[build+1]
		boundaries = s.appendIfMoved(boundaries, build, low, high)
		wideLow, wideHigh := max(s.starts[from], min(low, at-s.reach)), min(s.starts[to], max(high, at+s.reach))
		if wideLow != low || wideHigh != high {
			boundaries = s.appendIfMoved(boundaries, build, wideLow, wideHigh)
		}
	}
	slices.SortStableFunc(boundaries, func(a, b boundary) int { return cmp.Compare(b.contrast, a.contrast) })
	for _, b := range boundaries {
		if p := pOf(b.before, b.after); p <= s.level {
			s.steps[b.build] = &Step{P: p}
			s.divide(from, b.build)
			s.divide(b.build, to)
			return
		}
	}
}

func (s *stepSearch) appendIfMoved(boundaries []boundary, build, low, high int) []boundary {
	b := boundary{build: build, before: s.times[low:s.starts[build]], after: s.times[s.starts[build]:high]}
	if !moved(b.before, b.after) {
		return boundaries
	}
	m, n := float64(len(b.before)), float64(len(b.after))
	b.contrast = math.Abs(meanLog(b.after)-meanLog(b.before)) * math.Sqrt(m*n/(m+n))
	return append(boundaries, b)
}

// measure sizes each step by the whole levels on its two sides.
func (s *stepSearch) measure() {
	edges := []int{0}
	for build, step := range s.steps {
		if step != nil {
			edges = append(edges, build)
		}
	}
	edges = append(edges, len(s.steps))
	level := func(i int) []float64 { return s.times[s.starts[edges[i]]:s.starts[edges[i+1]]] }
	for i := 1; i < len(edges)-1; i++ {
		if moved(level(i-1), level(i)) {
			s.steps[edges[i]].Change = median(level(i))/median(level(i-1)) - 1
		} else {
			s.steps[edges[i]] = nil
		}
	}
}

func moved(before, after []float64) bool {
	a, b := median(before), median(after)
	return min(a, b) > 0 && max(a, b) > min(a, b)*(1+negligible)
}

func meanLog(times []float64) float64 {
	const nanosecond = 1e-9
	sum := 0.0
	for _, seconds := range times {
		sum += math.Log(max(seconds, nanosecond))
	}
	return sum / float64(len(times))
}
