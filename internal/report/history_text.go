package report

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/nqueens-batch/queens/internal/stats"

	"github.com/nqueens-batch/queens/internal/render"
)

const (
	sparklineWidth = 60
	// recentStretches are listed whether or not they begin with a step.
	recentStretches = 10
)

// Sections lays the history out for people.
func (h History) Sections() []render.Section {
	sections := []render.Section{{Conclusion: h.Conclusion, Heading: "Jobs with " + h.Scope + "."}}
	for _, line := range h.Series {
		sections = append(sections, render.Section{Notes: []string{
			line.title(h.Clock),
			sparkline(line.Points) + "  " + render.Counted(len(line.Points), "batch"),
		}}, line.section())
	}
	return append(sections, render.Section{Notes: h.separations(), Advice: h.Warnings})
}

func (l Timeline) title(clock Clock) string {
	return fmt.Sprintf("%s: %s, with %s", l.Workload, clock.title(), shared(conditionProperties, []setting{{Conditions: l.Conditions}}))
}

// separations say why one workload has several timelines.
func (h History) separations() (notes []string) {
	for _, lines := range groupBy(h.Series, Timeline.identity) {
		differing := varying(conditionProperties, render.Map(lines, func(l Timeline) setting { return setting{l.Workload, l.Conditions} }))
		if len(differing) > 0 {
			notes = append(notes, fmt.Sprintf("The %d histories of %s differ in %s, so no step is looked for between them.",
				len(lines), lines[0].Workload, strings.Join(render.Map(differing, func(p property) string { return p.title }), " and ")))
		}
	}
	return notes
}

// conclusion is about a disputed answer, or else the latest step, or else the time that varies most.
func (h History) conclusion() string {
	if h.Disputed {
		return "An answer of the latest batch is disputed, so its times are left out."
	}
	var latest Point
	sentence := ""
	for _, line := range h.Series {
		for _, p := range where(line.Points, Point.hasStep) {
			if !p.At.Before(latest.At) {
				latest, sentence = p, line.describeStep(p)
			}
		}
	}
	if sentence != "" || len(h.Series) == 0 {
		return sentence
	}
	const steadyWithin = 1.2
	widest := slices.MaxFunc(h.Series, func(a, b Timeline) int { return cmp.Compare(a.span(), b.span()) })
	switch low, high := widest.extremes(); {
	case widest.span() > steadyWithin:
		return fmt.Sprintf("The time of %s varies from %s to %s, and was last %s, but its runs show no clear step.", widest.Workload, low, high, widest.last().Timing)
	case !slices.ContainsFunc(h.Series, func(l Timeline) bool { return l.couldShowStep }):
		return "There are too few batches or runs yet to find a step in the time."
	case len(h.Series) == 1:
		return fmt.Sprintf("The time of %s shows no step in %s, and was last %s.", widest.Workload, render.Counted(len(widest.Points), "batch"), widest.last().Timing)
	default:
		return fmt.Sprintf("None of these %d histories shows a step in its time.", len(h.Series))
	}
}

// extremes are the timings of the fastest point and the slowest.
func (l Timeline) extremes() (low, high Timing) {
	byTime := func(a, b Point) int { return cmp.Compare(a.atLeast(), b.atLeast()) }
	return slices.MinFunc(l.Points, byTime).Timing, slices.MaxFunc(l.Points, byTime).Timing
}

// span is the slowest point's time divided by the fastest's.
func (l Timeline) span() float64 {
	low, high := l.extremes()
	return high.atLeast() / max(low.atLeast(), math.SmallestNonzeroFloat64)
}

