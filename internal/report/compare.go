package report

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/nqueens-batch/queens/internal/stats"

	"github.com/nqueens-batch/queens/internal/render"
	"github.com/nqueens-batch/queens/store"
)

// A Verdict is the conclusion about one workload.
type Verdict string

// The verdicts.
const (
	Faster Verdict = "faster"
	Slower Verdict = "slower"
	// NoChange means that a change of more than 5% is ruled out.
	NoChange Verdict = "no change"
	// Inconclusive means that a change is neither shown nor ruled out.
	Inconclusive Verdict = "inconclusive"
	// TooFewRuns means that there are too few runs for the test to find any change.
	TooFewRuns Verdict = "too few runs"
	NewTimeout Verdict = "new timeout"
	// Unlike means that the sides' short solves were timed in different ways. Such times differ even if nothing has changed.
	Unlike Verdict = "unlike"
	// Unmatched means that only one side has a timing.
	Unmatched Verdict = "unmatched"
)

// A Comparison compares two selections of runs.
type Comparison struct {
	// OldScope and NewScope say which jobs each side covers.
	OldScope string `json:"old"`
	NewScope string `json:"new"`
	// Conclusion is the sentence that it opens with.
	Conclusion string `json:"conclusion"`
	Clock      Clock  `json:"time"`
	// Level is the p-value up to which a change is significant.
	Level float64 `json:"level"`
	Rows  []Pair  `json:"rows"`
	// GeometricMean is that of the changes, over the rows that have one.
	GeometricMean *float64        `json:"geometric_mean"`
	Differences   []Difference    `json:"differences"`
	Disputed      bool            `json:"disputed"`
	Gate          *Gate           `json:"gate,omitempty"`
	Warnings      []render.Advice `json:"warnings,omitempty"`
}

// A Pair is the same workload on both sides.
type Pair struct {
	Workload
	Old Side `json:"old"`
	New Side `json:"new"`
	// Change is that of the median: 0.3 is 30% slower.
	Change  *float64 `json:"change"`
	P       *float64 `json:"p"`
	Verdict Verdict  `json:"verdict"`

	// oldTimes and newTimes are set if the pair was tested.
	oldTimes, newTimes []float64
}

// A Side is one half of a pair. It has no runs if the workload is missing there.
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

// Compare pairs the two sides' workloads and tests each pair. Given a gate's
// rule, it corrects the level for the number of pairs and adds the gate.
// It refuses a side that holds the same workload under different conditions.
func Compare(before, after *Timings, rule *GateRule) (Comparison, error) {
	before, after = before.merged(after.series...), after.merged(before.series...)
	c := Comparison{Clock: before.clock, Level: stats.Significance, Disputed: before.Disputed() || after.Disputed()}
	olds, err := c.indexSide("OLD", before)
	if err != nil {
		return Comparison{}, err
	}
	news, err := c.indexSide("NEW", after)
	if err != nil {
		return Comparison{}, err
	}
	workloads := workloadsOf(before, after)
	if len(workloads) == 0 {
		return Comparison{}, errors.New("both sides hold only recounts, which are not timings: select the batches that they check")
	}
	if rule != nil {
		c.Level /= float64(len(workloads))
	}
	for _, workload := range workloads {
		c.Rows = append(c.Rows, pairOf(workload, olds[workload.identity()], news[workload.identity()], c.Level))
	}
	c.GeometricMean = geometricMean(c.Rows)
	c.Differences = differences(c.Rows)
	overlap := warn("The same jobs are on both sides", overlapping(workloads, olds, news), "Narrow the selections until no job is in both.")
	c.Warnings = slices.Concat(c.Warnings, overlap, c.untestable())
	if rule != nil {
		c.Gate = c.gate(*rule, after, overlap)
	}
	c.Conclusion = c.conclusion()
	return c, nil
}

// CompareMethods is [Compare] for sides that each hold one method. It pairs them on the same problems.
func CompareMethods(before, after *Timings, rule *GateRule) (Comparison, error) {
	oldMethod, current := before.series[0].Method, after.series[0]
	for _, s := range before.series {
		if s.Units == "" { // each method numbers its own
			s.Method, s.Seed = current.Method, current.Seed
		}
	}
	c, err := Compare(before, after, rule)
	c.Differences = append([]Difference{{"method", string(oldMethod), string(current.Method)}}, c.Differences...)
	return c, err
}

// indexSide indexes one side's series by their workload, and notes what was left out or is disputed.
func (c *Comparison) indexSide(name string, t *Timings) (map[Workload]*series, error) {
	timed, omissions := t.timedSeries()
	if len(omissions) > 0 {
		c.Warnings = append(c.Warnings, render.Advise("Left out of %s: %s.", name, strings.Join(omissions, ", ")))
	}
	for _, dispute := range t.disputes() {
		c.Warnings = append(c.Warnings, render.Advise("%s: %s", name, dispute))
	}
	byWorkload := map[Workload]*series{}
	for _, s := range timed {
		if other := byWorkload[s.identity()]; other != nil {
			for _, p := range conditionProperties {
				if a, b := p.value(other.setting()), p.value(s.setting()); a != b {
					return nil, fmt.Errorf("%s has times of %s from more than one %s (%q, %q), which cannot be merged: "+
						"narrow it with batch=, build=, machine= or kernel=", name, s.Workload, p.title, a, b)
				}
			}
		}
		byWorkload[s.identity()] = s
	}
	return byWorkload, nil
}

