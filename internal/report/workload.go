package report

import (
	"fmt"
	"slices"

	"github.com/nqueens-batch/queens/internal/render"
	"github.com/nqueens-batch/queens/solver"
	"github.com/nqueens-batch/queens/store"
)

// A Workload is what was timed: one task and one method. Times of different workloads are never merged or compared.
type Workload struct {
	Problem store.ProblemID `json:"problem"`
	N       int             `json:"n"`
	Board   string          `json:"board,omitempty"`
	Method  solver.Name     `json:"method"`
	Goal    solver.Goal     `json:"goal"`
	Seed    int64           `json:"seed,omitempty,string"`
	Limit   int64           `json:"limit,omitempty"`
	Units   string          `json:"units,omitempty"`

	// sharesName is set if another problem in the same result has this size and this board name.
	sharesName bool
}

func workloadOf(job store.Job) Workload {
	return Workload{
		Problem: job.Problem, N: job.N, Board: job.Board, Method: job.Method, Goal: job.Goal, Seed: job.Seed, Limit: job.Limit, Units: UnitsOf(job),
	}
}

// InSameHistory reports whether a run did the workload of the example, and on its CPU if the example has one.
func InSameHistory(example, run store.Job) bool {
	return workloadOf(example).identity() == workloadOf(run).identity() && (example.CPU == "" || example.CPU == run.CPU)
}

// UnitsOf writes a job's range of units, or nothing if it has none.
func UnitsOf(job store.Job) string {
	return ifPresent(job.Units, func(units solver.Range) string { return fmt.Sprintf("%d-%d", units.First, units.Last) })
}

// identity drops the board's name, since a problem is known by its content.
func (w Workload) identity() Workload {
	w.Board, w.sharesName = "", false
	return w
}

// task is what the workload answers, whichever method does it. Units are the exception: each method numbers its own.
func (w Workload) task() Workload {
	if w.Units == "" {
		w.Method = ""
	}
	w.Seed = 0
	return w.identity()
}

// markSharedNames finds the different problems that a reader could not tell apart.
func markSharedNames(workloads []*Workload) {
	for _, named := range groupBy(workloads, func(w *Workload) Workload { return Workload{N: w.N, Board: w.Board} }) {
		shared := slices.ContainsFunc(named, func(w *Workload) bool { return w.Problem != named[0].Problem })
		for _, w := range named {
			w.sharesName = shared && w.Board != ""
		}
	}
}

// boardName names the board for people. It is empty for a plain N.
func (w Workload) boardName() string {
	if w.sharesName {
		return fmt.Sprintf("%s (problem %d)", w.Board, w.Problem)
	}
	return w.Board
}

// String names the workload in a sentence.
func (w Workload) String() string {
	name := fmt.Sprintf("%s at N = %d", w.Method, w.N)
	if w.Board != "" {
		name = fmt.Sprintf("%s on %s", w.Method, w.boardName())
	}
	return name + w.details()
}

// details gives, in brackets, whatever sets the workload apart besides its method and its problem.
func (w Workload) details() string {
	return render.Aside(shared(slices.Concat(workloadProperties, partProperties), []setting{{Workload: w}}))
}
