package report

import (
	"cmp"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/nqueens-batch/queens/internal/stats"

	"github.com/nqueens-batch/queens/internal/render"
	"github.com/nqueens-batch/queens/store"
)

// A History follows workloads over time, across builds.
type History struct {
	// Scope says which jobs it covers.
	Scope string `json:"scope"`
	// Conclusion is the sentence that it opens with.
	Conclusion string     `json:"conclusion,omitempty"`
	Clock      Clock      `json:"time"`
	Series     []Timeline `json:"series"`
	// Disputed is set if an answer of the latest batch is. The runs of any disputed batch are left out.
	Disputed bool            `json:"disputed"`
	Warnings []render.Advice `json:"warnings,omitempty"`

	// omissions say which jobs are in no timeline.
	omissions []render.Advice
}

// A Timeline is the same workload on one kind of machine.
type Timeline struct {
	Workload
	// Conditions name no build or Go version, since those change along the way.
	Conditions
	// Points are in the order of time.
	Points []Point `json:"points"`
	// Builds are in the order of their first runs.
	Builds []Build `json:"builds"`
	// Latest is how the last point stands against the runs before it.
	Latest Standing `json:"latest"`

	// couldShowStep is false if there are too few runs to tell a step from noise.
	couldShowStep bool
}

// A Point is the runs of one batch with one build.
type Point struct {
	At    time.Time     `json:"at"`
	Batch store.BatchID `json:"batch"`
	Conditions
	Timing
	// Step is set if the time moved to a new level at this point.
	Step *Step `json:"step,omitempty"`

	runs []measurement
}

// A Build is all of a timeline's runs with one build and Go version.
type Build struct {
	Name      string    `json:"build"`
	GoVersion string    `json:"go_version"`
	Since     time.Time `json:"since"`
	Timing
	// Step is set if the time moved to a new level when this build first ran.
	Step *Step `json:"step,omitempty"`
}

// A Step is a move of more than 5% from one level to the next.
type Step struct {
	// Change is from the median of the level before to that of the level after.
	Change float64 `json:"change"`
	P      float64 `json:"p"`
	// IsBound is set if the runs on one side timed out, so that the true change is larger.
	IsBound bool `json:"is_bound,omitempty"`
	// Earliest and Latest are the batches between which it happened. They differ if the times leave a doubt.
	Earliest store.BatchID `json:"earliest_batch"`
	Latest   store.BatchID `json:"latest_batch"`
	// Differences are the conditions that changed at the step.
	Differences []Difference `json:"differences"`
}

// A Standing is how one point compares with its past.
type Standing string

// The standings.
const (
	Ordinary        Standing = "ordinary"
	UnusuallySlow   Standing = "unusually slow"
	UnusuallyFast   Standing = "unusually fast"
	TooEarlyToJudge Standing = "too early to judge"
)

// History gives a timeline for each workload on each kind of machine.
func (t *Timings) History() History {
	t = t.merged()
	timed, omissions := t.timedSeries()
	h := History{Clock: t.clock, Series: []Timeline{}, Disputed: t.disputed[t.latestBatch]}
	if len(t.disputed) > 0 {
		batches := render.Map(slices.Sorted(maps.Keys(t.disputed)), render.Int)
		omissions = append(omissions, "batch "+andOthers(batches)+", where an answer is disputed")
	}
	if len(omissions) > 0 {
		h.omissions = []render.Advice{render.Advise("Left out: %s.", strings.Join(omissions, ", "))}
		h.Warnings = h.omissions
	}
	for _, s := range timed {
		s.runs = where(s.runs, func(run measurement) bool { return !t.disputed[run.batch] })
	}
	timed = where(timed, func(s *series) bool { return len(s.runs) > 0 })
	for _, builds := range groupBy(timed, func(s *series) setting { return setting{s.identity(), s.machine()} }) {
		h.Series = append(h.Series, timelineOf(builds))
	}
	h.Conclusion = h.conclusion()
	return h
}

func (c Conditions) machine() Conditions {
	c.Build, c.GoVersion = "", ""
	return c
}

