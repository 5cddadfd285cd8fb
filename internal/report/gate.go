package report

import (
	"fmt"
	"slices"

	"github.com/nqueens-batch/queens/store"
)

// An Outcome is how a gate ended.
type Outcome string

// The outcomes.
const (
	Passed Outcome = "passed"
	Failed Outcome = "failed"
	// Unable means that some slowdown, however large, would have gone unnoticed.
	Unable Outcome = "unable"
)

// A Gate judges whether the new side may replace the old.
type Gate struct {
	// FailOver is the largest slowdown that passes: 0.1 is 10%.
	FailOver float64 `json:"fail_over"`
	Outcome  Outcome `json:"outcome"`
	// Reasons are why it did not pass.
	Reasons []string `json:"reasons,omitempty"`
}

// gate puts what voids the whole comparison before a failure, and a failure
// before a row that could not be tested: a new timeout also skips larger boards.
func (c Comparison) gate(failOver float64, after *Timings, overlap []string) *Gate {
	if void := slices.Concat(c.unlikeCPUs(), overlap); len(void) > 0 {
		return &Gate{failOver, Unable, void}
	}
	if failures := c.failures(failOver, after); len(failures) > 0 {
		return &Gate{failOver, Failed, failures}
	}
	if shortfalls := c.shortfalls(); len(shortfalls) > 0 {
		return &Gate{failOver, Unable, shortfalls}
	}
	return &Gate{FailOver: failOver, Outcome: Passed}
}

func (c Comparison) unlikeCPUs() []string {
	for _, pair := range c.Rows {
		if pair.Verdict != Unmatched && pair.Old.CPU != pair.New.CPU {
			return []string{fmt.Sprintf("The sides ran on two CPU models, %q and %q. Time both on one machine.", pair.Old.CPU, pair.New.CPU)}
		}
	}
	return nil
}

func (c Comparison) failures(failOver float64, after *Timings) []string {
	var reasons []string
	add := func(trouble string, names []string) {
		if len(names) > 0 {
			reasons = append(reasons, trouble+": "+andOthers(names)+".")
		}
	}
	add(fmt.Sprintf("Slower by more than %.4g%%", 100*failOver),
		c.namesWhere(func(p Pair) bool { return p.Verdict == Slower && p.timedAlike() && *p.Change > failOver }))
	add("New timeout", c.namesWhere(func(p Pair) bool {
		return p.Verdict == NewTimeout || (p.Old.Median != nil && p.New.MoreThan > 0)
	}))
	add("Failed job", after.namesWhere(func(job store.Job) bool { return job.State == store.JobFailed }))
	add("Disputed answer", after.namesWhere(func(job store.Job) bool { return job.Check == store.Disputed }))
	return reasons
}
