package report

import (
	"fmt"
	"slices"
	"strings"

	"github.com/nqueens-batch/queens/internal/input"
	"github.com/nqueens-batch/queens/internal/stats"

	"github.com/nqueens-batch/queens/internal/render"
	"github.com/nqueens-batch/queens/store"
)

const (
	// noisySpread is how far an interval may reach from its median before the times count as noisy.
	noisySpread = 0.10
)

// The flags that advice names.
const (
	exclusiveFlag input.Flag = "--exclusive"
	timeoutFlag   input.Flag = "--timeout"
	sizeFlag      input.Flag = "-n"
	methodFlag    input.Flag = "-m"
)

func repeatFlag(repeats int) input.Flag { return input.Flag(fmt.Sprint("--repeat ", repeats)) }

// warnings says where the data is weak, and what would improve it.
func (t *Timings) warnings(r Report) []render.Advice {
	var few, noisy, sharedMachine, unreferenced []string
	for i, s := range t.sorted() {
		row := r.Rows[i]
		if !row.comparable() {
			continue
		}
		name := row.Workload.String()
		switch spread, _ := row.spread(); {
		case row.Runs < stats.RunsForInterval:
			few = append(few, name)
		case spread > noisySpread && anyOnSharedMachine(s.runs):
			sharedMachine = append(sharedMachine, name)
		case spread > noisySpread:
			noisy = append(noisy, name)
		}
		if r.Baseline != "" && row.Method != r.Baseline && row.Ratio == 0 {
			unreferenced = append(unreferenced, name)
		}
	}
	return slices.Concat(
		warn("Too few runs for a 95% interval", few, "Use %s or more.", repeatFlag(stats.RunsForInterval)),
		warn("Noisy, with other shards running alongside", sharedMachine, "Use %s.", exclusiveFlag),
		warn("Noisy", noisy, "Use more repeats, on a quiet machine."),
		warn(fmt.Sprintf("No time of %s from the same machine and build", r.Baseline), unreferenced, "Run both in one batch."),
	)
}

// uncounted names the methods that have answers, but no count of their work.
func (r Report) uncounted() []render.Advice {
	rows := where(r.Rows, func(row Row) bool { return row.State == store.JobDone && row.Examined.Absent() })
	if len(rows) == 0 {
		return nil
	}
	methods := methodProperty.values(render.Map(rows, Row.setting))
	return []render.Advice{render.Advise("These methods do not count their work: %s.", strings.Join(methods, ", "))}
}

// warn returns one line about the named rows, or none if there are none. The remedy may be empty.
func warn(problem string, names []string, remedy string, args ...any) []render.Advice {
	if len(names) == 0 {
		return nil
	}
	format := strings.TrimSpace("%s: %s. " + remedy)
	return []render.Advice{render.Advise(format, append([]any{problem, andOthers(names)}, args...)...)}
}

// namesWhere names the workloads whose example job meets the condition.
func (t *Timings) namesWhere(condition func(store.Job) bool) []string {
	return render.Map(where(t.sorted(), func(s *series) bool { return condition(s.example) }), (*series).String)
}

func (t *Timings) disputes() []render.Advice {
	return warn("Disputed answer", t.namesWhere(func(job store.Job) bool { return job.Check == store.Disputed }),
		"See `queens report` for the answers.")
}

func texts(advice []render.Advice) []string { return render.Map(advice, render.Advice.String) }
