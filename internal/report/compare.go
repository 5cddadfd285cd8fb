package report

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/nqueens-batch/queens/store"
)

// A Verdict is what the runs say of a change.
type Verdict string

// The verdicts.
const (
	Faster Verdict = "faster"
	Slower Verdict = "slower"
	// NoChange means that a change of more than 5% is ruled out.
	NoChange Verdict = "no change"
	// Inconclusive means that a change is neither shown nor ruled out.
	Inconclusive Verdict = "inconclusive"
	// TooFewRuns means that no times at all could have shown a change.
	TooFewRuns Verdict = "too few runs"
	NewTimeout Verdict = "new timeout"
	// Unmatched means that only one side has a timing.
	Unmatched Verdict = "unmatched"
)

// A Comparison sets two selections of runs against each other.
type Comparison struct {
	// OldScope and NewScope say which jobs each side covers.
	OldScope string `json:"old"`
	NewScope string `json:"new"`
	Clock    Clock  `json:"time"`
	// Level is the p-value up to which a change is significant.
	Level float64 `json:"level"`
	Rows  []Pair  `json:"rows"`
	// GeometricMean is that of the changes, over the rows that have one.
	GeometricMean *float64     `json:"geometric_mean"`
	Differences   []Difference `json:"differences"`
	Disputed      bool         `json:"disputed"`
	Gate          *Gate        `json:"gate,omitempty"`
	Warnings      []string     `json:"warnings,omitempty"`
}

// A Pair is the same work on both sides.
type Pair struct {
	Work
	Old Side `json:"old"`
	New Side `json:"new"`
	// Change is that of the median: 0.3 is 30% slower.
	Change  *float64 `json:"change"`
	P       *float64 `json:"p"`
	Verdict Verdict  `json:"verdict"`
}

// A Side is one half of a pair. It has no runs if the work is missing there.
type Side struct {
	Timing
	Conditions
}

// A Difference is a condition that changed between the sides.
type Difference struct {
	What string `json:"what"`
	Old  string `json:"old"`
	New  string `json:"new"`
}

// Compare pairs the two sides' work and tests each pair. Given a slowdown to
// fail over, it corrects the level for the number of pairs and adds the gate.
// It refuses a side that holds the same work under unlike conditions.
func Compare(before, after *Timings, failOver *float64) (Comparison, error) {
	before, after = before.pooled(after.series...), after.pooled(before.series...)
	c := Comparison{Clock: before.clock, Level: significance, Disputed: before.Disputed() || after.Disputed()}
	olds, err := c.takeSide("OLD", before)
	if err != nil {
		return Comparison{}, err
	}
	news, err := c.takeSide("NEW", after)
	if err != nil {
		return Comparison{}, err
	}
	works := worksOf(before, after)
	if len(works) == 0 {
		return Comparison{}, errors.New("both sides hold only recounts, which are not timings: select the batches that they check")
	}
	if failOver != nil {
		c.Level /= float64(len(works))
	}
	for _, work := range works {
		c.Rows = append(c.Rows, pairOf(work, olds[work.identity()], news[work.identity()], c.Level))
	}
	c.GeometricMean = geometricMean(c.Rows)
	c.Differences = differences(c.Rows)
	overlap := warn("The same jobs are on both sides", overlapping(works, olds, news), "Narrow the selections until they are apart.")
	c.Warnings = slices.Concat(c.Warnings, overlap, c.shortfalls())
	if failOver != nil {
		c.Gate = c.gate(*failOver, after, overlap)
	}
	return c, nil
}

// takeSide indexes one side's series by their work, and notes what is amiss with it.
func (c *Comparison) takeSide(name string, t *Timings) (map[Work]*series, error) {
	timed, omissions := t.timedSeries()
	if len(omissions) > 0 {
		c.Warnings = append(c.Warnings, fmt.Sprintf("Left out of %s: %s.", name, strings.Join(omissions, ", ")))
	}
	c.Warnings = append(c.Warnings, mapped(t.disputes(), func(line string) string { return name + ": " + line })...)
	byWork := map[Work]*series{}
	for _, s := range timed {
		if other := byWork[s.identity()]; other != nil {
			for _, f := range conditionFacets {
				if a, b := f.of(other.subject()), f.of(s.subject()); a != b {
					return nil, fmt.Errorf("%s has times of %s from more than one %s (%q, %q), which cannot be pooled: "+
						"narrow it with batch=, build=, machine= or kernel=", name, s.Work, f.title, a, b)
				}
			}
		}
		byWork[s.identity()] = s
	}
	return byWork, nil
}

