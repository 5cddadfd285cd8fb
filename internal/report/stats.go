package report

import (
	"fmt"
	"math"
	"slices"

	"golang.org/x/perf/benchmath"

	"github.com/nqueens-batch/queens/internal/render"
)

const (
	confidence = 0.95
	// runsForInterval is the fewest runs whose median has an interval at that confidence.
	runsForInterval = 6
)

// A Timing sums up the runs of one series.
type Timing struct {
	Runs     int `json:"runs"`
	Timeouts int `json:"timeouts,omitempty"`
	// Median is absent if half of the runs or more timed out. MoreThan then bounds it.
	Median   *float64 `json:"median_seconds"`
	MoreThan float64  `json:"more_than_seconds,omitempty"`
	// Interval holds the true median with 95% confidence. It takes six runs and no timeout.
	Interval *Interval `json:"interval,omitempty"`
}

// An Interval is a range of times.
type Interval struct {
	Low  float64 `json:"low_seconds"`
	High float64 `json:"high_seconds"`
}

// ranked returns the runs' times for statistics that go by rank alone. A
// timeout ranks with the slowest run, even one that finished past its limit.
func ranked(runs []measurement) (times []float64, timeouts int) {
	slowest := 0.0
	for _, run := range runs {
		slowest = max(slowest, run.seconds)
	}
	for _, run := range runs {
		if run.timedOut {
			run.seconds = slowest
			timeouts++
		}
		times = append(times, run.seconds)
	}
	return times, timeouts
}

func timingOf(runs []measurement) Timing {
	times, timeouts := ranked(runs)
	timing := Timing{Runs: len(times), Timeouts: timeouts}
	if 2*timeouts >= len(times) {
		for _, run := range runs {
			// Only the shortest limit is one that every timeout passed.
			if run.timedOut && (timing.MoreThan == 0 || run.seconds < timing.MoreThan) {
				timing.MoreThan = run.seconds
			}
		}
		return timing
	}
	summary := benchmath.AssumeNothing.Summary(sampleOf(times), confidence)
	timing.Median = &summary.Center
	if timeouts == 0 && len(times) >= runsForInterval {
		timing.Interval = &Interval{Low: summary.Lo, High: summary.Hi}
	}
	return timing
}

// String gives the median, or the bound that timeouts put on it.
func (t Timing) String() string {
	if t.Median != nil {
		return render.Seconds(*t.Median)
	}
	return render.If(t.Timeouts > 0, "> "+render.Seconds(t.MoreThan))
}

// atLeast is the median, or the bound that timeouts put on it.
func (t Timing) atLeast() float64 {
	if t.Median == nil {
		return t.MoreThan
	}
	return *t.Median
}

// measurable reports whether there is a median to divide by or take the logarithm of.
func (t Timing) measurable() bool { return t.Median != nil && *t.Median > 0 }

// spread is how far the interval reaches from the median, as a part of it.
func (t Timing) spread() (float64, bool) {
	if t.Interval == nil || !t.measurable() {
		return 0, false
	}
	return math.Max(t.Interval.High / *t.Median - 1, 1 - t.Interval.Low / *t.Median), true
}

func (t Timing) spreadText() string {
	spread, known := t.spread()
	return render.If(known, fmt.Sprintf("±%.0f%%", 100*spread))
}

// sampleOf copies the times, since benchmath sorts them and their order is data.
func sampleOf(times []float64) *benchmath.Sample {
	return benchmath.NewSample(slices.Clone(times), &benchmath.DefaultThresholds)
}

func median(values []float64) float64 {
	sorted := slices.Clone(values)
	slices.Sort(sorted)
	return (sorted[(len(sorted)-1)/2] + sorted[len(sorted)/2]) / 2
}
