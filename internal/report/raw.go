package report

import (
	"cmp"
	"encoding/json"
	"fmt"
	"io"
	"slices"
	"strconv"
	"time"

	"github.com/nqueens-batch/queens/solver"
	"github.com/nqueens-batch/queens/store"
)

// A RunWriter streams single runs, in memory that does not grow with their number.
type RunWriter interface {
	Write(run store.Run) error
	// Close ends the stream. It leaves the underlying writer open.
	Close() error
}

// NewRunWriter starts a stream. CSV and JSON carry both clocks; the other
// formats show the one given.
func NewRunWriter(w io.Writer, format Format, clock Clock) RunWriter {
	switch format {
	case FormatCSV:
		return &csvRuns{out: newCSV(w)}
	case FormatJSON:
		return &jsonRuns{w: w}
	case FormatBench:
		return newBenchRuns(w, clock)
	case FormatMarkdown:
		return &pagedRuns{w: w, clock: clock, set: Table.writeMarkdown}
	default:
		return &pagedRuns{w: w, clock: clock, set: Table.WriteText}
	}
}

// A rawRun is one job as it is exported. Its times are absent unless it finished.
type rawRun struct {
	Job   store.JobID   `json:"id"`
	Batch store.BatchID `json:"batch"`
	Label string        `json:"label"`
	Work
	Repeat         int                      `json:"repeat"`
	State          store.JobState           `json:"state"`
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
	FinishedAt     time.Time                `json:"finished_at,omitzero"`
	Host           string                   `json:"host"`
	Conditions
	Beside    int         `json:"beside"`
	Mixed     bool        `json:"mixed"`
	RecountOf store.JobID `json:"recount_of,omitempty"`
}

func rawOf(run store.Run) *rawRun {
	raw := &rawRun{
		Job: run.ID, Batch: run.Batch, Label: run.Label, Work: workOf(run), Repeat: run.Repeat, State: run.State, Cause: run.Cause,
		Solutions: run.Solutions, Subtotal: subtotalOf(run.Job), Check: run.Check, TimeoutSeconds: run.TimeoutSeconds,
		Loops: run.Loops, Host: run.Host, Conditions: conditionsOf(run, warmthOf(run)), Beside: run.Beside, Mixed: run.Mixed,
		Unique: run.Unique, RecountOf: run.RecountOf,
	}
	if run.State == store.JobDone {
		raw.CPUSeconds, raw.WallSeconds = new(run.CPUSeconds), new(run.WallSeconds)
		raw.Examined, raw.Phases = run.Examined, run.Phases
	}
	if run.FinishedAt != nil {
		raw.FinishedAt = run.FinishedAt.UTC()
	}
	return raw
}

var rawRecord = slices.Concat(
	[]field[*rawRun]{
		right("id", func(r *rawRun) string { return idRecord(r.Job) }),
		right("batch", func(r *rawRun) string { return idRecord(r.Batch) }),
		left("label", func(r *rawRun) string { return r.Label }),
	},
	within(func(r *rawRun) Work { return r.Work }, workRecord...),
	[]field[*rawRun]{
		right("repeat", func(r *rawRun) string { return strconv.Itoa(r.Repeat) }),
		left("state", func(r *rawRun) string { return string(r.State) }),
		left("cause", func(r *rawRun) string { return r.Cause }),
		right("solutions", func(r *rawRun) string { return r.Solutions.String() }),
		right("subtotal", func(r *rawRun) string { return r.Subtotal.String() }),
		right("unique_solutions", func(r *rawRun) string { return r.Unique.String() }),
		left("check", func(r *rawRun) string { return string(r.Check) }),
		right("examined", func(r *rawRun) string { return r.Examined.String() }),
		right("cpu_seconds", func(r *rawRun) string { return ifPresent(r.CPUSeconds, exact) }),
		right("wall_seconds", func(r *rawRun) string { return ifPresent(r.WallSeconds, exact) }),
		right("timeout_seconds", func(r *rawRun) string { return when(r.TimeoutSeconds > 0, exact(r.TimeoutSeconds)) }),
		right("loops", func(r *rawRun) string { return strconv.Itoa(r.Loops) }),
		left("phases", func(r *rawRun) string { return phasesRecord(orderedPhases(r.Phases)) }),
		left("finished_at", func(r *rawRun) string { return when(!r.FinishedAt.IsZero(), r.FinishedAt.Format(time.RFC3339Nano)) }),
		left("host", func(r *rawRun) string { return r.Host }),
	},
	conditionsRecord("", func(r *rawRun) Conditions { return r.Conditions }),
	[]field[*rawRun]{
		right("beside", func(r *rawRun) string { return strconv.Itoa(r.Beside) }),
		left("mixed", func(r *rawRun) string { return strconv.FormatBool(r.Mixed) }),
		right("recount_of", func(r *rawRun) string { return unlessZero(int64(r.RecountOf)) }),
	},
)

