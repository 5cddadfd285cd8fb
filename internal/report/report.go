package report

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"github.com/nqueens-batch/queens/internal/stats"

	"github.com/nqueens-batch/queens/internal/render"
	"github.com/nqueens-batch/queens/solver"
	"github.com/nqueens-batch/queens/store"
)

// A Report sets methods side by side.
type Report struct {
	// Scope says which jobs it covers.
	Scope string `json:"scope,omitempty"`
	// Conclusion is the sentence that it opens with.
	Conclusion string  `json:"conclusion,omitempty"`
	Clock      Clock   `json:"time"`
	Measure    Measure `json:"measure"`
	// Baseline is the method that ratios refer to. Empty means the fastest.
	Baseline solver.Name     `json:"baseline,omitempty"`
	Rows     []Row           `json:"rows"`
	Growth   []Growth        `json:"growth,omitempty"`
	Warnings []render.Advice `json:"warnings,omitempty"`

	// showsJobs is set for a short report, from which a reader goes on to single jobs.
	showsJobs bool
}

// A Measure is what a report shows of each row.
type Measure string

// The measures.
const (
	MeasureTime Measure = "time"
	// MeasureExamined is the work done, which is the same on every machine.
	MeasureExamined Measure = "examined"
)

// A Row is the jobs that did the same workload under the same conditions.
type Row struct {
	Workload
	Conditions
	State store.JobState `json:"state"`
	// Paused jobs have started, and so have the state "running", but their batch is paused.
	Paused bool `json:"paused,omitempty"`
	// Cause is why the jobs were skipped, or why they failed.
	Cause string `json:"cause,omitempty"`
	// Mixed jobs had shards under different conditions, and are compared with nothing.
	Mixed bool `json:"mixed,omitempty"`
	// RecountOf is the job that these check. A recount, too, is compared with nothing.
	RecountOf store.JobID `json:"recount_of,omitempty"`

	// Solutions is the whole answer. Anything less is a Subtotal.
	Solutions store.Count `json:"solutions"`
	Subtotal  store.Count `json:"subtotal,omitzero"`
	Unique    store.Count `json:"unique_solutions,omitzero"`
	Check     store.Check `json:"check"`
	Examined  store.Count `json:"examined,omitzero"`
	// Examines names what Examined counts.
	Examines string `json:"examines,omitempty"`

	Timing
	// OtherSeconds is a program's median on the other clock. It is set only if the two clocks disagree.
	OtherSeconds float64       `json:"other_clock_seconds,omitempty"`
	Ratio        float64       `json:"ratio,omitempty"`
	Phases       []PhaseTime   `json:"phases,omitempty"`
	Jobs         []store.JobID `json:"jobs"`

	dispute   string
	lastBatch store.BatchID
	// timedAs is how its solves were timed, if they are short enough for that to matter.
	timedAs Looping
}

// A PhaseTime is the median time of one stage of a solve.
type PhaseTime struct {
	Phase   solver.Phase `json:"phase"`
	Seconds float64      `json:"seconds"`
}

// ShortReport has the rows alone, with their checks and jobs, and with ratios to the fastest.
func (t *Timings) ShortReport() Report {
	r := t.merged().summary("")
	r.Conclusion, r.showsJobs = r.conclusion(), true
	return r
}

// Report adds growth and advice to the rows. With no baseline, ratios are to the fastest.
func (t *Timings) Report(baseline solver.Name, measure Measure) Report {
	t = t.merged()
	r := t.summary(baseline)
	r.Measure, r.Growth = measure, growthOf(r.Rows)
	if measure == MeasureExamined {
		r.Warnings = r.uncounted()
	} else {
		r.Warnings = t.warnings(r)
	}
	r.Conclusion = r.conclusion()
	return r
}

func (t *Timings) summary(baseline solver.Name) Report {
	r := Report{Clock: t.clock, Measure: MeasureTime, Baseline: baseline, Rows: render.Map(t.sorted(), t.rowOf)}
	r.setRatios()
	return r
}

// ShownRows are the rows of the table that people see. Those that did the same work under different
// conditions are one row if the measure is that work.
func (r Report) ShownRows() []Row {
	if r.Measure != MeasureExamined {
		return r.Rows
	}
	var shown []Row
	for _, rows := range groupBy(r.Rows, Row.identity) {
		alike := groupBy(rows, func(row Row) string { return row.answer() + " " + row.Examined.String() })
		for _, same := range alike {
			row := same[0]
			if len(same) > 1 { // their times were measured under unlike conditions
				row.Timing, row.Ratio, row.Phases = Timing{}, 0, nil
			}
			row.Jobs = slices.Concat(render.Map(same, func(row Row) []store.JobID { return row.Jobs })...)
			if !slices.ContainsFunc(rows, func(other Row) bool { return other.counted() && other.Examined.String() != row.Examined.String() }) {
				row.Conditions = Conditions{}
			}
			shown = append(shown, row)
		}
	}
	return shown
}

// counted reports whether the row has a count of its work that may be shown beside others.
func (r Row) counted() bool {
	return !r.Examined.Absent() && r.RecountOf == 0 && r.Check != store.Disputed
}

// Disputed reports whether any answer is disputed.
func (r Report) Disputed() bool {
	return slices.ContainsFunc(r.Rows, func(row Row) bool { return row.Check == store.Disputed })
}

