package report

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/nqueens-batch/queens/solver"
	"github.com/nqueens-batch/queens/store"
)

// A Clock is a way to measure solving time.
type Clock string

// The clocks.
const (
	CPUTime  Clock = "cpu"
	WallTime Clock = "wall"
)

func (c Clock) read(job store.Job) float64 {
	if c == WallTime {
		return job.WallSeconds
	}
	return job.CPUSeconds
}

func (c Clock) title() string {
	if c == WallTime {
		return "Wall time"
	}
	return "CPU time"
}

// Work is what was timed. Times of unlike work are never pooled or paired.
type Work struct {
	Problem store.ProblemID `json:"problem"`
	N       int             `json:"n"`
	Board   string          `json:"board,omitempty"`
	Method  solver.Name     `json:"method"`
	Goal    solver.Goal     `json:"goal"`
	Seed    int64           `json:"seed,omitempty,string"`
	Limit   int64           `json:"limit,omitempty"`
	Units   string          `json:"units,omitempty"`
}

func workOf(run store.Run) Work {
	work := Work{
		Problem: run.Problem, N: run.N, Board: run.Board, Method: run.Method, Goal: run.Goal, Seed: run.Seed, Limit: run.Limit,
	}
	if run.Units != nil {
		work.Units = fmt.Sprintf("%d-%d", run.Units.First, run.Units.Last)
	}
	return work
}

// identity drops the board's name, since a problem is known by its content.
func (w Work) identity() Work {
	w.Board = ""
	return w
}

// question is what the work answers, whichever method does it.
func (w Work) question() Work {
	w.Method, w.Seed = "", 0
	return w.identity()
}

// String names the work in a sentence.
func (w Work) String() string {
	name := fmt.Sprintf("%s at N = %d", w.Method, w.N)
	if w.Board != "" {
		name = fmt.Sprintf("%s on %s", w.Method, w.Board)
	}
	var details []string
	if w.Goal != solver.GoalCount {
		details = append(details, "goal "+string(w.Goal))
	}
	if w.Seed != 0 {
		details = append(details, fmt.Sprint("seed ", w.Seed))
	}
	if w.Limit != 0 {
		details = append(details, fmt.Sprint("limit ", w.Limit))
	}
	if w.Units != "" {
		details = append(details, "units "+w.Units)
	}
	if len(details) > 0 {
		name += " (" + strings.Join(details, ", ") + ")"
	}
	return name
}

// Conditions are what a time depends on besides the work.
type Conditions struct {
	store.Environment
	Kernel solver.Kernel `json:"kernel,omitempty"`
	// Warmth is set in a summary only if the same work was timed both ways.
	Warmth Warmth `json:"timing,omitempty"`
}

func conditionsOf(run store.Run, warmth Warmth) Conditions {
	return Conditions{run.Environment, run.Kernel, warmth}
}

// A measurement is what is kept of one run.
type measurement struct {
	job   store.JobID
	batch store.BatchID
	at    time.Time
	// seconds is the timeout itself for a run that timed out.
	seconds  float64
	timedOut bool
}

type seriesKey struct {
	Work
	Conditions
	// state is JobDone for runs that timed out too, since both say how long the work takes.
	state     store.JobState
	cause     string
	mixed     bool
	recountOf store.JobID
}

// A series is the runs of the same work under the same conditions.
type series struct {
	seriesKey
	// example is the job that best stands for the series' answer.
	example store.Job
	runs    []measurement
	phases  map[solver.Phase][]float64
	crowded bool
	// short is set if some run was quick enough to be looped.
	short bool
}

// timed reports whether the series may be set against another.
func (s *series) timed() bool { return s.state == store.JobDone && !s.mixed && s.recountOf == 0 }

func (s *series) subject() subject { return subject{s.Work, s.Conditions} }

// Timings sorts runs into series. It keeps some tens of bytes for each run.
type Timings struct {
	clock   Clock
	methods []solver.Method
	byKey   map[seriesKey]*series
	series  []*series
}

// NewTimings starts an empty collection. Its rows follow the order of the methods.
func NewTimings(clock Clock, methods []solver.Method) *Timings {
	return &Timings{clock: clock, methods: methods, byKey: map[seriesKey]*series{}}
}