func timelineOf(builds []*series) Timeline {
	line := Timeline{Workload: builds[0].Workload, Conditions: builds[0].machine()}
	for _, s := range builds {
		for _, runs := range groupBy(s.runs, func(m measurement) store.BatchID { return m.batch }) {
			line.Points = append(line.Points, Point{At: runs[0].at, Batch: runs[0].batch, Conditions: s.Conditions, Timing: timingOf(runs), runs: runs})
		}
	}
	slices.SortStableFunc(line.Points, func(a, b Point) int { return cmp.Or(a.At.Compare(b.At), cmp.Compare(a.Batch, b.Batch)) })
	line.addSteps()
	line.Builds = render.Map(groupBy(line.Points, Point.conditions), buildOf)
	line.Latest = standingOf(line.last().Timing, line.past())
	return line
}

func (l *Timeline) addSteps() {
	steps, enough := stats.FindSteps(render.Map(l.Points, func(p Point) stats.Sample {
		return stats.Sample{Times: ranked(p.runs, slowestOf(p.runs)), Build: p.Build + " " + p.GoVersion}
	}))
	l.couldShowStep = enough
	for _, step := range steps {
		before, first := l.Points[step.At-1], &l.Points[step.At]
		if before.Median == nil && first.Median == nil {
			continue // from one timeout to another, only the limit has changed
		}
		first.Step = &Step{
			Change: step.Change, P: step.P, IsBound: before.Median == nil || first.Median == nil,
			Earliest: l.Points[step.Earliest].Batch, Latest: l.Points[step.Latest].Batch,
			Differences: l.Points[step.Latest].differencesFrom(l.Points[step.Earliest-1]),
		}
	}
}

func (p Point) conditions() Conditions { return p.Conditions }

func (p Point) hasStep() bool { return p.Step != nil }

// differencesFrom lists all that is recorded of how the two points ran, and is not the same.
func (p Point) differencesFrom(before Point) []Difference {
	load := map[bool]string{true: "shared with other shards", false: "unshared"}
	return where([]Difference{
		{"build", before.Build, p.Build},
		{"Go version", before.GoVersion, p.GoVersion},
		{"host", before.runs[0].host.Value(), p.runs[0].host.Value()},
		{"use of the machine", load[anyOnSharedMachine(before.runs)], load[anyOnSharedMachine(p.runs)]},
	}, func(d Difference) bool { return d.Old != d.New })
}

// stretches cuts the points wherever the build changes or the time steps.
func (l Timeline) stretches() [][]Point {
	var stretches [][]Point
	for i, p := range l.Points {
		if i == 0 || p.hasStep() || p.Conditions != l.Points[i-1].Conditions {
			stretches = append(stretches, nil)
		}
		stretches[len(stretches)-1] = append(stretches[len(stretches)-1], p)
	}
	return stretches
}

// buildOf sums up some points of one build.
func buildOf(points []Point) Build {
	runs := slices.Concat(render.Map(points, func(p Point) []measurement { return p.runs })...)
	return Build{points[0].Build, points[0].GoVersion, points[0].At, timingOf(runs), points[0].Step}
}

func (l Timeline) last() Point { return l.Points[len(l.Points)-1] }

// past gathers the times before the last point, as far back as the step before them.
func (l Timeline) past() (times []float64) {
	for _, p := range slices.Backward(l.Points[:len(l.Points)-1]) {
		for _, run := range where(p.runs, func(run measurement) bool { return !run.timedOut }) {
			times = append(times, run.seconds)
		}
		if p.hasStep() {
			break
		}
	}
	return times
}

// standingOf compares with the range of past times, not with their mean, so
// that a time that has always varied raises no alarm by varying again.
func standingOf(latest Timing, past []float64) Standing {
	const fewestRuns, outlierOneIn = 10, 50
	if len(past) < fewestRuns {
		return TooEarlyToJudge
	}
	slices.Sort(past)
	outliers := len(past) / outlierOneIn
	low, high := past[outliers]/(1+stats.Negligible), past[len(past)-1-outliers]*(1+stats.Negligible)
	switch {
	case latest.MoreThan > high || (latest.Median != nil && *latest.Median > high):
		return UnusuallySlow
	case latest.Median == nil:
		return TooEarlyToJudge
	case *latest.Median < low:
		return UnusuallyFast
	default:
		return Ordinary
	}
}