// Unfinished reports whether any of its jobs has yet to end.
func (r Report) Unfinished() bool {
	return slices.ContainsFunc(r.Rows, func(row Row) bool { return row.State == store.JobWaiting || row.State == store.JobRunning })
}

func (t *Timings) rowOf(s *series) Row {
	job := s.example
	row := Row{
		Workload: s.Workload, Conditions: s.Conditions, State: job.State, Paused: job.Paused, Cause: s.cause, Mixed: s.mixed, RecountOf: s.recountOf,
		Solutions: job.Solutions, Subtotal: job.PartialCount(), Unique: job.Unique, Check: job.Check, dispute: Dispute(job),
	}
	row.Jobs = render.Map(s.runs, func(run measurement) store.JobID { return run.job })
	if s.state == store.JobDone {
		row.Timing = timingOf(s.runs)
	}
	row.lastBatch = s.runs[len(s.runs)-1].batch
	if s.short {
		row.timedAs = loopingIfShort(job)
	}
	if job.State != store.JobDone {
		return row
	}
	row.Examined = job.Examined
	if method, known := solver.Find(t.methods, s.Method); known {
		row.Examines = method.Describe().Examines
	}
	if row.Median != nil {
		row.Phases = medianPhases(s.phases)
		other := stats.Median(render.Map(s.runs, func(run measurement) float64 { return run.otherSeconds }))
		if row.Program && clocksDisagree(*row.Median, other) {
			row.OtherSeconds = other
		}
	}
	return row
}

// clocksDisagree is true of a program that waits, or that uses several cores.
func clocksDisagree(a, b float64) bool {
	const factor, seconds = 1.5, 0.05
	return max(a, b) > factor*min(a, b) && math.Abs(a-b) > seconds
}

// bothTimes is the row's time, and its time on the other clock if they disagree.
func (r Report) bothTimes(row Row) string {
	if row.OtherSeconds == 0 {
		return row.Timing.String()
	}
	return fmt.Sprintf("%s (%s %s)", row.Timing, render.Seconds(row.OtherSeconds), r.Clock.other().noun())
}

// Dispute says why a job's answer is disputed, or nothing if it is not.
func Dispute(job store.Job) string {
	if job.Check != store.Disputed {
		return ""
	}
	if job.Solutions.Absent() {
		return "it disagrees with another job or with a recount"
	}
	var cannotBe error
	if job.Board == "" {
		cannotBe = solver.CheckCount(solver.Problem{N: job.N}, job.Solutions.Int())
	}
	switch {
	case cannotBe != nil && job.Goal != solver.GoalFirst:
		return fmt.Sprintf("it counted %s, but %v", job.Solutions, cannotBe)
	case cannotBe != nil && job.Solutions.Int().Sign() == 0:
		return fmt.Sprintf("it found no solution, but %v", cannotBe)
	default:
		answer := Row{Workload: workloadOf(job), State: job.State, Solutions: job.Solutions}.answer()
		return fmt.Sprintf("its answer is %s, but another job or a recount disagrees", answer)
	}
}

func medianPhases(times map[solver.Phase][]float64) []PhaseTime {
	medians := map[solver.Phase]float64{}
	for phase, seconds := range times {
		medians[phase] = stats.Median(seconds)
	}
	return orderedPhases(medians)
}

// orderedPhases lists generating before checking, and other phases by name.
func orderedPhases(times map[solver.Phase]float64) []PhaseTime {
	var phases []PhaseTime
	for phase, seconds := range times {
		phases = append(phases, PhaseTime{phase, seconds})
	}
	inOrder := []solver.Phase{"generate", "check"}
	slices.SortFunc(phases, func(a, b PhaseTime) int {
		return cmp.Or(cmp.Compare(slices.Index(inOrder, a.Phase), slices.Index(inOrder, b.Phase)), cmp.Compare(a.Phase, b.Phase))
	})
	return phases
}

// comparable reports whether the row's time may be compared with another's. That of a disputed answer may not.
func (r Row) comparable() bool { return r.measurable() && r.isTiming() && r.Check != store.Disputed }

// timedLike is false if the rows' solves are short, and were timed in different ways.
func (r Row) timedLike(other *Row) bool {
	return r.timedAs == "" || other.timedAs == "" || r.timedAs == other.timedAs
}

func (r Row) isTiming() bool { return !r.Mixed && r.RecountOf == 0 }

func (r *Report) setRatios() {
	byTask := map[Workload][]*Row{}
	for i := range r.Rows {
		if row := &r.Rows[i]; row.comparable() {
			byTask[row.task()] = append(byTask[row.task()], row)
		}
	}
	for _, rows := range byTask {
		for _, row := range rows {
			if reference := r.referenceFor(row, rows); reference != nil && slices.ContainsFunc(rows, func(other *Row) bool { return other != row && other.timedLike(row) }) {
				row.Ratio = *row.Median / *reference.Median
			}
		}
	}
}

// referenceFor finds the fastest of the rows with the same task. With a baseline, it
// takes only that method's rows from the same kind of machine and build.
func (r *Report) referenceFor(row *Row, others []*Row) *Row {
	var best *Row
	for _, other := range others {
		eligible := r.Baseline == "" || (other.Method == r.Baseline && other.sameMachineAndBuild(row.Conditions))
		if eligible && other.timedLike(row) && (best == nil || *other.Median < *best.Median) {
			best = other
		}
	}
	return best
}
