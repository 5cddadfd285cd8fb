package ledger

import (
	"fmt"
	"path/filepath"
	"strings"

	"github.com/kballard/go-shellquote"

	"github.com/nqueens-batch/queens/internal/render"
	"github.com/nqueens-batch/queens/solver"
)

// Findings say in words what a count found.
func (t Tally) Findings() []string {
	answer := fmt.Sprintf("N = %d has %s solutions", t.N, t.Solutions)
	if t.Subtotal != nil {
		answer = fmt.Sprintf("N = %d, units %s: the subtotal is %s", t.N, t.Covers, t.Subtotal)
	}
	if t.Unique != nil {
		answer += fmt.Sprintf(", or %s up to rotation and reflection", t.Unique)
	}
	clock := "CPU"
	if t.usedGPU {
		clock = "device or CPU"
	}
	work := fmt.Sprintf("Counted by %s in %s and %s of %s time.", t.Method, render.Counted(t.Shards, "shard"), render.Seconds(t.CPUSeconds), clock)
	if t.Resumed > 0 {
		work += fmt.Sprintf(" The file already had %d of them.", t.Resumed)
	}
	check := "There is no published count to check it against."
	switch {
	case len(t.Flaws) > 0:
		check = "It is disputed: " + t.Flaws[0] + "."
	case t.Subtotal != nil:
		check = "A subtotal is not checked until `queens ledger` joins it with the rest."
	case t.Check == Published:
		check = "That equals the published count."
	}
	return []string{answer + ".", check, work}
}

// Findings say in words what [Ledger.Read] found.
func (l *Ledger) Findings() []string {
	if len(l.Flaws) > 0 {
		flaws := render.Map(l.Flaws, func(flaw string) string { return "- " + flaw })
		return append([]string{"The subtotals do not make a count, because:"}, flaws...)
	}
	findings := []string{l.describeSum()}
	if l.Repeats > 0 {
		findings = append(findings, fmt.Sprintf("Repeated lines agree, and so confirm each other, unless one is a copy. "+
			"Each range is counted once, which leaves out %s.", render.Counted(l.Repeats, "line")))
	}
	if l.Goal != solver.GoalCount || l.Sample {
		return findings
	}
	return append(findings, l.describeCompleteness()...)
}

func (l *Ledger) describeSum() string {
	if l.Job == 0 {
		sum := "subtotal"
		if l.Complete {
			sum = "total"
		}
		shards := render.Counted(l.ShardsDone, "shard")
		return fmt.Sprintf("N = %d, %s: the %s is %s, from %s.", l.N, l.Method, sum, l.Total, shards)
	}
	coverage := "cover the job with no gap or overlap"
	if l.Sample {
		coverage = "are a sample, with no overlap"
	}
	return fmt.Sprintf("The shards %s. Shards done: %d of %d. Their subtotals add up to %s. "+
		"Shards confirmed by a recount: %d.", coverage, l.ShardsDone, l.ShardsRead, l.Total, l.Confirmed)
}

func (l *Ledger) describeCompleteness() []string {
	if l.Complete && l.Check == Published {
		return []string{"The count is complete, and equals the published count."}
	}
	if l.Complete {
		return []string{"The count is complete. There is no published count to check it against."}
	}
	const mostNamed = 50
	named := l.Missing[:min(len(l.Missing), mostNamed)]
	lines := []string{fmt.Sprintf("The count is not complete. The missing units are %s.", strings.Join(render.Map(named, Units.String), ", "))}
	if l.method.Describe().PublicUnits {
		lines = append([]string{"The count is not complete. These commands count the missing units:"}, render.Map(named, l.commandFor)...)
	}
	if more := len(l.Missing) - len(named); more > 0 {
		lines = append(lines, fmt.Sprintf("That leaves %s, which --format json lists.", render.Counted(more, "more range")))
	}
	return lines
}

// commandFor returns the command that counts the units into a file beside the other ledgers.
func (l *Ledger) commandFor(units Units) string {
	path := filepath.Join(l.Folder, fmt.Sprintf("q%d-%s-%s.csv", l.N, l.Method, units))
	return fmt.Sprintf("  queens count -n %d -m %s --units %s --yes -o %s", l.N, l.Method, units, shellquote.Join(path))
}