// workloadsOf lists all that either side was asked to do, timed or not.
func workloadsOf(before, after *Timings) []Workload {
	asked := slices.DeleteFunc(slices.Concat(after.series, before.series), func(s *series) bool { return s.recountOf != 0 })
	groups := groupBy(asked, func(s *series) Workload { return s.identity() })
	workloads := render.Map(groups, func(group []*series) Workload { return group[0].Workload })
	slices.SortFunc(workloads, before.compareWorkloads)
	return workloads
}

func sideOf(s *series) Side {
	if s == nil {
		return Side{}
	}
	return Side{timingOf(s.runs), s.Conditions}
}

func pairOf(workload Workload, before, after *series, level float64) Pair {
	pair := Pair{Workload: workload, Old: sideOf(before), New: sideOf(after)}
	if pair.Old.measurable() && pair.New.measurable() && pair.timedAlike() {
		pair.Change = new(*pair.New.Median / *pair.Old.Median - 1)
	}
	switch {
	case before == nil || after == nil:
		pair.Verdict = Unmatched
	case pair.New.Timeouts > 0 && pair.Old.Timeouts == 0:
		pair.Verdict = NewTimeout
	case !stats.CanReach(level, len(before.runs), len(after.runs)) && pair.timedAlike():
		pair.Verdict = TooFewRuns
	case pair.Old.Median == nil && pair.New.measurable() && pair.New.Timeouts == 0 && *pair.New.Median < pair.Old.MoreThan:
		pair.Verdict = Faster
	case !pair.timedAlike():
		pair.Verdict = Unlike
	case pair.Change == nil:
		pair.Verdict = Inconclusive
	default:
		// A timeout ranks above every run on either side.
		timeout := math.Nextafter(max(slowestOf(before.runs), slowestOf(after.runs)), math.Inf(1))
		pair.oldTimes, pair.newTimes = ranked(before.runs, timeout), ranked(after.runs, timeout)
		pair.P = new(stats.P(pair.oldTimes, pair.newTimes))
		pair.Verdict = verdictOf(pair.oldTimes, pair.newTimes, *pair.P, level)
	}
	return pair
}

func (p Pair) timedAlike() bool { return p.Verdict == Unmatched || p.Old.Looping == p.New.Looping }

func verdictOf(before, after []float64, p, level float64) Verdict {
	switch {
	case p <= level && stats.Median(after) > stats.Median(before):
		return Slower
	case p <= level && stats.Median(after) < stats.Median(before):
		return Faster
	case stats.Equivalent(before, after):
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
	for _, p := range conditionProperties {
		for _, pair := range pairs {
			d := Difference{p.title, p.value(setting{pair.Workload, pair.Old.Conditions}), p.value(setting{pair.Workload, pair.New.Conditions})}
			if d.Old != d.New && d.Old != "" && d.New != "" && !slices.Contains(found, d) {
				found = append(found, d)
			}
		}
	}
	return found
}

// overlapping names the workloads that have some job on both sides.
func overlapping(workloads []Workload, olds, news map[Workload]*series) []string {
	return render.Map(where(workloads, func(workload Workload) bool {
		before, after := olds[workload.identity()], news[workload.identity()]
		if before == nil || after == nil {
			return false
		}
		jobs := groupBy(slices.Concat(before.runs, after.runs), func(m measurement) store.JobID { return m.job })
		return len(jobs) < len(before.runs)+len(after.runs)
	}), Workload.String)
}

func (c Comparison) namesWhere(condition func(Pair) bool) []string {
	return render.Map(where(c.Rows, condition), Pair.String)
}

// untestable says which pairs could not be tested, and what to do about it.
func (c Comparison) untestable() []render.Advice {
	return slices.Concat(
		warn("There are too few runs for the test to find any change", c.namesWhere(func(p Pair) bool { return p.Verdict == TooFewRuns }),
			"It needs %d on each side to reach p ≤ %.2g.", stats.RunsToReach(c.Level), c.Level),
		warn("Not timed on both sides", c.namesWhere(func(p Pair) bool { return p.Verdict == Unmatched }),
			"Run the same spec on each, or narrow both with %s or %s.", sizeFlag, methodFlag),
		warn("No median to compare", c.namesWhere(func(p Pair) bool { return p.Verdict == Inconclusive && p.Change == nil }),
			"Raise %s, or narrow both sides with %s or %s.", timeoutFlag, sizeFlag, methodFlag),
		warn("Timeouts on both sides", c.namesWhere(func(p Pair) bool { return p.Change != nil && p.Old.Timeouts > 0 && p.New.Timeouts > 0 }),
			"Raise %s.", timeoutFlag),
		warn("Timed in different ways on the two sides, as different releases do", c.namesWhere(func(p Pair) bool { return !p.timedAlike() }),
			"Time OLD again with this release."),
	)
}
