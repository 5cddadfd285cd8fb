package report

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
)

// Sections lays the comparison out for people.
func (c Comparison) Sections() []Section {
	return []Section{
		{Heading: fmt.Sprintf("OLD is %s; NEW is %s.", c.OldScope, c.NewScope), Table: c.table(), Notes: c.legend()},
		{Notes: c.advice()},
		{Notes: c.Gate.lines()},
	}
}

func (p Pair) subject() subject { return subject{p.Work, cmp.Or(p.New.Conditions, p.Old.Conditions)} }

func (c Comparison) table() Table {
	return tabulate(c.Rows, append(within(Pair.subject, namingFields(mapped(c.Rows, Pair.subject))...),
		right("old", func(p Pair) string { return p.Old.Timing.String() }),
		right("", func(p Pair) string { return p.Old.spreadText() }),
		right("new", func(p Pair) string { return p.New.Timing.String() }),
		right("", func(p Pair) string { return p.New.spreadText() }),
		right("runs", func(p Pair) string { return fmt.Sprintf("%d+%d", p.Old.Runs, p.New.Runs) }),
		right("timeouts", func(p Pair) string {
			return when(p.Old.Timeouts+p.New.Timeouts > 0, fmt.Sprintf("%d+%d", p.Old.Timeouts, p.New.Timeouts))
		}),
		right("change", func(p Pair) string { return ifPresent(p.Change, percent) }),
		right("p", func(p Pair) string { return ifPresent(p.P, pValue) }),
		left("verdict", func(p Pair) string { return string(p.Verdict) }),
	))
}

func (c Comparison) legend() []string {
	var lines []string
	if c.GeometricMean != nil {
		lines = append(lines, "Geometric mean of the changes: "+percent(*c.GeometricMean)+".")
	}
	differences := mapped(c.Differences, func(d Difference) string { return fmt.Sprintf("%s %s → %s", d.What, d.Old, d.New) })
	if len(differences) > 0 {
		lines = append(lines, "The sides differ in "+strings.Join(differences, "; ")+".")
	}
	var subjects []subject
	for _, pair := range c.Rows {
		subjects = append(subjects, subject{pair.Work, pair.Old.Conditions}, subject{pair.Work, pair.New.Conditions})
	}
	if common := shared(allFacets, subjects); common != "" {
		lines = append(lines, "Both were measured with "+common+".")
	}
	return append(lines, fmt.Sprintf("%s, median; Mann-Whitney U test, significant at p ≤ %.2g%s.",
		c.Clock.title(), c.Level, when(c.Level < significance, fmt.Sprintf(" (%v over %d rows)", significance, len(c.Rows)))))
}

// advice leaves to the gate what the gate says.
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
	case g.Outcome == Passed:
		return []string{fmt.Sprintf("The gate passed: no significant slowdown of more than %.4g%%.", 100*g.FailOver)}
	case g.Outcome == Failed:
		return append([]string{"The gate failed."}, g.Reasons...)
	default:
		return append([]string{"The gate cannot judge."}, g.Reasons...)
	}
}
