package report

import (
	"cmp"
	"slices"

	"github.com/nqueens-batch/queens/solver"
	"github.com/nqueens-batch/queens/store"
)

// A Report sets methods side by side.
type Report struct {
	// Scope says which jobs it covers.
	Scope string `json:"scope,omitempty"`
	Clock Clock  `json:"time"`
	// Baseline is the method that ratios refer to. Empty means the fastest.
	Baseline solver.Name `json:"baseline,omitempty"`
	Rows     []Row       `json:"rows"`
	Growth   []Growth    `json:"growth,omitempty"`
	Warnings []string    `json:"warnings,omitempty"`
}

// A Row is the jobs that did the same work under the same conditions.
type Row struct {
	Work
	Conditions
	State store.JobState `json:"state"`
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
	Ratio  float64       `json:"ratio,omitempty"`
	Phases []PhaseTime   `json:"phases,omitempty"`
	Jobs   []store.JobID `json:"jobs"`
}

// A PhaseTime is the median time of one stage of a solve.
type PhaseTime struct {
	Phase   solver.Phase `json:"phase"`
	Seconds float64      `json:"seconds"`
}

// OfJobs is the short report of one batch, in CPU time.
func OfJobs(jobs []store.Job, methods []solver.Method) Report {
	type board struct {
		n    int
		name string
	}
	problems := map[board]store.ProblemID{} // within a batch, a name stands for one problem
	timings := NewTimings(CPUTime, methods)
	for _, job := range jobs {
		key := board{job.N, job.Board}
		if problems[key] == 0 {
			problems[key] = store.ProblemID(len(problems) + 1)
		}
		timings.Add(store.Run{Job: job, Problem: problems[key]})
	}
	return timings.pooled().brief("")
}

// Report adds growth and advice to the short report. With no baseline, ratios
// are to the fastest.
func (t *Timings) Report(baseline solver.Name) Report {
	t = t.pooled()
	r := t.brief(baseline)
	r.Growth = growthOf(r.Rows)
	r.Warnings = t.warnings(r)
	return r
}

func (t *Timings) brief(baseline solver.Name) Report {
	r := Report{Clock: t.clock, Baseline: baseline, Rows: []Row{}}
	for _, s := range t.sorted() {
		r.Rows = append(r.Rows, t.rowOf(s))
	}
	r.setRatios()
	return r
}

// Disputed reports whether any answer conflicts with another or with the published count.
func (r Report) Disputed() bool {
	return slices.ContainsFunc(r.Rows, func(row Row) bool { return row.Check == store.Disputed })
}

func (t *Timings) rowOf(s *series) Row {
	job := s.example
	row := Row{
		Work: s.Work, Conditions: s.Conditions, State: job.State, Cause: s.cause, Mixed: s.mixed, RecountOf: s.recountOf,
		Solutions: job.Solutions, Subtotal: subtotalOf(job), Unique: job.Unique, Check: job.Check,
	}
	for _, run := range s.runs {
		row.Jobs = append(row.Jobs, run.job)
	}
	if s.state == store.JobDone {
		row.Timing = timingOf(s.runs)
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
	}
	return row
}

// subtotalOf is what a job counted, where that is something but not the whole.
func subtotalOf(job store.Job) store.Count {
	if !job.Solutions.IsZero() || job.Subtotal.IsZero() || (job.State != store.JobDone && job.Subtotal.Int().Sign() == 0) {
		return store.Count{}
	}
	return job.Subtotal
}

func medianPhases(times map[solver.Phase][]float64) []PhaseTime {
	medians := map[solver.Phase]float64{}
	for phase, seconds := range times {
		medians[phase] = median(seconds)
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

// comparable reports whether the row's time may be set against another's. A
// wrong answer's may not.
func (r Row) comparable() bool { return r.measurable() && r.isTiming() && r.Check != store.Disputed }

func (r Row) isTiming() bool { return !r.Mixed && r.RecountOf == 0 }

func (r *Report) setRatios() {
	rivals := map[Work][]*Row{}
	for i := range r.Rows {
		if row := &r.Rows[i]; row.comparable() {
			rivals[row.question()] = append(rivals[row.question()], row)
		}
	}
	for _, rows := range rivals {
		if len(rows) < 2 {
			continue
		}
		for _, row := range rows {
			if reference := r.referenceFor(row, rows); reference != nil {
				row.Ratio = *row.Median / *reference.Median
			}
		}
	}
}

// referenceFor finds the fastest of a row's rivals, or else the baseline's
// fastest on the same machine and build.
func (r *Report) referenceFor(row *Row, rivals []*Row) *Row {
	var best *Row
	for _, rival := range rivals {
		eligible := r.Baseline == "" || (rival.Method == r.Baseline && rival.Environment == row.Environment)
		if eligible && (best == nil || *rival.Median < *best.Median) {
			best = rival
		}
	}
	return best
}