func (l Timeline) describeStep(p Point) string {
	cause := "with no recorded change of build or conditions"
	if changes := p.Step.Differences; len(changes) > 0 {
		cause = "when " + strings.Join(render.Map(changes, func(d Difference) string {
			return fmt.Sprintf("the %s changed from %s to %s", d.What, d.Old, d.New)
		}), " and ")
	}
	when := fmt.Sprint("at batch ", p.Batch)
	if p.Step.Earliest != p.Step.Latest {
		when = fmt.Sprintf("somewhere from batch %d to batch %d", p.Step.Earliest, p.Step.Latest)
	}
	switch {
	case p.Step.IsBound && p.Median == nil:
		return fmt.Sprintf("The runs of %s began to time out %s, %s.", l.Workload, when, cause)
	case p.Step.IsBound:
		return fmt.Sprintf("The runs of %s stopped timing out %s, %s.", l.Workload, when, cause)
	case p.Step.Change > 0:
		return fmt.Sprintf("The time of %s rose by %s %s, %s.", l.Workload, roundPercent(p.Step.Change), when, cause)
	default:
		return fmt.Sprintf("The time of %s fell by %s %s, %s.", l.Workload, roundPercent(p.Step.Change), when, cause)
	}
}

// section has a row for each stretch that is the first, is recent, has a step or returns to an earlier build.
func (l Timeline) section() render.Section {
	rows := render.Map(l.stretches(), buildOf)
	var shown []Build
	ranBefore := map[string]bool{}
	for i, row := range rows {
		if i == 0 || i >= len(rows)-recentStretches || row.Step != nil || ranBefore[row.Name] {
			shown = append(shown, row)
		}
		ranBefore[row.Name] = true
	}
	oneGo := !slices.ContainsFunc(l.Builds, func(b Build) bool { return b.GoVersion != l.Builds[0].GoVersion })
	section := render.Section{Table: render.Tabulate(shown, []render.Field[Build]{
		render.Left("since", func(b Build) string { return render.Minute(b.Since) }),
		render.Left("build", func(b Build) string { return b.Name }).AsMinor(),
		render.Left("Go", func(b Build) string { return b.GoVersion }).AsMinor().HiddenIf(oneGo),
		render.Right("runs", func(b Build) string { return render.Int(b.Runs) }).AsMinor(),
		render.Right("timeouts", func(b Build) string { return render.UnlessZero(b.Timeouts) }).AsMinor(),
		render.Right("median", func(b Build) string { return b.Timing.String() }),
		render.Right("", Build.spreadText).AsMinor(),
		render.Right("step", Build.stepText).Styled(stepStyles(shown)),
	})}
	if hidden := len(rows) - len(shown); hidden > 0 {
		section.Notes = append(section.Notes, fmt.Sprintf("Not listed: %s without a step. The CSV has every batch.", render.Counted(hidden, "older build")))
	}
	section.Notes = append(section.Notes, render.Map(where(l.Points, Point.hasStep), l.describeStep)...)
	section.Notes = append(section.Notes, fmt.Sprintf("The latest time, %s in batch %d, is %s.", l.last().Timing, l.last().Batch, l.Latest))
	return section
}

func (b Build) stepText() string {
	return ifPresent(b.Step, Step.String)
}

// String gives the size of the step.
func (s Step) String() string {
	if s.IsBound {
		return percent(s.Change) + " or more"
	}
	return percent(s.Change)
}

func stepStyles(rows []Build) map[string]render.Style {
	styles := map[string]render.Style{}
	for _, row := range where(rows, func(row Build) bool { return row.Step != nil }) {
		styles[row.stepText()] = render.Good
		if row.Step.Change > 0 {
			styles[row.stepText()] = render.Bad
		}
	}
	return styles
}

// sparkline draws the medians, several to a character if there are many. Its
// height spans at least 20%, so that a steady series looks steady.
func sparkline(points []Point) string {
	const bars, timeoutMark, leastSpan = "▁▂▃▄▅▆▇█", '>', 1.2
	var heights []float64
	low, high := math.Inf(1), 0.0
	for part := range slices.Chunk(points, (len(points)+sparklineWidth-1)/sparklineWidth) {
		height := stats.Median(render.Map(part, func(p Point) float64 {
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
