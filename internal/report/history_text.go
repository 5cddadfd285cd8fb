package report

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"time"

	"github.com/nqueens-batch/queens/internal/render"
)

const (
	sparklineWidth = 60
	// recentBuilds are listed whether or not the time stepped with them.
	recentBuilds = 10
	minuteLayout = "2006-01-02 15:04"
)

// Sections lays the history out for people.
func (h History) Sections() []render.Section {
	var sections []render.Section
	for _, line := range h.Series {
		first, last := line.Points[0], line.last()
		sections = append(sections, render.Section{Notes: []string{
			fmt.Sprintf("%s: %s, with %s", line.Workload, h.Clock.title(), shared(conditionProperties, []setting{{Conditions: line.Conditions}})),
			fmt.Sprintf("%s  %s, %s to %s", sparkline(line.Points), render.Counted(len(line.Points), "batch"),
				first.At.Format(time.DateOnly), last.At.Format(time.DateOnly)),
		}}, line.buildsSection())
	}
	return append(sections, render.Section{Notes: h.Warnings})
}

func (l Timeline) buildsSection() render.Section {
	var shown []Build
	var steps []string
	for i, build := range l.Builds {
		if build.Step != nil {
			steps = append(steps, fmt.Sprintf("%s at build %s", percent(build.Step.Change), build.Name))
		}
		if build.Step != nil || i == 0 || i >= len(l.Builds)-recentBuilds {
			shown = append(shown, build)
		}
	}
	oneGo := !slices.ContainsFunc(l.Builds, func(b Build) bool { return b.GoVersion != l.Builds[0].GoVersion })
	section := render.Section{Table: render.Tabulate(shown, []render.Field[Build]{
		render.Left("since", func(b Build) string { return b.Since.Format(minuteLayout) }),
		render.Left("build", func(b Build) string { return b.Name }),
		render.Left("Go", func(b Build) string { return render.If(!oneGo, b.GoVersion) }),
		render.Right("runs", func(b Build) string { return render.Int(b.Runs) }),
		render.Right("timeouts", func(b Build) string { return render.UnlessZero(b.Timeouts) }),
		render.Right("median", func(b Build) string { return b.Timing.String() }),
		render.Right("", Build.spreadText),
		render.Left("step", Build.stepText),
	})}
	if hidden := len(l.Builds) - len(shown); hidden > 0 {
		section.Notes = append(section.Notes, fmt.Sprintf("Not listed: %s without a step. --format csv has every batch.", render.Counted(hidden, "older build")))
	}
	switch {
	case len(steps) > 0:
		section.Notes = append(section.Notes, "The time changed by "+strings.Join(steps, ", ")+".")
	case len(l.Builds) > 1:
		section.Notes = append(section.Notes, "No lasting change was found between builds.")
	}
	section.Notes = append(section.Notes, fmt.Sprintf("The latest time, %s in batch %d, is %s.", l.last().Timing, l.last().Batch, l.Latest))
	return section
}

func (b Build) stepText() string {
	return ifPresent(b.Step, func(s Step) string { return fmt.Sprintf("%s (p = %s)", percent(s.Change), pValue(s.P)) })
}

// sparkline draws the medians, several to a character if there are many. Its
// height spans at least 20%, so that a steady series looks steady.
func sparkline(points []Point) string {
	const bars, timeoutMark, leastSpan = "▁▂▃▄▅▆▇█", '>', 1.2
	var heights []float64
	low, high := math.Inf(1), 0.0
	for part := range slices.Chunk(points, (len(points)+sparklineWidth-1)/sparklineWidth) {
		height := median(render.Map(part, func(p Point) float64 {
			if p.Median == nil {
				return math.Inf(1)
			}
			return *p.Median
		}))
		heights = append(heights, height)
		if !math.IsInf(height, 1) {
			low, high = min(low, height), max(high, height)
		}
	}
	span := max(max(high, low*leastSpan)-low, math.SmallestNonzeroFloat64)
	return string(render.Map(heights, func(height float64) rune {
		if math.IsInf(height, 1) {
			return timeoutMark
		}
		steps := []rune(bars)
		return steps[int(math.Round((height-low)/span*float64(len(steps)-1)))]
	}))
}