// Empty reports whether no run has been added.
func (t *Timings) Empty() bool { return len(t.series) == 0 }

// Disputed reports whether any answer conflicts with another or with the published count.
func (t *Timings) Disputed() bool {
	return slices.ContainsFunc(t.series, func(s *series) bool { return s.example.Check == store.Disputed })
}

// Add takes in one run. They may come in any order.
func (t *Timings) Add(run store.Run) {
	s := t.seriesAt(keyOf(run), run.Job)
	m := measurement{job: run.ID, batch: run.Batch, seconds: t.clock.read(run.Job)}
	if run.FinishedAt != nil {
		m.at = *run.FinishedAt
	}
	if run.State == store.JobTimeout {
		m.seconds, m.timedOut = run.TimeoutSeconds, true
	}
	s.runs = append(s.runs, m)
	s.crowded, s.short = s.crowded || run.Beside > 0, s.short || isShort(run.Job)
	if run.State == store.JobDone {
		for phase, seconds := range run.Phases {
			s.phases[phase] = append(s.phases[phase], seconds)
		}
	}
}

func keyOf(run store.Run) seriesKey {
	key := seriesKey{Work: workOf(run), state: run.State, cause: run.Cause, recountOf: run.RecountOf}
	if run.State == store.JobDone || run.State == store.JobTimeout {
		key.state, key.mixed = store.JobDone, run.Mixed
		if !run.Mixed {
			key.Conditions = conditionsOf(run, warmthIfShort(run))
		}
	}
	return key
}

// seriesAt finds or starts a series, and offers it the job as its example.
func (t *Timings) seriesAt(key seriesKey, job store.Job) *series {
	unnamed := key
	unnamed.Work = key.identity()
	s := t.byKey[unnamed]
	if s == nil {
		s = &series{seriesKey: key, example: job, phases: map[solver.Phase][]float64{}}
		t.byKey[unnamed] = s
		t.series = append(t.series, s)
	}
	if weight(job) > weight(s.example) {
		s.example = job
	}
	return s
}

// weight ranks jobs by how much a reader needs to see their answer.
func weight(job store.Job) int {
	switch {
	case job.Check == store.Disputed:
		return 3
	case !job.Unique.IsZero():
		return 2
	case job.State == store.JobDone:
		return 1
	default:
		return 0
	}
}

// sorted lists the series by problem, then by method, then oldest first, as it does each one's runs.
func (t *Timings) sorted() []*series {
	byJob := func(a, b measurement) int { return cmp.Compare(a.job, b.job) }
	for _, s := range t.series {
		slices.SortFunc(s.runs, byJob)
	}
	return slices.SortedStableFunc(slices.Values(t.series), func(a, b *series) int {
		return cmp.Or(t.compareWork(a.Work, b.Work), byJob(a.runs[0], b.runs[0]))
	})
}

func (t *Timings) compareWork(a, b Work) int {
	byQuestion := cmp.Or(cmp.Compare(a.N, b.N), cmp.Compare(a.Board, b.Board), cmp.Compare(a.Problem, b.Problem),
		cmp.Compare(a.Goal, b.Goal), cmp.Compare(a.Limit, b.Limit), cmp.Compare(a.Units, b.Units))
	if byQuestion != 0 {
		return byQuestion
	}
	place := func(name solver.Name) int {
		return slices.IndexFunc(t.methods, func(m solver.Method) bool { return m.Describe().Name == name })
	}
	return cmp.Or(cmp.Compare(place(a.Method), place(b.Method)), cmp.Compare(a.Method, b.Method), cmp.Compare(a.Seed, b.Seed))
}

// timedSeries lists the series that may be compared, and says what it left out.
func (t *Timings) timedSeries() (timed []*series, omissions []string) {
	var reasons []string
	jobs := map[string]int{}
	for _, s := range t.sorted() {
		if s.timed() {
			timed = append(timed, s)
			continue
		}
		reason := cmp.Or(when(s.recountOf != 0, "recount"), when(s.mixed, "mixed"), string(s.state))
		if jobs[reason] == 0 {
			reasons = append(reasons, reason)
		}
		jobs[reason] += len(s.runs)
	}
	return timed, mapped(reasons, func(reason string) string { return counted(jobs[reason], reason+" job") })
}
