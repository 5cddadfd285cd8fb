package app

import (
	"context"
	"time"

	"github.com/nqueens-batch/queens/internal/input"
	"github.com/nqueens-batch/queens/internal/render"
	"github.com/nqueens-batch/queens/internal/selection"
	"github.com/nqueens-batch/queens/internal/spec"
	"github.com/nqueens-batch/queens/store"
)

// A BatchPage is some of the batches, the unfinished first and then the newest.
type BatchPage struct {
	Total   int64     `json:"total"`
	Batches []Summary `json:"batches"`
}

// BatchStates are those that a list of batches can be narrowed to.
var BatchStates = []store.BatchState{store.BatchRunning, store.BatchPaused, store.BatchDone, store.BatchFailed, store.BatchCancelled}

// BatchPage describes some of the batches that have that label and state. Either may be empty, for any.
func (a *App) BatchPage(ctx context.Context, label, state string, page store.Page) (BatchPage, error) {
	selected := selection.Selection{}
	if label != "" {
		selected[selection.Label] = label
	}
	labelled, err := selected.Resolve(a.methods, time.Now())
	filter := store.BatchFilter{Label: labelled.Label}
	if err == nil && state != "" {
		filter.State, err = input.ParseWord("state", state, BatchStates)
	}
	if err != nil {
		return BatchPage{}, err
	}
	batches, total, err := a.store.BatchPage(ctx, filter, page)
	if err != nil {
		return BatchPage{}, err
	}
	summaries, err := a.Summarise(ctx, batches...)
	return BatchPage{Total: total, Batches: summaries}, err
}

// A JobPage is some of a batch's jobs.
type JobPage struct {
	Total int64       `json:"total"`
	Jobs  []JobStatus `json:"jobs"`
}

// JobPage describes some of a batch's jobs, without reading the rest.
func (a *App) JobPage(ctx context.Context, id store.BatchID, page store.Page) (JobPage, error) {
	batch, err := a.Batch(ctx, id)
	if err != nil {
		return JobPage{}, err
	}
	jobs, err := a.store.JobPage(ctx, id, page)
	return JobPage{Total: int64(batch.Jobs), Jobs: render.Map(jobs, statusOf)}, err
}

// Jobs describes those jobs, leaving out any that no longer exist.
func (a *App) Jobs(ctx context.Context, ids []store.JobID) ([]JobStatus, error) {
	jobs, err := a.store.Jobs(ctx, ids)
	return render.Map(jobs, statusOf), err
}

// OwnBoards returns the first few of a batch's boards that have a name, and how many such boards it has.
func (a *App) OwnBoards(ctx context.Context, id store.BatchID, most int) (boards []spec.NamedProblem, total int, err error) {
	named, err := a.store.NamedBoards(ctx, id)
	if err != nil {
		return nil, 0, err
	}
	for _, board := range named[:min(len(named), most)] {
		problem, err := a.store.ProblemOf(ctx, board.Job)
		if err != nil {
			return nil, 0, explainBatchError(id, err)
		}
		boards = append(boards, spec.NamedProblem{Name: board.Name, Problem: problem})
	}
	return boards, len(named), nil
}

// A Job is one job, with the id of its batch.
type Job struct {
	Batch store.BatchID `json:"batch"`
	JobStatus
	store.Attempts
}

// Job describes one job.
func (a *App) Job(ctx context.Context, id store.JobID) (Job, error) {
	job, err := a.store.Job(ctx, id)
	if err != nil {
		return Job{}, explainJobError(id, err)
	}
	attempts, err := a.store.AttemptsOf(ctx, id)
	return Job{Batch: job.Batch, JobStatus: statusOf(job), Attempts: attempts}, err
}

// A LedgerPage is some of a job's shards, by number. Only the ledger from [App.OpenLedger] checks them.
type LedgerPage struct {
	Total  int64         `json:"total"`
	Shards []store.Entry `json:"shards"`
}

// LedgerPage lists some of a job's shards, without reading the rest.
func (a *App) LedgerPage(ctx context.Context, id store.JobID, page store.Page) (LedgerPage, error) {
	job, err := a.store.Job(ctx, id)
	if err != nil {
		return LedgerPage{}, explainJobError(id, err)
	}
	shards, err := a.store.LedgerPage(ctx, id, page)
	return LedgerPage{Total: int64(job.Shards), Shards: shards}, err
}
