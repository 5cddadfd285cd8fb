package report

import (
	"cmp"
	"io"
	"slices"
	"strconv"
	"time"

	"github.com/nqueens-batch/queens/internal/render"
	"github.com/nqueens-batch/queens/solver"
	"github.com/nqueens-batch/queens/store"
)

// StreamRuns writes single runs. CSV and JSON carry both clocks; the other formats show the one given.
func StreamRuns(w io.Writer, format render.Format, clock Clock) render.Stream[store.Job] {
	var raw render.Stream[*rawRun]
	switch format {
	case render.FormatCSV:
		raw = render.StreamCSV(w, rawRecord)
	case render.FormatJSON:
		raw = render.StreamJSON[*rawRun](w)
	case render.FormatBench:
		return streamBench(w, clock)
	default:
		raw = render.StreamTables(w, format, clock.tabulateRuns)
	}
	return render.Stream[store.Job]{Write: func(job store.Job) error { return raw.Write(rawOf(job)) }, Close: raw.Close}
}

// A rawRun is one job as it is exported. Its times are absent unless it finished.
type rawRun struct {
	Job   store.JobID   `json:"id"`
	Batch store.BatchID `json:"batch"`
	Label string        `json:"label"`
	Workload
	Repeat         int                      `json:"repeat"`
	State          store.JobState           `json:"state"`
	Paused         bool                     `json:"paused,omitempty"`
	Cause          string                   `json:"cause,omitempty"`
	Solutions      store.Count              `json:"solutions"`
	Subtotal       store.Count              `json:"subtotal,omitzero"`
	Unique         store.Count              `json:"unique_solutions,omitzero"`
	Check          store.Check              `json:"check"`
	Examined       store.Count              `json:"examined,omitzero"`
	CPUSeconds     *float64                 `json:"cpu_seconds"`
	WallSeconds    *float64                 `json:"wall_seconds"`
	TimeoutSeconds float64                  `json:"timeout_seconds,omitempty"`
	Loops          int                      `json:"loops"`
	Phases         map[solver.Phase]float64 `json:"phases,omitempty"`
	FinishedAt     *time.Time               `json:"finished_at,omitzero"`
	Host           string                   `json:"host"`
	Conditions
	Beside    int         `json:"beside"`
	Mixed     bool        `json:"mixed"`
	RecountOf store.JobID `json:"recount_of,omitempty"`

	hostName string
}

func rawOf(run store.Job) *rawRun {
	raw := &rawRun{
		Job: run.ID, Batch: run.Batch, Label: run.Label, Workload: workloadOf(run), Repeat: run.Repeat, State: run.State, Cause: run.Cause,
		Solutions: run.Solutions, Subtotal: run.PartialCount(), Check: run.Check, TimeoutSeconds: run.TimeoutSeconds,
		Loops: run.Loops, Host: run.Host, Conditions: Conditions{Environment: run.Environment, Kernel: run.Kernel, Looping: loopingOf(run), Program: run.Program}, Beside: run.Beside, Mixed: run.Mixed,
		Unique: run.Unique, Paused: run.Paused, RecountOf: run.RecountOf, hostName: HostOf(run),
	}
	if run.State == store.JobDone {
		raw.CPUSeconds, raw.WallSeconds = new(run.CPUSeconds), new(run.WallSeconds)
		raw.Examined, raw.Phases = run.Examined, run.Phases
	}
	if run.FinishedAt != nil {
		raw.FinishedAt = new(run.FinishedAt.UTC())
	}
	return raw
}

