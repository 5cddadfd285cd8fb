package spec

import (
	"github.com/nqueens-batch/queens/internal/input"
	"github.com/nqueens-batch/queens/solver"
)

// OneCount is [Spec.Resolve] for a count that runs with no batch: one size, by one of the methods, with no timeout.
func (s Spec) OneCount(methods Methods, kernel solver.Kernel) (JobSpec, error) {
	if s.Sizes == "" {
		return JobSpec{}, input.Errorf("the board's size is missing: give one, such as %s 16", sizesFlag)
	}
	jobs, err := s.jobs(methods)
	if err != nil {
		return JobSpec{}, err
	}
	job := jobs[0]
	name, cost := job.Method.Describe().Name, job.Method.Cost(job.Task)
	mostUnconfirmed := coreDay
	if kernel == solver.KernelGPU {
		mostUnconfirmed *= 30 // whoever asks for a GPU means a larger count
	}
	_, known := solver.Find(methods, name)
	switch {
	case len(jobs) > 1:
		return JobSpec{}, input.Errorf("a count is of one size by one method: `queens run` takes several")
	case !known:
		return JobSpec{}, input.Errorf("unknown method %s: use %s", input.Quote(string(name)), input.Alternatives(NamesOf(methods)))
	case cost > mostUnconfirmed && !s.Yes && !hasPublicUnits(job.Method):
		return JobSpec{}, input.Errorf("%s %s is predicted to take %s: confirm it with %s", name, job.place(), coreTime(cost), yesFlag)
	case cost > mostUnconfirmed && !s.Yes:
		return JobSpec{}, input.Errorf("%s %s is predicted to take %s: count one %s of it, or confirm it with %s",
			name, job.place(), coreTime(cost), partFlag, yesFlag)
	}
	return job, nil
}
