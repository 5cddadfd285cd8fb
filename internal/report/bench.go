package report

import (
	"fmt"
	"io"
	"net/url"

	"golang.org/x/perf/benchfmt"

	"github.com/nqueens-batch/queens/store"
)

// benchRuns writes Go's benchmark format, which has no way to say "more than".
// It therefore holds only the runs that finished, and no mixed ones or recounts.
type benchRuns struct {
	out   *benchfmt.Writer
	clock Clock
}

func newBenchRuns(w io.Writer, clock Clock) benchRuns { return benchRuns{benchfmt.NewWriter(w), clock} }

func (b benchRuns) Write(run store.Run) error {
	if run.State != store.JobDone || run.Mixed || run.RecountOf != 0 {
		return nil
	}
	const nanoseconds = 1e9
	result := &benchfmt.Result{
		Name:   benchName(run),
		Iters:  run.Loops,
		Values: []benchfmt.Value{{Value: b.clock.read(run.Job) * nanoseconds, Unit: "ns/op"}},
	}
	for _, phase := range orderedPhases(run.Phases) {
		result.Values = append(result.Values, benchfmt.Value{Value: phase.Seconds * nanoseconds, Unit: string(phase.Phase) + "-ns/op"})
	}
	// The kernel goes with the method, in the name, so that one table holds every method.
	for _, f := range conditionFacets {
		if value := f.value(Work{}, Conditions{Environment: run.Environment}); value != "" {
			result.Config = append(result.Config, benchfmt.Config{Key: f.key, Value: []byte(Printable(value)), File: true})
		}
	}
	return b.out.Write(result)
}

func (benchRuns) Close() error { return nil }

func benchName(run store.Run) benchfmt.Name {
	name, work := []byte("Queens"), workOf(run)
	add := func(key, value string) {
		if value != "" {
			name = fmt.Appendf(name, "/%s=%s", key, url.PathEscape(value))
		}
	}
	for _, f := range workRecord {
		add(f.Title, f.cell(work))
	}
	// Two boards may have been given one name.
	add("problem", when(run.Board != "", idRecord(run.Problem)))
	add("kernel", string(run.Kernel))
	add("timing", when(warmthOf(run) == Cold, string(Cold)))
	return name
}
