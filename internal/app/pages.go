package app

import (
	"context"

	"github.com/nqueens-batch/queens/internal/render"
	"github.com/nqueens-batch/queens/store"
)

// A BatchPage is some of the batches, the unfinished first and then the newest.
type BatchPage struct {
	Total   int64     `json:"total"`
	Batches []Summary `json:"batches"`
}

// BatchPage describes some of the batches.
func (a *App) BatchPage(ctx context.Context, page store.Page) (BatchPage, error) {
	batches, total, err := a.store.BatchPage(ctx, page)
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

// A LedgerPage is some of a job's shards, by number. Only [Ledger.Read] checks them.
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
