package plot

import (
	"math"
	"slices"
	"strconv"
	"time"

	"gonum.org/v1/plot/vg/draw"

	gonum "gonum.org/v1/plot"
)

const marksUp = 9

// An Axis says what the places along the foot of a panel stand for. They are whole numbers unless a field says otherwise.
type Axis struct {
	Title string
	// Names are those of the places from 0 on, which then have nothing to do with each other.
	Names []string
	// IsTime is set if the places come from [Instant].
	IsTime bool
}

func (a Axis) mark(axis *gonum.Axis, layout Layout) {
	const widestLinearSpan = 100
	switch {
	case a.IsTime:
		useDates(axis, layout)
	case a.Names != nil:
		useNames(axis, layout, a.Names)
	case axis.Max/axis.Min >= widestLinearSpan:
		useLogScale(axis, layout.marks/2, PowerOfTen)
	default:
		axis.Min, axis.Max, axis.Tick.Marker = axis.Min-0.5, axis.Max+0.5, labelled(layout.marks, wholeNumber)
	}
}

func useNames(axis *gonum.Axis, layout Layout, names []string) {
	const longestLevelName, kept = 4, 10
	var ticks gonum.ConstantTicks
	for i := 0; i < len(names); i += len(names)/(2*layout.marks) + 1 {
		name := []rune(names[i])
		if len(name) > longestLevelName {
			axis.Tick.Label.Rotation, axis.Tick.Label.XAlign, axis.Tick.Label.YAlign = 0.6, draw.XRight, draw.YCenter
		}
		if len(name) > 2*kept+1 { // names often differ only at one end
			name = slices.Replace(name, kept, len(name)-kept, '…')
		}
		ticks = append(ticks, gonum.Tick{Value: float64(i), Label: string(name)})
	}
	axis.Min, axis.Max, axis.Tick.Marker = -0.5, float64(len(names))-0.5, ticks
}

// useLogScale widens the axis to whole powers of ten, and marks some of those.
func useLogScale(axis *gonum.Axis, mostMarks int, word func(float64) string) {
	low, high := math.Floor(math.Log10(axis.Min)), math.Floor(math.Log10(axis.Max))+1
	axis.Scale, axis.Min, axis.Max = gonum.LogScale{}, math.Pow(10, low), math.Pow(10, high)
	var ticks gonum.ConstantTicks
	for power := low; power <= high; power += math.Ceil((high - low) / float64(mostMarks)) {
		ticks = append(ticks, gonum.Tick{Value: math.Pow(10, power), Label: word(math.Pow(10, power))})
	}
	axis.Tick.Marker = ticks
}

// labelled marks an axis at round numbers, in the caller's words. An empty word drops the mark.
func labelled(mostMarks int, word func(float64) string) gonum.Ticker {
	return gonum.TickerFunc(func(low, high float64) []gonum.Tick {
		step := math.Pow(10, math.Floor(math.Log10((high-low)/float64(mostMarks))))
		for _, factor := range []float64{2, 2.5, 2} {
			if (high-low)/step > float64(mostMarks) {
				step *= factor
			}
		}
		var ticks []gonum.Tick
		for i := math.Ceil(low / step); i*step <= high; i++ {
			if label := word(i * step); label != "" {
				ticks = append(ticks, gonum.Tick{Value: i * step, Label: label})
			}
		}
		return ticks
	})
}

func wholeNumber(value float64) string {
	if math.Abs(value-math.Round(value)) > 1e-6 {
		return ""
	}
	return strconv.FormatFloat(value, 'f', 0, 64)
}

// PowerOfTen writes a large one in words, and a fraction not at all.
func PowerOfTen(value float64) string {
	switch {
	case value >= 1e9:
		return wholeNumber(value/1e9) + " billion"
	case value >= 1e6:
		return wholeNumber(value/1e6) + " million"
	default:
		return wholeNumber(value)
	}
}

// Instant is the place of a time.
func Instant(at time.Time) float64 { return float64(at.UnixMilli()) }

// useDates marks the axis as finely as its span needs.
func useDates(axis *gonum.Axis, layout Layout) {
	first, last := time.UnixMilli(int64(axis.Min)), time.UnixMilli(int64(axis.Max))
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
	var ticks gonum.ConstantTicks
	for i := range marks {
		at := first.Add(span / time.Duration(marks-1) * time.Duration(i))
		ticks = append(ticks, gonum.Tick{Value: Instant(at), Label: at.Local().Format(format)})
	}
	axis.Min, axis.Max, axis.Tick.Marker = Instant(first.Add(-span/marginOneIn)), Instant(first.Add(span+span/marginOneIn)), ticks
}
