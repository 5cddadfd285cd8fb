package report

import (
	"cmp"
	"slices"
	"strings"
	"time"
	"unique"

	"github.com/nqueens-batch/queens/internal/render"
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

func (c Clock) other() Clock {
	if c == WallTime {
		return CPUTime
	}
	return WallTime
}

// noun names the clock inside a sentence.
func (c Clock) noun() string { return strings.Replace(c.title(), "Wall", "wall", 1) }

func (c Clock) title() string {
	if c == WallTime {
		return "Wall time"
	}
	return "CPU time"
}

// Conditions are what a time depends on besides the workload.
type Conditions struct {
	store.Environment
	Kernel solver.Kernel `json:"kernel,omitempty"`
	// Host is set only in a summary by host.
	Host string `json:"host,omitempty"`
	// Looping is set in a summary only if the same workload was timed in several ways.
	Looping Looping `json:"timing,omitempty"`
	// Program is set for a user's own program, whose time includes its start-up. Build is then the program's.
	Program bool `json:"program,omitempty"`
}

// sameMachineAndBuild leaves out the build if either is a program, since a program has its own.
func (c Conditions) sameMachineAndBuild(other Conditions) bool {
	if c.Program || other.Program {
		c.Build, c.GoVersion = other.Build, other.GoVersion
	}
	return c.Environment == other.Environment && c.Host == other.Host
}

// A measurement is what is kept of one run.
type measurement struct {
	job   store.JobID
	batch store.BatchID
	at    time.Time
	// seconds is the timeout itself for a run that timed out.
	seconds float64
	// otherSeconds is on the clock that was not asked for.
	otherSeconds float64
	timedOut     bool
	host         unique.Handle[string]
	// sharedMachine is set if other shards ran on the machine meanwhile.
	sharedMachine bool
}

type seriesKey struct {
	Workload
	Conditions
	// state is JobDone for runs that timed out too, since both say how long the workload takes.
	state     store.JobState
	cause     string
	paused    bool
	mixed     bool
	recountOf store.JobID
}

// A series is the runs of the same workload under the same conditions.
type series struct {
	seriesKey
	// example is the job whose answer is shown for the series.
	example store.Job
	runs    []measurement
	phases  map[solver.Phase][]float64
	// short is set if some run was short enough for the way of timing it to matter.
	short bool
}

func anyOnSharedMachine(runs []measurement) bool {
	return slices.ContainsFunc(runs, func(run measurement) bool { return run.sharedMachine })
}

// timed reports whether the series may be compared with another.
func (s *series) timed() bool { return s.state == store.JobDone && !s.mixed && s.recountOf == 0 }

func (s *series) setting() setting { return setting{s.Workload, s.Conditions} }

// Timings sorts runs into series. It keeps some tens of bytes for each run.
type Timings struct {
	// ByHost keeps the runs of different hosts apart. Set it before the first run is added.
	ByHost bool

	clock   Clock
	methods []solver.Method
	byKey   map[seriesKey]*series
	series  []*series
	// disputed holds the batches that have a disputed answer.
	disputed map[store.BatchID]bool
	// latestBatch is the one whose job ended last, at latestEnd.
	latestBatch store.BatchID
	latestEnd   time.Time
}

// NewTimings starts an empty collection. Its rows follow the order of the methods.
func NewTimings(clock Clock, methods []solver.Method) *Timings {
	return &Timings{clock: clock, methods: methods, byKey: map[seriesKey]*series{}, disputed: map[store.BatchID]bool{}}
}

// Empty reports whether no run has been added.
func (t *Timings) Empty() bool { return len(t.series) == 0 }

// Disputed reports whether any answer is disputed.
func (t *Timings) Disputed() bool { return len(t.disputed) > 0 }

// Add takes in one run. They may come in any order.
func (t *Timings) Add(run store.Job) {
	s := t.seriesAt(t.keyOf(run), run)
	m := measurement{job: run.ID, batch: run.Batch, seconds: t.clock.read(run), otherSeconds: t.clock.other().read(run), host: unique.Make(HostOf(run)), sharedMachine: run.Beside > 0}
	if run.FinishedAt != nil {
		m.at = *run.FinishedAt
	}
	if run.State == store.JobTimeout {
		m.seconds, m.timedOut = run.TimeoutSeconds, true
	}
	if run.Check == store.Disputed {
		t.disputed[run.Batch] = true
	}
	if cmp.Or(m.at.Compare(t.latestEnd), cmp.Compare(run.Batch, t.latestBatch)) > 0 {
		t.latestBatch, t.latestEnd = run.Batch, m.at
	}
	s.runs = append(s.runs, m)
	s.short = s.short || isShort(run)
	if run.State == store.JobDone {
		for phase, seconds := range run.Phases {
			s.phases[phase] = append(s.phases[phase], seconds)
		}
	}
}

// HostOf names the host that a job ran on. One that ran on several is credited to none of them.
func HostOf(job store.Job) string {
	if job.SeveralHosts {
		return "several hosts"
	}
	return job.Host
}

func (t *Timings) keyOf(run store.Job) seriesKey {
	key := seriesKey{Workload: workloadOf(run), state: run.State, paused: run.Paused, cause: run.Cause, recountOf: run.RecountOf}
	if run.State == store.JobDone || run.State == store.JobTimeout {
		key.state, key.mixed = store.JobDone, run.Mixed
		if !run.Mixed {
			key.Conditions = Conditions{Environment: run.Environment, Kernel: run.Kernel, Looping: loopingIfShort(run), Program: run.Program}
		}
		if t.ByHost {
			key.Host = HostOf(run)
		}
	}
	return key
}

// seriesAt finds or starts a series, and offers it the job as its example.
func (t *Timings) seriesAt(key seriesKey, job store.Job) *series {
	unnamed := key
	unnamed.Workload = key.identity()
	s := t.byKey[unnamed]
	if s == nil {
		s = &series{seriesKey: key, example: job, phases: map[solver.Phase][]float64{}}
		t.byKey[unnamed] = s
		t.series = append(t.series, s)
	}
	if importance(job) > importance(s.example) {
		s.example = job
	}
	return s
}

// importance ranks jobs by how much a reader needs to see their answer.
func importance(job store.Job) int {
	switch {
	case job.Check == store.Disputed:
		return 3
	case !job.Unique.Absent():
		return 2
	case job.State == store.JobDone:
		return 1
	default:
		return 0
	}
}

// sorted lists the series by problem, then by method, then oldest first, and sorts each one's runs by job.
func (t *Timings) sorted() []*series {
	byJob := func(a, b measurement) int { return cmp.Compare(a.job, b.job) }
	for _, s := range t.series {
		slices.SortFunc(s.runs, byJob)
	}
	return slices.SortedStableFunc(slices.Values(t.series), func(a, b *series) int {
		return cmp.Or(t.compareWorkloads(a.Workload, b.Workload), byJob(a.runs[0], b.runs[0]))
	})
}

func (t *Timings) compareWorkloads(a, b Workload) int {
	byTask := cmp.Or(cmp.Compare(a.N, b.N), cmp.Compare(a.Board, b.Board), cmp.Compare(a.Problem, b.Problem),
		cmp.Compare(a.Goal, b.Goal), cmp.Compare(a.Limit, b.Limit), cmp.Compare(a.Units, b.Units))
	if byTask != 0 {
		return byTask
	}
	place := func(name solver.Name) int {
		at := slices.IndexFunc(t.methods, func(m solver.Method) bool { return m.Describe().Name == name && !m.Describe().External })
		return cmp.Or(at+1, len(t.methods)+1) // programs come last
	}
	return cmp.Or(cmp.Compare(place(a.Method), place(b.Method)), cmp.Compare(a.Method, b.Method), cmp.Compare(a.Seed, b.Seed))
}

// timedSeries lists the series that may be compared, and says what it left out.
func (t *Timings) timedSeries() (timed []*series, omissions []string) {
	all := t.sorted()
	reasonOf := func(s *series) string { return cmp.Or(whyNotCompared(s.recountOf, s.mixed), string(s.state)) }
	for _, group := range groupBy(where(all, func(s *series) bool { return !s.timed() }), reasonOf) {
		jobs := 0
		for _, s := range group {
			jobs += len(s.runs)
		}
		omissions = append(omissions, render.Counted(jobs, reasonOf(group[0])+" job"))
	}
	return where(all, (*series).timed), omissions
}

// groupBy gathers items with equal keys, in the order of first appearance.
func groupBy[Item any, Key comparable](items []Item, keyOf func(Item) Key) [][]Item {
	var groups [][]Item
	places := map[Key]int{}
	for _, item := range items {
		key := keyOf(item)
		place, seen := places[key]
		if !seen {
			place, places[key] = len(groups), len(groups)
			groups = append(groups, nil)
		}
		groups[place] = append(groups[place], item)
	}
	return groups
}

// where returns the items that meet the condition.
func where[Item any](items []Item, condition func(Item) bool) []Item {
	return slices.DeleteFunc(slices.Clone(items), func(item Item) bool { return !condition(item) })
}
