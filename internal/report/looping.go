package report

import (
	"slices"

	"github.com/nqueens-batch/queens/internal/render"
	"github.com/nqueens-batch/queens/store"
)

// A Looping says how a short solve was timed.
type Looping string

// The ways to time it. Only earlier releases used the last two.
const (
	// Untrained has warm code and caches, and a branch predictor that has not learnt the search.
	Untrained Looping = "untrained"
	// Cold is one solve, as in a batch with no repeats.
	Cold Looping = "cold"
	// Looped is a loop of solves after a warm-up, which can be several times as quick.
	Looped Looping = "looped"
)

func isShort(job store.Job) bool {
	return job.State == store.JobDone && !job.Program && job.CPUSeconds < store.ShortSolve.Seconds()
}

// loopingIfShort is how the run's batch times short solves.
func loopingIfShort(run store.Job) Looping {
	switch {
	case run.Untrained:
		return Untrained
	case run.Repeats == 1:
		return Cold
	default:
		return Looped
	}
}

// loopingOf is empty for a run that is long enough to be timed alike in any batch.
func loopingOf(run store.Job) Looping {
	if !isShort(run) {
		return ""
	}
	return loopingIfShort(run)
}

// timedSeveralWays finds the short workloads that were timed in several ways. It
// goes by whole series, so that times close to the threshold do not split one.
func timedSeveralWays(all []*series) map[Workload]bool {
	found := map[Workload]bool{}
	timed := where(all, (*series).timed)
	for _, group := range groupBy(timed, func(s *series) Workload { return s.identity() }) {
		found[group[0].identity()] = slices.ContainsFunc(group, func(s *series) bool { return s.short }) &&
			slices.ContainsFunc(group, func(s *series) bool { return s.Looping != group[0].Looping })
	}
	return found
}

// merged returns the timings with runs of every way in one series, unless a short workload was
// timed in several, here or among the others. It also marks the boards that share a name.
func (t *Timings) merged(others ...*series) *Timings {
	apart := timedSeveralWays(slices.Concat(t.series, others))
	merged := *t
	merged.series, merged.byKey = nil, map[seriesKey]*series{}
	for _, s := range t.series {
		key := s.seriesKey
		if !s.timed() || !apart[s.identity()] {
			key.Looping = ""
		}
		into := merged.seriesAt(key, s.example)
		into.runs = append(into.runs, s.runs...)
		into.short = into.short || s.short
		for phase, seconds := range s.phases {
			into.phases[phase] = append(into.phases[phase], seconds...)
		}
	}
	markSharedNames(render.Map(slices.Concat(merged.series, others), func(s *series) *Workload { return &s.Workload }))
	return &merged
}
