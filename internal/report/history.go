package report

import (
	"cmp"
	"math"
	"slices"
	"strings"
	"time"

	"github.com/nqueens-batch/queens/internal/render"
	"github.com/nqueens-batch/queens/store"
)

// A History follows workloads over time, across builds.
type History struct {
	// Scope says which jobs it covers.
	Scope string `json:"scope"`
	// Conclusion is the sentence that it opens with.
	Conclusion string          `json:"conclusion,omitempty"`
	Clock      Clock           `json:"time"`
	Series     []Timeline      `json:"series"`
	Disputed   bool            `json:"disputed"`
	Warnings   []render.Advice `json:"warnings,omitempty"`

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
	// Step is set if the time moved to a new level when this build first ran. If builds took turns, and
	// no point has a step, it is set if this build's level differs from that of the build before it.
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
		h.omissions = []render.Advice{render.Advise("Left out: %s.", strings.Join(omissions, ", "))}
		h.Warnings = append(h.Warnings, h.omissions...)
	}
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
	for i, step := range findSteps(render.Map(line.Points, func(p Point) []float64 { return timesOf(p) }), line.scatter()) {
		// From one timeout to another, only the limit has changed.
		if p := &line.Points[i]; step != nil && (p.Median != nil || line.Points[i-1].Median != nil) {
			step.Differences, step.IsBound = p.differencesFrom(line.Points[i-1]), p.Median == nil || line.Points[i-1].Median == nil
			p.Step = step
		}
	}
	line.addBuilds()
	line.Latest = standingOf(line.last().Timing, line.past())
	return line
}

func runsOfPoints(points []Point) []measurement {
	return slices.Concat(render.Map(points, func(p Point) []measurement { return p.runs })...)
}

func timesOf(points ...Point) []float64 {
	times, _ := ranked(runsOfPoints(points))
	return times
}

func (p Point) conditions() Conditions { return p.Conditions }

func (p Point) hasStep() bool { return p.Step != nil }

// differencesFrom lists all that is recorded of how the two points ran, and is not the same.
func (p Point) differencesFrom(before Point) []Difference {
	load := func(p Point) string {
		return render.IfElse(anyOnSharedMachine(p.runs), "shared with other shards", "unshared")
	}
	return where([]Difference{
		{"build", before.Build, p.Build},
		{"Go version", before.GoVersion, p.GoVersion},
		{"host", before.runs[0].host.Value(), p.runs[0].host.Value()},
		{"use of the machine", load(before), load(p)},
	}, func(d Difference) bool { return d.Old != d.New })
}

// scatter is how far the median usually moves from one point to the next of the same build, as a logarithm.
// It is 0 if there are too few such moves to tell.
func (l Timeline) scatter() float64 {
	const fewestMoves = 3
	var moves []float64
	for i, p := range l.Points[1:] {
		if before := l.Points[i]; before.Conditions == p.Conditions && before.measurable() && p.measurable() {
			moves = append(moves, math.Abs(math.Log(*p.Median / *before.Median)))
		}
	}
	if len(moves) < fewestMoves {
		return 0
	}
	return median(moves)
}

// stretches cuts the points wherever the build changes or the time steps.
func (l Timeline) stretches() [][]Point {
	var stretches [][]Point
	start := 0
	for i, p := range l.Points {
		if i > 0 && (p.hasStep() || p.Conditions != l.Points[i-1].Conditions) {
			stretches, start = append(stretches, l.Points[start:i]), i
		}
	}
	return append(stretches, l.Points[start:])
}

// alternates reports whether builds took turns, with too few runs in a turn for a step to show in the order of time.
func (l Timeline) alternates() bool {
	return !slices.ContainsFunc(l.Points, Point.hasStep) && len(l.stretches()) > len(l.Builds)
}

// buildOf sums up some points of one build.
func buildOf(points []Point) Build {
	return Build{points[0].Build, points[0].GoVersion, points[0].At, timingOf(runsOfPoints(points)), points[0].Step}
}

func (l *Timeline) addBuilds() {
	builds := groupBy(l.Points, Point.conditions)
	l.Builds = render.Map(builds, buildOf)
	if l.alternates() {
		for i, step := range findSteps(render.Map(builds, func(points []Point) []float64 { return timesOf(points...) }), 0) {
			if l.Builds[i].Step = step; step != nil {
				step.Differences = builds[i][0].differencesFrom(builds[i-1][0])
			}
		}
	}
}

func (l Timeline) last() Point { return l.Points[len(l.Points)-1] }

// past gathers the times before the last point, as far back as the step before them.
// If the last point's build has run before, the past ends with that build's previous point.
func (l Timeline) past() []float64 {
	earlier, ownBuild := l.Points[:len(l.Points)-1], func(p Point) bool { return p.Conditions == l.last().Conditions }
	if slices.ContainsFunc(earlier, ownBuild) {
		for !ownBuild(earlier[len(earlier)-1]) {
			earlier = earlier[:len(earlier)-1]
		}
		if l.alternates() {
			earlier = where(earlier, ownBuild)
		}
	}
	var times []float64
	for _, p := range slices.Backward(earlier) {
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
