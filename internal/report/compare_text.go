package report

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/nqueens-batch/queens/internal/render"
)

// Sections lays the comparison out for people.
func (c Comparison) Sections() []render.Section {
	return []render.Section{
		{Heading: fmt.Sprintf("OLD is %s; NEW is %s.", c.OldScope, c.NewScope), Table: c.table(), Notes: c.legend()},
		{Notes: c.advice()},
		{Notes: c.Gate.lines()},
	}
}

func (p Pair) setting() setting {
	return setting{p.Workload, cmp.Or(p.New.Conditions, p.Old.Conditions)}
}

func (c Comparison) table() render.Table {
	return render.Tabulate(c.Rows, append(namingFields(c.Rows, Pair.setting),
		render.Right("old", func(p Pair) string { return p.Old.Timing.String() }),
		render.Right("", func(p Pair) string { return p.Old.spreadText() }),
		render.Right("new", func(p Pair) string { return p.New.Timing.String() }),
		render.Right("", func(p Pair) string { return p.New.spreadText() }),
		render.Right("runs", func(p Pair) string { return fmt.Sprintf("%d+%d", p.Old.Runs, p.New.Runs) }),
		render.Right("timeouts", func(p Pair) string {
			return render.If(p.Old.Timeouts+p.New.Timeouts > 0, fmt.Sprintf("%d+%d", p.Old.Timeouts, p.New.Timeouts))
		}),
		render.Right("change", func(p Pair) string { return ifPresent(p.Change, percent) }),
		render.Right("p", func(p Pair) string { return ifPresent(p.P, pValue) }),
		render.Left("verdict", func(p Pair) string { return string(p.Verdict) }),
	))
}

func (c Comparison) legend() []string {
	var lines []string
	if c.GeometricMean != nil {
		lines = append(lines, "Geometric mean of the changes: "+percent(*c.GeometricMean)+".")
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
	return append(lines, fmt.Sprintf("%s, median; Mann-Whitney U test, significant at p ≤ %.2g%s.",
		c.Clock.title(), c.Level, render.If(c.Level < significance, fmt.Sprintf(" (%v divided by %d rows)", significance, len(c.Rows)))))
}

// advice gives the warnings that the gate does not repeat.
func (c Comparison) advice() []string {
	lines := slices.DeleteFunc(slices.Clone(c.Warnings), func(line string) bool {
		return c.Gate != nil && slices.Contains(c.Gate.Reasons, line)
	})
	return append(lines, warn("Too noisy to tell", c.namesWhere(func(p Pair) bool { return p.Verdict == Inconclusive && p.P != nil }),
		"Use more repeats, with --exclusive.")...)
}

func (g *Gate) lines() []string {
	switch {
	case g == nil:
		return nil
	case g.Result == Passed:
		return []string{fmt.Sprintf("The gate passed: no significant slowdown of more than %.4g%%.", 100*g.FailOver)}
	case g.Result == Failed:
		return append([]string{"The gate failed."}, g.Reasons...)
	default:
		return append([]string{"The gate cannot decide."}, g.Reasons...)
	}
}
