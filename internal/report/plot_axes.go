package report

import (
	"math"
	"strconv"
	"time"

	"gonum.org/v1/plot"

	"github.com/nqueens-batch/queens/internal/render"
)

const marksUp = 9

// useLogScale widens the axis to whole powers of ten, and marks some of those.
func useLogScale(axis *plot.Axis, mostMarks int, word func(float64) string) {
	low, high := math.Floor(math.Log10(axis.Min)), math.Floor(math.Log10(axis.Max))+1
	axis.Scale, axis.Min, axis.Max = plot.LogScale{}, math.Pow(10, low), math.Pow(10, high)
	var ticks plot.ConstantTicks
	for power := low; power <= high; power += math.Ceil((high - low) / float64(mostMarks)) {
		ticks = append(ticks, plot.Tick{Value: math.Pow(10, power), Label: word(math.Pow(10, power))})
	}
	axis.Tick.Marker = ticks
}

// labelled marks an axis at round numbers, in the caller's words. An empty word drops the mark.
func labelled(mostMarks int, word func(float64) string) plot.Ticker {
	return plot.TickerFunc(func(low, high float64) []plot.Tick {
		step := math.Pow(10, math.Floor(math.Log10((high-low)/float64(mostMarks))))
		for _, factor := range []float64{2, 2.5, 2} {
			if (high-low)/step > float64(mostMarks) {
				step *= factor
			}
		}
		var ticks []plot.Tick
		for i := math.Ceil(low / step); i*step <= high; i++ {
			if label := word(i * step); label != "" {
				ticks = append(ticks, plot.Tick{Value: i * step, Label: label})
			}
		}
		return ticks
	})
}

func wholeNumber(value float64) string {
	return render.If(math.Abs(value-math.Round(value)) < 1e-6, strconv.FormatFloat(value, 'f', 0, 64))
}

// powerOfTen writes a large one in words, and a fraction not at all.
func powerOfTen(value float64) string {
	switch {
	case value >= 1e9:
		return wholeNumber(value/1e9) + " billion"
	case value >= 1e6:
		return wholeNumber(value/1e6) + " million"
	default:
		return wholeNumber(value)
	}
}

func instant(at time.Time) float64 { return float64(at.UnixMilli()) }

// useDates spans the axis from first to last, and marks it as finely as that span needs.
func useDates(axis *plot.Axis, layout Layout, first, last time.Time) {
	const day, charactersInMark, marginOneIn = 24 * time.Hour, 4, 40
	marks := max(3, layout.marks/charactersInMark)
	span := max(last.Sub(first), time.Duration(marks)*time.Second)
	format := time.DateOnly
	switch {
	case span < time.Duration(marks)*time.Minute:
		format += "\n15:04:05 MST"
	case span < 30*day:
		format += "\n15:04 MST"
	default:
		format += "\nMST"
	}
	var ticks plot.ConstantTicks
	for i := range marks {
		at := first.Add(span / time.Duration(marks-1) * time.Duration(i))
		ticks = append(ticks, plot.Tick{Value: instant(at), Label: at.Local().Format(format)})
	}
	axis.Min, axis.Max, axis.Tick.Marker = instant(first.Add(-span/marginOneIn)), instant(first.Add(span+span/marginOneIn)), ticks
}
