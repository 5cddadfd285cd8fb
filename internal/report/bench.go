package report

import (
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
	return render.Stream[store.Job]{Write: func(run store.Job) error { return writeBench(out, run, clock) }, Close: func() error { return nil }}
}

func writeBench(out *benchfmt.Writer, run store.Job, clock Clock) error {
	if run.State != store.JobDone || run.Mixed || run.RecountOf != 0 {
		return nil
	}
	const nanoseconds = 1e9
	result := &benchfmt.Result{
		Name:   benchName(run),
		Iters:  run.Loops,
		Values: []benchfmt.Value{{Value: clock.read(run) * nanoseconds, Unit: "ns/op"}},
	}
	for _, phase := range orderedPhases(run.Phases) {
		result.Values = append(result.Values, benchfmt.Value{Value: phase.Seconds * nanoseconds, Unit: string(phase.Phase) + "-ns/op"})
	}
	// The kernel goes with the method, in the name, so that one table holds every method.
	for _, f := range conditionProperties {
		if value := f.value(setting{Conditions: Conditions{Environment: run.Environment}}); value != "" {
			result.Config = append(result.Config, benchfmt.Config{Key: f.key, Value: []byte(render.Printable(value)), File: true})
		}
	}
	return out.Write(result)
}

func benchName(run store.Job) benchfmt.Name {
	name, workload := []byte("Queens"), workloadOf(run)
	add := func(key, value string) {
		if value != "" {
			name = fmt.Appendf(name, "/%s=%s", key, url.PathEscape(value))
		}
	}
	for _, f := range workloadRecord {
		add(f.Title, f.Cell(workload))
	}
	// Two boards may have been given one name.
	add("problem", render.If(run.Board != "", render.Int(run.Problem)))
	add("kernel", string(run.Kernel))
	add("timing", render.If(loopingOf(run) == Cold, string(Cold)))
	return name
}