// worksOf lists all that either side was asked to do, timed or not.
func worksOf(before, after *Timings) []Work {
	asked := slices.DeleteFunc(slices.Concat(after.series, before.series), func(s *series) bool { return s.recountOf != 0 })
	groups := groupBy(asked, func(s *series) Work { return s.identity() })
	works := mapped(groups, func(group []*series) Work { return group[0].Work })
	slices.SortFunc(works, before.compareWork)
	return works
}

func sideOf(s *series) Side {
	if s == nil {
		return Side{}
	}
	return Side{timingOf(s.runs), s.Conditions}
}

func pairOf(work Work, before, after *series, level float64) Pair {
	pair := Pair{Work: work, Old: sideOf(before), New: sideOf(after)}
	if pair.Old.measurable() && pair.New.measurable() {
		pair.Change = new(*pair.New.Median / *pair.Old.Median - 1)
	}
	switch {
	case before == nil || after == nil:
		pair.Verdict = Unmatched
	case pair.New.Timeouts > 0 && pair.Old.Timeouts == 0:
		pair.Verdict = NewTimeout
	case pair.Old.Median == nil && pair.New.measurable() && pair.New.Timeouts == 0 && *pair.New.Median < pair.Old.MoreThan:
		pair.Verdict = Faster
	case pair.Change == nil:
		pair.Verdict = Inconclusive
	default:
		oldTimes, _ := ranked(before.runs)
		newTimes, _ := ranked(after.runs)
		pair.P = new(pOf(oldTimes, newTimes))
		pair.Verdict = verdictOf(oldTimes, newTimes, *pair.P, level)
	}
	return pair
}

// timedAlike is false where cold solves face looped ones, whose times say nothing of a change.
func (p Pair) timedAlike() bool { return p.Verdict == Unmatched || p.Old.Warmth == p.New.Warmth }

func verdictOf(before, after []float64, p, level float64) Verdict {
	switch {
	case !canReach(level, len(before), len(after)):
		return TooFewRuns
	case p <= level && median(after) > median(before):
		return Slower
	case p <= level && median(after) < median(before):
		return Faster
	case equivalent(before, after):
		return NoChange
	default:
		return Inconclusive
	}
}

func geometricMean(pairs []Pair) *float64 {
	sum, changes := 0.0, 0.0
	for _, pair := range pairs {
		if pair.Change != nil {
			sum += math.Log1p(*pair.Change)
			changes++
		}
	}
	if changes == 0 {
		return nil
	}
	return new(math.Expm1(sum / changes))
}

func differences(pairs []Pair) []Difference {
	found := []Difference{}
	for _, f := range conditionFacets {
		for _, pair := range pairs {
			d := Difference{f.title, f.value(pair.Work, pair.Old.Conditions), f.value(pair.Work, pair.New.Conditions)}
			if d.Old != d.New && d.Old != "" && d.New != "" && !slices.Contains(found, d) {
				found = append(found, d)
			}
		}
	}
	return found
}

// overlapping names the work of which some job is on both sides.
func overlapping(works []Work, olds, news map[Work]*series) []string {
	var names []string
	for _, work := range works {
		before, after := olds[work.identity()], news[work.identity()]
		if before == nil || after == nil {
			continue
		}
		jobs := groupBy(slices.Concat(before.runs, after.runs), func(m measurement) store.JobID { return m.job })
		if len(jobs) < len(before.runs)+len(after.runs) {
			names = append(names, work.String())
		}
	}
	return names
}

func (c Comparison) namesWhere(condition func(Pair) bool) []string {
	var names []string
	for _, pair := range c.Rows {
		if condition(pair) {
			names = append(names, pair.Work.String())
		}
	}
	return names
}

// shortfalls says which pairs could not be tested, and what would do.
func (c Comparison) shortfalls() []string {
	return slices.Concat(
		warn("Too few runs", c.namesWhere(func(p Pair) bool { return p.Verdict == TooFewRuns }),
			fmt.Sprintf("It takes %d on each side to reach p ≤ %.2g.", runsToReach(c.Level), c.Level)),
		warn("Not timed on both sides", c.namesWhere(func(p Pair) bool { return p.Verdict == Unmatched }),
			"Run the same spec on each, or narrow both with -n or -m."),
		warn("No median to compare", c.namesWhere(func(p Pair) bool { return p.Verdict == Inconclusive && p.Change == nil }),
			"Raise --timeout, or narrow both sides with -n or -m."),
		warn("Timeouts on both sides", c.namesWhere(func(p Pair) bool { return p.Change != nil && p.Old.Timeouts > 0 && p.New.Timeouts > 0 }),
			"Raise --timeout."),
		warn("Timed cold on one side and looped on the other", c.namesWhere(func(p Pair) bool { return !p.timedAlike() }),
			"Use --repeat 2 or more on both."),
	)
}
