package report

import (
	"cmp"
	"fmt"
	"io"
	"net/url"

	"golang.org/x/perf/benchfmt"

	"github.com/nqueens-batch/queens/internal/render"
	"github.com/nqueens-batch/queens/store"
)

// streamBench writes Go's benchmark format, which has no way to say "more than".
// It therefore holds only the runs that finished, and no mixed ones or recounts.
func streamBench(w io.Writer, clock Clock) render.Stream[store.Job] {
	out := benchfmt.NewWriter(w)
	firstNamed := map[Workload]store.ProblemID{}
	return render.Stream[store.Job]{Close: func() error { return nil }, Write: func(run store.Job) error {
		if run.State != store.JobDone || run.Mixed || run.RecountOf != 0 {
			return nil
		}
		name := Workload{N: run.N, Board: run.Board}
		firstNamed[name] = cmp.Or(firstNamed[name], run.Problem)
		return out.Write(benchResult(run, clock, firstNamed[name] != run.Problem))
	}}
}

func benchResult(run store.Job, clock Clock, nameTaken bool) *benchfmt.Result {
	const nanoseconds = 1e9
	result := &benchfmt.Result{Name: benchName(run, nameTaken), Iters: run.Loops, Values: []benchfmt.Value{{Value: clock.read(run) * nanoseconds, Unit: "ns/op"}}}
	for _, phase := range orderedPhases(run.Phases) {
		result.Values = append(result.Values, benchfmt.Value{Value: phase.Seconds * nanoseconds, Unit: string(phase.Phase) + "-ns/op"})
	}
	// The kernel goes with the method, in the name, so that one table holds every method.
	for _, p := range recordedProperties {
		if value := p.value(setting{Conditions: Conditions{Environment: run.Environment}}); value != "" {
			result.Config = append(result.Config, benchfmt.Config{Key: p.key, Value: []byte(render.Printable(value)), File: true})
		}
	}
	return result
}

// benchName gives the problem's id only if another board has taken the name, since ids differ between databases.
func benchName(run store.Job, nameTaken bool) benchfmt.Name {
	name, workload := []byte("Queens"), workloadOf(run)
	add := func(key, value string) {
		if value != "" {
			name = fmt.Appendf(name, "/%s=%s", key, url.PathEscape(value))
		}
	}
	for _, f := range workloadRecord {
		add(f.Title, f.Cell(workload))
	}
	if nameTaken {
		add("problem", render.Int(run.Problem))
	}
	add("kernel", string(run.Kernel))
	if loopingOf(run) != Looped {
		add("timing", string(loopingOf(run)))
	}
	return name
}
