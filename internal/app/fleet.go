package app

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/nqueens-batch/queens/internal/render"
	"github.com/nqueens-batch/queens/solver"
	"github.com/nqueens-batch/queens/store"
)

// mostStoppedWorkers is how many a [Fleet] lists.
const mostStoppedWorkers = 100

// A Fleet is the live workers and schedulers, and the latest workers to stop.
type Fleet struct {
	Workers    []Worker              `json:"workers"`
	Schedulers []store.Process       `json:"schedulers"`
	Stopped    []store.StoppedWorker `json:"stopped"`
}

// A Worker is a live worker, and what it is doing.
type Worker struct {
	store.Process
	Running []store.Activity `json:"running"`
}

// Fleet lists the workers and schedulers.
func (a *App) Fleet(ctx context.Context) (Fleet, error) {
	processes, err := a.store.Processes(ctx)
	if err != nil {
		return Fleet{}, err
	}
	activities, err := a.store.Activities(ctx)
	if err != nil {
		return Fleet{}, err
	}
	stopped, err := a.store.StoppedWorkers(ctx, mostStoppedWorkers)
	if err != nil {
		return Fleet{}, err
	}
	running := map[store.ProcessID][]store.Activity{}
	for _, activity := range activities {
		running[activity.Worker] = append(running[activity.Worker], activity)
	}
	fleet := Fleet{Workers: []Worker{}, Schedulers: []store.Process{}, Stopped: stopped}
	for _, process := range processes {
		if process.Role == store.RoleScheduler {
			fleet.Schedulers = append(fleet.Schedulers, process)
		} else {
			fleet.Workers = append(fleet.Workers, Worker{process, append([]store.Activity{}, running[process.ID]...)})
		}
	}
	return fleet, nil
}

// MethodList names the worker's methods. The word "all" stands for the built-in ones, if it has every one.
func (w Worker) MethodList() string {
	programs := slices.DeleteFunc(slices.Clone(w.Methods), isBuiltIn)
	if len(w.Methods)-len(programs) < len(solver.Methods()) {
		return render.Join(w.Methods, ", ")
	}
	return render.Join(append([]solver.Name{"all"}, programs...), ", ")
}

// Doing names the first few jobs that the worker is running.
func (w Worker) Doing() string {
	const most = 3
	var jobs []string
	for _, activity := range w.Running {
		job := fmt.Sprintf("job %d (%s, N = %d)", activity.Job, activity.Method, activity.N)
		if !slices.Contains(jobs, job) {
			jobs = append(jobs, job)
		}
	}
	if len(jobs) > most {
		return fmt.Sprintf("%s and %d more", strings.Join(jobs[:most], ", "), len(jobs)-most)
	}
	return cmp.Or(strings.Join(jobs, ", "), "idle")
}
