package report

import (
	"fmt"
	"slices"
	"strings"

	"github.com/nqueens-batch/queens/internal/stats"

	"github.com/nqueens-batch/queens/internal/render"
	"github.com/nqueens-batch/queens/store"
)

// A GateResult is how a gate ended.
type GateResult string

// The results of a gate.
const (
	Passed GateResult = "passed"
	Failed GateResult = "failed"
	// Unable means that some slowdown, however large, would have gone unnoticed.
	Unable GateResult = "unable"
)

// A GateRule says what may pass.
type GateRule struct {
	// FailOver is the largest slowdown that passes: 0.1 is 10%.
	FailOver float64 `json:"fail_over"`
	// Strict passes a row only if a larger slowdown is ruled out. Otherwise it is enough that none is shown.
	Strict bool `json:"strict,omitempty"`
}

// A Gate judges whether the new side may replace the old.
type Gate struct {
	GateRule
	Result GateResult `json:"outcome"`
	// Reasons are why it did not pass.
	Reasons []render.Advice `json:"reasons,omitempty"`
}

// gate looks first for what makes the whole comparison invalid, then for a failure, and last for a row that
// could not be tested. A failure comes before that because a new timeout also leaves larger boards untested.
func (c Comparison) gate(rule GateRule, after *Timings, overlap []render.Advice) *Gate {
	if invalid := slices.Concat(c.unlikeCPUs(), overlap); len(invalid) > 0 {
		return &Gate{rule, Unable, invalid}
	}
	if failures := c.failures(rule.FailOver, after); len(failures) > 0 {
		return &Gate{rule, Failed, failures}
	}
	if untestable := c.untestable(); len(untestable) > 0 {
		return &Gate{rule, Unable, untestable}
	}
	if rule.Strict {
		if doubts := c.notRuledOut(rule.FailOver); len(doubts) > 0 {
			return &Gate{rule, Unable, doubts}
		}
	}
	return &Gate{GateRule: rule, Result: Passed}
}

// notRuledOut needs no correction for the number of rows, since every row must pass.
func (c Comparison) notRuledOut(slowdown float64) []render.Advice {
	return warn(fmt.Sprintf("A slowdown of more than %.4g%% is not ruled out", 100*slowdown),
		c.namesWhere(func(p Pair) bool {
			return p.Verdict != Faster && !stats.RulesOutSlowdown(p.oldTimes, p.newTimes, slowdown)
		}),
		"Use more repeats, with %s.", exclusiveFlag)
}

func (c Comparison) unlikeCPUs() []render.Advice {
	for _, pair := range c.Rows {
		if pair.Verdict != Unmatched && pair.Old.CPU != pair.New.CPU {
			return []render.Advice{render.Advise("The sides ran on two CPU models, %q and %q. Time both on one machine.", pair.Old.CPU, pair.New.CPU)}
		}
	}
	return nil
}

func (c Comparison) failures(failOver float64, after *Timings) []render.Advice {
	return slices.Concat(
		warn(fmt.Sprintf("Slower by more than %.4g%%", 100*failOver),
			c.namesWhere(func(p Pair) bool { return p.Verdict == Slower && *p.Change > failOver }), ""),
		warn("New timeout", c.namesWhere(func(p Pair) bool { return p.Verdict == NewTimeout || (p.Old.Median != nil && p.New.MoreThan > 0) }), ""),
		warn("Failed job", after.namesWhere(func(job store.Job) bool { return job.State == store.JobFailed }), ""),
		warn("Disputed answer", after.namesWhere(func(job store.Job) bool { return job.Check == store.Disputed }), ""),
	)
}

// Why gives the reasons as one line.
func (g *Gate) Why() string { return strings.Join(texts(g.Reasons), " ") }
