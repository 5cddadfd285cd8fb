package report

import (
	"cmp"
	"slices"
	"strings"
	"time"

	"github.com/nqueens-batch/queens/internal/render"
	"github.com/nqueens-batch/queens/store"
)

// A History follows workloads over time, across builds.
type History struct {
	// Scope says which jobs it covers.
	Scope    string     `json:"scope"`
	Clock    Clock      `json:"time"`
	Series   []Timeline `json:"series"`
	Disputed bool       `json:"disputed"`
	Warnings []string   `json:"warnings,omitempty"`
}

// A Timeline is the same workload on one kind of machine.
type Timeline struct {
	Workload
	// Conditions name no build or Go version, since those change along the way.
	Conditions
	Points []Point `json:"points"`
	// Builds are in the order of their first runs.
	Builds []Build `json:"builds"`
	// Latest is how the last point stands against the runs before it.
	Latest Standing `json:"latest"`
}

// A Point is the runs of one batch with one build.
type Point struct {
	At    time.Time     `json:"at"`
	Batch store.BatchID `json:"batch"`
	Conditions
	Timing

	build int // its place in Timeline.Builds
}

// A Build is all of a timeline's runs with one build and Go version.
type Build struct {
	Name      string    `json:"build"`
	GoVersion string    `json:"go_version"`
	Since     time.Time `json:"since"`
	Timing
	// Step is set if the time moved to a new level with this build.
	Step *Step `json:"step,omitempty"`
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
	h := History{Clock: t.clock, Series: []Timeline{}, Disputed: t.Disputed(), Warnings: t.disputes()}
	if len(omissions) > 0 {
		h.Warnings = append(h.Warnings, "Left out: "+strings.Join(omissions, ", ")+".")
	}
	for _, builds := range groupBy(timed, func(s *series) setting { return setting{s.identity(), s.machine()} }) {
		h.Series = append(h.Series, timelineOf(builds))
	}
	return h
}

func (c Conditions) machine() Conditions {
	c.Build, c.GoVersion = "", ""
	return c
}

func timelineOf(builds []*series) Timeline {
	slices.SortStableFunc(builds, func(a, b *series) int { return a.runs[0].at.Compare(b.runs[0].at) })
	line := Timeline{Workload: builds[0].Workload, Conditions: builds[0].machine()}
	steps := findSteps(render.Map(builds, func(s *series) []float64 {
		times, _ := ranked(s.runs)
		return times
	}))
	for i, s := range builds {
		line.Builds = append(line.Builds, Build{s.Build, s.GoVersion, s.runs[0].at, timingOf(s.runs), steps[i]})
		for _, runs := range groupBy(s.runs, func(m measurement) store.BatchID { return m.batch }) {
			line.Points = append(line.Points, Point{runs[0].at, runs[0].batch, s.Conditions, timingOf(runs), i})
		}
	}
	slices.SortStableFunc(line.Points, func(a, b Point) int { return cmp.Or(a.At.Compare(b.At), cmp.Compare(a.Batch, b.Batch)) })
	line.Latest = standingOf(line.last().Timing, line.past(builds))
	return line
}

func (l Timeline) last() Point { return l.Points[len(l.Points)-1] }

// past gathers the times before the last point, as far back as the step before them.
func (l Timeline) past(builds []*series) []float64 {
	if len(l.Points) < 2 {
		return nil
	}
	var times []float64
	last := l.last()
	from := l.Points[len(l.Points)-2].build
	if builds[last.build].runs[0].batch != last.Batch {
		from = last.build // its own build has a past, even if another ran in between
	}
	for i := from; i >= 0; i-- {
		for _, run := range builds[i].runs {
			if !run.timedOut && (i != last.build || run.batch != last.Batch) {
				times = append(times, run.seconds)
			}
		}
		if l.Builds[i].Step != nil {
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
	low, high := past[outliers]/(1+negligible), past[len(past)-1-outliers]*(1+negligible)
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