type csvRuns struct {
	out    csvStream
	headed bool
}

func (c *csvRuns) head() error {
	if c.headed {
		return nil
	}
	c.headed = true
	return c.out.Write(mapped(rawRecord, func(f field[*rawRun]) string { return f.Title })...)
}

func (c *csvRuns) Write(run store.Run) error {
	return cmp.Or(c.head(), c.out.Write(cellsOf(rawOf(run), rawRecord)...))
}

func (c *csvRuns) Close() error { return cmp.Or(c.head(), c.out.Flush()) }

// jsonRuns writes an array, one run a line.
type jsonRuns struct {
	w      io.Writer
	opened bool
}

func (j *jsonRuns) Write(run store.Run) error {
	encoded, err := json.Marshal(rawOf(run))
	if err != nil {
		return err
	}
	_, err = io.WriteString(j.w, cmp.Or(when(j.opened, ",\n"), "[\n")+inertJSON(encoded))
	j.opened = true
	return err
}

func (j *jsonRuns) Close() error {
	_, err := io.WriteString(j.w, cmp.Or(when(j.opened, "\n]\n"), "[]\n"))
	return err
}

// pagedRuns sets a table a page at a time, since columns are as wide as their widest cell.
type pagedRuns struct {
	w       io.Writer
	clock   Clock
	set     func(Table, io.Writer) error
	page    []store.Run
	started bool
}

func (p *pagedRuns) Write(run store.Run) error {
	const pageRows = 1000
	if p.page = append(p.page, run); len(p.page) < pageRows {
		return nil
	}
	return p.flush()
}

func (p *pagedRuns) Close() error { return p.flush() }

func (p *pagedRuns) flush() error {
	if len(p.page) == 0 {
		return nil
	}
	if _, err := fmt.Fprint(p.w, when(p.started, "\n")); err != nil {
		return err
	}
	subjectOf := func(run store.Run) subject { return subject{workOf(run), conditionsOf(run, warmthOf(run))} }
	table := tabulate(p.page, slices.Concat(
		[]field[store.Run]{
			right("job", func(run store.Run) string { return idRecord(run.ID) }),
			right("batch", func(run store.Run) string { return idRecord(run.Batch) }),
			left("label", func(run store.Run) string { return run.Label }),
		},
		within(subjectOf, namingFields(mapped(p.page, subjectOf))...),
		[]field[store.Run]{
			right("repeat", func(run store.Run) string { return strconv.Itoa(run.Repeat) }),
			right("solutions", func(run store.Run) string {
				return Row{Work: workOf(run), State: run.State, Solutions: run.Solutions}.answer()
			}),
			right("subtotal", func(run store.Run) string { return subtotalOf(run.Job).String() }),
			left("check", func(run store.Run) string { return checkText(run.Solutions, run.Check) }),
			right(p.clock.title(), p.timeOf),
			right("loops", func(run store.Run) string { return when(run.Loops > 1, strconv.Itoa(run.Loops)) }),
			left("note", func(run store.Run) string {
				return cmp.Or(run.Cause, when(run.RecountOf != 0, "recount"), when(run.Mixed, "mixed"))
			}),
		},
	))
	p.page, p.started = p.page[:0], true
	return p.set(table, p.w)
}

func (p *pagedRuns) timeOf(run store.Run) string {
	if run.State == store.JobTimeout {
		return "> " + Seconds(run.TimeoutSeconds)
	}
	return when(run.State == store.JobDone, Seconds(p.clock.read(run.Job)))
}
