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

// Sections lays the comparison out for people.
func (c Comparison) Sections() []render.Section {
	return []render.Section{
		{Conclusion: c.Conclusion, Heading: fmt.Sprintf("OLD is %s; NEW is %s.", c.OldScope, c.NewScope), Table: c.table(), Notes: c.legend()},
		{Advice: c.advice()},
		c.Gate.section(),
	}
}

// conclusion says in one sentence how NEW stands against OLD. It leaves no row out of account.
func (c Comparison) conclusion() string {
	with := func(verdicts ...Verdict) []Pair {
		return where(c.Rows, func(p Pair) bool { return slices.Contains(verdicts, p.Verdict) })
	}
	var clauses []string
	add := func(finding string, pairs []Pair) {
		if len(pairs) == 0 {
			return
		}
		clause := finding + " for " + pairs[0].String()
		if len(pairs) > 1 {
			clause = fmt.Sprintf("%s in %d of %d rows", finding, len(pairs), len(c.Rows))
		}
		clauses = append(clauses, clause)
	}
	add("takes "+largestChange(with(Slower), "longer than OLD"), with(Slower))
	add("times out, unlike OLD,", with(NewTimeout))
	add("takes "+largestChange(with(Faster), "less time than OLD"), with(Faster))
	add("is within 5% of OLD", with(NoChange))
	if len(clauses) == 0 {
		verdicts := render.Map(groupBy(c.Rows, func(p Pair) Verdict { return p.Verdict }), func(pairs []Pair) string { return undecidedBecause[pairs[0].Verdict] })
		return "Whether NEW is faster or slower than OLD cannot be told, because " + strings.Join(verdicts, ", or ") + "."
	}
	add("cannot be judged", with(Inconclusive, TooFewRuns, Unlike, Unmatched))
	sentence := "NEW " + strings.Join(clauses, ", and ")
	if len(c.unlikeCPUs()) > 0 {
		sentence += ", but it ran on another CPU"
	}
	if c.Disputed {
		sentence += ", but an answer is disputed"
	}
	return sentence + "."
}

var undecidedBecause = map[Verdict]string{
	Inconclusive: "the runs neither show a change nor rule one out",
	TooFewRuns:   "there are too few runs",
	Unlike:       "the sides were timed in different ways",
	Unmatched:    "only one side has a time",
}

// largestChange puts a size such as "up to 30%" before the words, unless some change is unknown.
func largestChange(pairs []Pair, words string) string {
	largest := 0.0
	for _, p := range pairs {
		if p.Change == nil {
			return words
		}
		largest = max(largest, math.Abs(*p.Change))
	}
	if len(pairs) > 1 {
		return "up to " + roundPercent(largest) + " " + words
	}
	return roundPercent(largest) + " " + words
}

func (p Pair) setting() setting {
	return setting{p.Workload, cmp.Or(p.New.Conditions, p.Old.Conditions)}
}

var verdictStyles = map[string]render.Style{
	string(Faster): render.Good, string(Slower): render.Bad, string(NewTimeout): render.Bad,
	string(Inconclusive): render.Warning, string(TooFewRuns): render.Warning, string(Unlike): render.Warning, string(Unmatched): render.Warning,
}

// runs says how many runs a side has in a row, as in "10 runs" or "5 to 10 runs".
func (c Comparison) runs() string {
	var counts []int
	for _, p := range c.Rows {
		counts = append(counts, p.Old.Runs, p.New.Runs)
	}
	most := slices.Max(counts)
	fewest := slices.Min(append(where(counts, func(runs int) bool { return runs > 0 }), most))
	if fewest < most {
		return fmt.Sprintf("%d to %d runs", fewest, most)
	}
	return render.Counted(most, "run")
}

func (c Comparison) table() render.Table {
	return render.Tabulate(c.Rows, append(namingFields(c.Rows, Pair.setting),
		render.Right("old", func(p Pair) string { return p.Old.Timing.String() }).AsMinor(),
		render.Right("", func(p Pair) string { return p.Old.spreadText() }).AsMinor(),
		render.Right("new", func(p Pair) string { return p.New.Timing.String() }),
		render.Right("", func(p Pair) string { return p.New.spreadText() }).AsMinor(),
		render.Right("timeouts", func(p Pair) string {
			return strings.TrimPrefix(fmt.Sprintf("%d+%d", p.Old.Timeouts, p.New.Timeouts), "0+0")
		}).AsMinor(),
		render.Right("change", func(p Pair) string { return ifPresent(p.Change, percent) }),
		render.Left("verdict", func(p Pair) string { return string(p.Verdict) }).Styled(verdictStyles),
	))
}

func (c Comparison) legend() []string {
	var lines []string
	if changes := len(where(c.Rows, func(p Pair) bool { return p.Change != nil })); changes > 1 {
		lines = append(lines, fmt.Sprintf("Geometric mean of the %d changes: %s.", changes, percent(*c.GeometricMean)))
	}
	differences := render.Map(c.Differences, func(d Difference) string { return fmt.Sprintf("%s %s → %s", d.What, d.Old, d.New) })
	if len(differences) > 0 {
		lines = append(lines, "The sides differ in "+strings.Join(differences, "; ")+".")
	}
	var settings []setting
	for _, pair := range c.Rows {
		settings = append(settings, setting{pair.Workload, pair.Old.Conditions}, setting{pair.Workload, pair.New.Conditions})
	}
	lines = append(lines, describeShared(settings)...)
	test := fmt.Sprintf("%s, median of %s; Mann-Whitney U test, significant at p ≤ %.2g", c.Clock.title(), c.runs(), c.Level)
	if c.Level < stats.Significance {
		test += fmt.Sprintf(" (%v divided by %d rows)", stats.Significance, len(c.Rows))
	}
	return append(lines, test+".")
}

// advice gives the warnings that the gate does not repeat.
func (c Comparison) advice() []render.Advice {
	lines := where(c.Warnings, func(warning render.Advice) bool {
		return c.Gate == nil || !slices.Contains(texts(c.Gate.Reasons), warning.String())
	})
	return append(lines, warn("Too noisy to tell", c.namesWhere(func(p Pair) bool { return p.Verdict == Inconclusive && p.P != nil }),
		"Use more repeats, with %s.", exclusiveFlag)...)
}

func (g *Gate) section() render.Section {
	switch {
	case g == nil:
		return render.Section{}
	case g.Result == Passed && g.Strict:
		return render.Section{Conclusion: fmt.Sprintf("The gate passed: a slowdown of more than %.4g%% is ruled out.", 100*g.FailOver)}
	case g.Result == Passed:
		return render.Section{Conclusion: fmt.Sprintf("The gate passed: no significant slowdown of more than %.4g%%.", 100*g.FailOver)}
	case g.Result == Failed:
		return render.Section{Conclusion: "The gate failed.", Advice: g.Reasons}
	default:
		return render.Section{Conclusion: "The gate cannot decide.", Advice: g.Reasons}
	}
}
