package report

import (
	"fmt"
	"math"

	"github.com/nqueens-batch/queens/internal/stats"

	"github.com/nqueens-batch/queens/internal/render"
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

func slowestOf(runs []measurement) (seconds float64) {
	for _, run := range runs {
		seconds = max(seconds, run.seconds)
	}
	return seconds
}

// ranked returns the runs' times for statistics that go by rank alone. A timeout takes the time given for it.
func ranked(runs []measurement, timeout float64) []float64 {
	return render.Map(runs, func(run measurement) float64 {
		if run.timedOut {
			return timeout
		}
		return run.seconds
	})
}

func timingOf(runs []measurement) Timing {
	times := ranked(runs, slowestOf(runs))
	timeouts := len(where(runs, func(run measurement) bool { return run.timedOut }))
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
	timing.Median = new(stats.Median(times))
	if timeouts == 0 && len(times) >= stats.RunsForInterval {
		timing.Interval = &Interval{}
		timing.Interval.Low, timing.Interval.High = stats.Interval(times)
	}
	return timing
}

// String gives the median, or the bound that timeouts put on it.
func (t Timing) String() string {
	if t.Median != nil {
		return render.Seconds(*t.Median)
	}
	if t.Timeouts > 0 {
		return "> " + render.Seconds(t.MoreThan)
	}
	return ""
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
	if !known {
		return ""
	}
	return fmt.Sprintf("±%.0f%%", 100*spread)
}
