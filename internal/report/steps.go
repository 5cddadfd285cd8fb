package report

import (
	"cmp"
	"math"
	"slices"
	"sort"
)

// A Step is a significant move of more than 5% from one level to the next.
type Step struct {
	// Change is from the median of the level before to that of the level after.
	Change float64 `json:"change"`
	P      float64 `json:"p"`
	// IsBound is set if the runs on one side timed out, so that the true change is larger.
	IsBound bool `json:"is_bound,omitempty"`
	// Differences are the conditions that changed at the step.
	Differences []Difference `json:"differences"`
}

// A stepSearch looks for changes of level at the boundaries between groups of runs.
type stepSearch struct {
	// times holds every group's runs, back to back. Group i begins at starts[i].
	times   []float64
	starts  []int
	level   float64
	scatter float64
	// reach is how many runs the wider test takes on each side.
	reach int
	steps []*Step
}

// A boundary is the place before a group, with some runs from each side of it.
type boundary struct {
	group         int
	before, after []float64
	contrast      float64
}

// findSteps returns, for each group of runs in turn, the step that came with it or nil.
// The scatter is how far the groups' medians move when nothing has changed.
//
// Each boundary is tested twice. The runs of the two groups alone show a slowdown
// that is mended at once. A wider span of runs shows a step among groups that
// have one run each. The level is corrected for all those tests.
func findSteps(groups [][]float64, scatter float64) []*Step {
	s := stepSearch{times: slices.Concat(groups...), starts: []int{0}, scatter: scatter, steps: make([]*Step, len(groups))}
	if len(groups) < 2 {
		return s.steps
	}
	for i, times := range groups {
		s.starts = append(s.starts, s.starts[i]+len(times))
	}
	s.level = stepLevel(len(groups))
	s.reach = 2 * runsToReach(s.level)
	s.divide(0, len(groups))
	s.measure()
	return s.steps
}

// stepLevel is the p-value up to which a step among that many groups is significant.
func stepLevel(groups int) float64 { return significance / float64(2*(groups-1)) }

// divide finds the clearest step among the groups [from, to), and then those on each side of it.
func (s *stepSearch) divide(from, to int) {
	var boundaries []boundary
	for group := from + 1; group < to; group++ {
		at := s.starts[group]
		low, high := s.starts[group-1], s.starts[group+1]
		boundaries = s.appendIfMoved(boundaries, group, low, high)
		wideLow, wideHigh := max(s.starts[from], min(low, at-s.reach)), min(s.starts[to], max(high, at+s.reach))
		if wideLow != low || wideHigh != high {
			boundaries = s.appendIfMoved(boundaries, group, wideLow, wideHigh)
		}
	}
	slices.SortStableFunc(boundaries, func(a, b boundary) int { return cmp.Compare(b.contrast, a.contrast) })
	for _, b := range boundaries {
		if p := pOf(b.before, b.after); p <= s.level {
			s.steps[b.group] = &Step{P: p}
			s.divide(from, b.group)
			s.divide(b.group, to)
			return
		}
	}
}

func (s *stepSearch) appendIfMoved(boundaries []boundary, group, low, high int) []boundary {
	b := boundary{group: group, before: s.times[low:s.starts[group]], after: s.times[s.starts[group]:high]}
	if !s.moved(low, s.starts[group], high) {
		return boundaries
	}
	m, n := float64(len(b.before)), float64(len(b.after))
	b.contrast = math.Abs(meanLog(b.after)-meanLog(b.before)) * math.Sqrt(m*n/(m+n))
	return append(boundaries, b)
}

// measure sizes each step by the whole levels on its two sides.
func (s *stepSearch) measure() {
	edges := []int{0}
	for group, step := range s.steps {
		if step != nil {
			edges = append(edges, group)
		}
	}
	edges = append(edges, len(s.steps))
	for i := 1; i < len(edges)-1; i++ {
		low, at, high := s.starts[edges[i-1]], s.starts[edges[i]], s.starts[edges[i+1]]
		if s.moved(low, at, high) {
			s.steps[edges[i]].Change = median(s.times[at:high])/median(s.times[low:at]) - 1
		} else {
			s.steps[edges[i]] = nil
		}
	}
}

// moved reports whether the times [low, at) and [at, high) differ by more than 5%, and by far more than the scatter explains.
// The runs of one batch share the machine's state of that moment, so a test of runs alone would find a step in every busy night.
func (s *stepSearch) moved(low, at, high int) bool {
	const scatters = 5
	groupsIn := func(from, to int) float64 {
		return float64(sort.SearchInts(s.starts, to) - sort.SearchInts(s.starts, from+1) + 1)
	}
	explained := scatters * s.scatter * math.Sqrt((1/groupsIn(low, at)+1/groupsIn(at, high))/2)
	a, b := median(s.times[low:at]), median(s.times[at:high])
	return min(a, b) > 0 && max(a, b) > min(a, b)*max(1+negligible, math.Exp(explained))
}

func meanLog(times []float64) float64 {
	const nanosecond = 1e-9
	sum := 0.0
	for _, seconds := range times {
		sum += math.Log(max(seconds, nanosecond))
	}
	return sum / float64(len(times))
}
