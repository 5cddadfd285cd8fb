package report

import (
	"slices"

	"github.com/nqueens-batch/queens/store"
)

// A Warmth is how a short solve was timed.
type Warmth string

// The warmths.
const (
	// Cold is one solve, as in a batch with no repeats.
	Cold Warmth = "cold"
	// Looped is a loop of solves after a warm-up, which can be several times as quick.
	Looped Warmth = "looped"
)

func isShort(job store.Job) bool {
	return job.State == store.JobDone && job.CPUSeconds < store.LoopBelow.Seconds()
}

// warmthIfShort is how the run's batch times short solves.
func warmthIfShort(run store.Run) Warmth {
	if run.Repeats == 1 {
		return Cold
	}
	return Looped
}

// warmthOf is empty for a run that is long enough to be timed alike in any batch.
func warmthOf(run store.Run) Warmth {
	if !isShort(run.Job) {
		return ""
	}
	return warmthIfShort(run)
}

// timedBothWays finds the short work that has both cold and looped runs. It
// goes by whole series, so that jitter about the threshold splits none.
func timedBothWays(all []*series) map[Work]bool {
	found := map[Work]bool{}
	timed := slices.DeleteFunc(slices.Clone(all), func(s *series) bool { return !s.timed() })
	for _, group := range groupBy(timed, func(s *series) Work { return s.identity() }) {
		found[group[0].identity()] = slices.ContainsFunc(group, func(s *series) bool { return s.short }) &&
			slices.ContainsFunc(group, func(s *series) bool { return s.Warmth != group[0].Warmth })
	}
	return found
}

// pooled returns the timings with warmth kept only where it sets runs apart,
// here or from those of the rivals.
func (t *Timings) pooled(rivals ...*series) *Timings {
	apart := timedBothWays(slices.Concat(t.series, rivals))
	pool := NewTimings(t.clock, t.methods)
	for _, s := range t.series {
		key := s.seriesKey
		if !s.timed() || !apart[s.identity()] {
			key.Warmth = ""
		}
		into := pool.seriesAt(key, s.example)
		into.runs = append(into.runs, s.runs...)
		into.crowded, into.short = into.crowded || s.crowded, into.short || s.short
		for phase, seconds := range s.phases {
			into.phases[phase] = append(into.phases[phase], seconds...)
		}
	}
	return pool
}