var rawRecord = slices.Concat(
	[]render.Field[*rawRun]{
		render.Right("id", func(r *rawRun) string { return render.Int(r.Job) }),
		render.Right("batch", func(r *rawRun) string { return render.Int(r.Batch) }),
		render.Left("label", func(r *rawRun) string { return r.Label }),
	},
	render.Within(func(r *rawRun) Workload { return r.Workload }, workloadRecord...),
	[]render.Field[*rawRun]{
		render.Right("repeat", func(r *rawRun) string { return render.Int(r.Repeat) }),
		render.Left("state", func(r *rawRun) string { return string(r.State) }),
		render.Left("cause", func(r *rawRun) string { return r.Cause }),
		render.Right("solutions", func(r *rawRun) string { return r.Solutions.String() }),
		render.Right("subtotal", func(r *rawRun) string { return r.Subtotal.String() }),
		render.Right("unique_solutions", func(r *rawRun) string { return r.Unique.String() }),
		render.Left("check", func(r *rawRun) string { return string(r.Check) }),
		render.Right("examined", func(r *rawRun) string { return r.Examined.String() }),
		render.Right("cpu_seconds", func(r *rawRun) string { return ifPresent(r.CPUSeconds, exact) }),
		render.Right("wall_seconds", func(r *rawRun) string { return ifPresent(r.WallSeconds, exact) }),
		render.Right("timeout_seconds", func(r *rawRun) string { return exactUnlessZero(r.TimeoutSeconds) }),
		render.Right("loops", func(r *rawRun) string { return render.Int(r.Loops) }),
		render.Left("phases", func(r *rawRun) string { return phasesRecord(orderedPhases(r.Phases)) }),
		render.Left("finished_at", func(r *rawRun) string {
			return ifPresent(r.FinishedAt, func(at time.Time) string { return at.Format(time.RFC3339Nano) })
		}),
		render.Left("host", func(r *rawRun) string { return r.Host }),
	},
	conditionsRecord("", func(r *rawRun) Conditions { return r.Conditions }),
	[]render.Field[*rawRun]{
		render.Right("beside", func(r *rawRun) string { return render.Int(r.Beside) }),
		render.Left("mixed", func(r *rawRun) string { return strconv.FormatBool(r.Mixed) }),
		render.Right("recount_of", func(r *rawRun) string { return render.UnlessZero(r.RecountOf) }),
		problemRecord[*rawRun](),
	},
)

func (c Clock) tabulateRuns(runs []*rawRun) render.Table {
	markSharedNames(render.Map(runs, func(r *rawRun) *Workload { return &r.Workload }))
	return render.Tabulate(runs, slices.Concat(
		[]render.Field[*rawRun]{
			render.Right("job", func(r *rawRun) string { return render.Int(r.Job) }),
			render.Right("batch", func(r *rawRun) string { return render.Int(r.Batch) }),
			render.Left("label", func(r *rawRun) string { return r.Label }),
		},
		namingFields(runs, func(r *rawRun) setting { return setting{r.Workload, r.Conditions} }),
		[]render.Field[*rawRun]{
			render.Right("repeat", func(r *rawRun) string { return render.Int(r.Repeat) }),
			render.Right("solutions", func(r *rawRun) string {
				return Row{Workload: r.Workload, State: r.State, Paused: r.Paused, Solutions: r.Solutions}.answer()
			}),
			render.Right("subtotal", func(r *rawRun) string { return r.Subtotal.String() }),
			render.Left("check", func(r *rawRun) string { return checkText(r.Solutions, r.Check) }),
			render.Right(c.title(), c.timeText),
			render.Left("host", func(r *rawRun) string { return r.hostName }),
			render.Left("finished", func(r *rawRun) string { return ifPresent(r.FinishedAt, render.Minute) }),
			render.Left("note", func(r *rawRun) string { return cmp.Or(FirstLine(r.Cause), whyNotCompared(r.RecountOf, r.Mixed)) }),
		},
	))
}

func (c Clock) timeText(r *rawRun) string {
	switch {
	case r.State == store.JobTimeout:
		return "> " + render.Seconds(r.TimeoutSeconds)
	case c == WallTime:
		return ifPresent(r.WallSeconds, render.Seconds)
	default:
		return ifPresent(r.CPUSeconds, render.Seconds)
	}
}
