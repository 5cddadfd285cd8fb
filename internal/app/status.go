package app

import (
	"context"
	"fmt"
	"slices"
	"time"

	"github.com/nqueens-batch/queens/internal/render"
	"github.com/nqueens-batch/queens/internal/report"
	"github.com/nqueens-batch/queens/solver"
	"github.com/nqueens-batch/queens/store"
)

// A Summary is a batch without its jobs.
type Summary struct {
	Batch     store.BatchID    `json:"batch"`
	State     store.BatchState `json:"state"`
	Label     string           `json:"label,omitempty"`
	Pool      store.Pool       `json:"pool"`
	Priority  int              `json:"priority"`
	Methods   []solver.Name    `json:"methods"`
	MinN      int              `json:"min_n"`
	MaxN      int              `json:"max_n"`
	CreatedAt time.Time        `json:"created_at"`
	Progress  Progress         `json:"progress"`

	Existed     *bool `doc:"In the reply to a spec: whether a batch already had its key, so that nothing was submitted" json:"existed,omitempty"`
	SpecDiffers *bool `doc:"In the reply to a spec: whether that batch's jobs differ from the spec's" json:"spec_differs,omitempty"`
}

// Sizes is the range that the batch's boards lie in, such as "8" or "4…10".
func (s Summary) Sizes() string {
	if s.MinN == s.MaxN {
		return fmt.Sprint(s.MinN)
	}
	return fmt.Sprintf("%d…%d", s.MinN, s.MaxN)
}

// A Status is a batch and its jobs.
type Status struct {
	Summary
	Jobs []JobStatus `json:"jobs"`
	// Mismatches are the ranges on which a job and its recount differ.
	Mismatches []store.Mismatch `json:"mismatches,omitempty"`

	stored  []store.Job
	methods []solver.Method
}

// Report shows the batch's jobs side by side.
func (s Status) Report() report.Report { return report.OfJobs(s.stored, s.methods) }

// A JobStatus is a job in the form that programs rely on.
type JobStatus struct {
	ID        store.JobID     `json:"id"`
	Problem   store.ProblemID `json:"problem"`
	N         int             `json:"n"`
	Board     string          `json:"board,omitempty"`
	Method    solver.Name     `json:"method"`
	Goal      solver.Goal     `json:"goal"`
	Repeat    int             `json:"repeat"`
	Units     string          `json:"units,omitempty"`
	Limit     int64           `json:"limit,omitempty"`
	Seed      int64           `json:"seed,omitempty"`
	RecountOf store.JobID     `json:"recount_of,omitempty"`
	State     store.JobState  `json:"state"`
	Reason    string          `json:"reason,omitempty"`
	Error     string          `json:"error,omitempty"`

	Solutions store.Count `json:"solutions"`
	Subtotal  store.Count `json:"subtotal,omitzero"`
	CutShort  bool        `json:"cut_short,omitempty"`
	Unique    store.Count `json:"unique,omitzero"`
	Check     store.Check `json:"check"`
	Dispute   string      `json:"-"`
	Examined  store.Count `json:"examined"`

	Shards         int                      `json:"shards"`
	ShardsDone     int                      `json:"shards_done"`
	CPUSeconds     float64                  `json:"cpu_seconds"`
	WallSeconds    float64                  `json:"wall_seconds"`
	ElapsedSeconds float64                  `json:"elapsed_seconds"`
	TimeoutSeconds float64                  `json:"timeout_seconds,omitempty"`
	Loops          int                      `json:"loops"`
	Phases         map[solver.Phase]float64 `json:"phases,omitempty"`
	Conditions     *Conditions              `json:"conditions,omitempty"`
}

// Conditions are what a job's timing depends on.
type Conditions struct {
	Host string `json:"host"`
	store.Environment
	Kernel solver.Kernel `json:"kernel,omitempty"`
	// Beside is the most other shards that ran on the machine with one of the job's.
	Beside int `json:"beside"`
	// Mixed is set if some shard ran on another CPU, kernel or build than the first.
	Mixed bool `json:"mixed"`
}

// Batch reads a batch's own row.
func (a *App) Batch(ctx context.Context, id store.BatchID) (store.Batch, error) {
	batch, err := a.store.Batch(ctx, id)
	return batch, explainBatchError(id, err)
}

// Summary describes a batch and its progress.
func (a *App) Summary(ctx context.Context, id store.BatchID) (Summary, error) {
	batch, err := a.Batch(ctx, id)
	if err != nil {
		return Summary{}, err
	}
	return a.summarise(ctx, batch)
}

// Summaries describes the latest batches and all unfinished ones, newest first.
func (a *App) Summaries(ctx context.Context, latest int) ([]Summary, error) {
	batches, err := a.store.Batches(ctx, latest)
	if err != nil {
		return nil, err
	}
	return a.summariseAll(ctx, batches)
}

func (a *App) summariseAll(ctx context.Context, batches []store.Batch) (summaries []Summary, err error) {
	summaries = make([]Summary, len(batches))
	for i, batch := range batches {
		if summaries[i], err = a.summarise(ctx, batch); err != nil {
			return nil, err
		}
	}
	return summaries, nil
}

func (a *App) summarise(ctx context.Context, batch store.Batch) (Summary, error) {
	progress, err := a.progress(ctx, batch)
	if err == nil && !batch.State.Ended() && progress.JobsEnded == batch.Jobs { // it ended after its row was read
		if batch, err = a.Batch(ctx, batch.ID); err == nil {
			progress, err = a.progress(ctx, batch)
		}
	}
	return Summary{
		Batch: batch.ID, State: batch.State, Label: batch.Label, Pool: batch.Pool, Priority: batch.Priority,
		Methods: batch.Methods, MinN: batch.MinN, MaxN: batch.MaxN, CreatedAt: batch.CreatedAt, Progress: progress,
	}, err
}

// Status describes a batch and each of its jobs.
func (a *App) Status(ctx context.Context, id store.BatchID) (Status, error) {
	summary, err := a.Summary(ctx, id)
	if err != nil {
		return Status{}, err
	}
	jobs, err := a.store.Jobs(ctx, id)
	if err != nil {
		return Status{}, err
	}
	status := Status{Summary: summary, Jobs: render.Map(jobs, statusOf), stored: jobs, methods: a.methods}
	if slices.ContainsFunc(jobs, func(job store.Job) bool { return job.Check == store.Disputed }) {
		status.Mismatches, err = a.store.Mismatches(ctx, id)
	}
	return status, err
}

func statusOf(job store.Job) JobStatus {
	status := JobStatus{
		ID: job.ID, Problem: job.Problem, N: job.N, Board: job.Board, Method: job.Method, Goal: job.Goal, Repeat: job.Repeat,
		Units: report.UnitsOf(job), Limit: job.Limit, Seed: job.Seed, RecountOf: job.RecountOf, State: job.State,
		Solutions: job.Solutions, Subtotal: job.PartialCount(), CutShort: job.CutShort, Unique: job.Unique,
		Check: job.Check, Dispute: report.Dispute(job), Examined: job.Examined, Shards: job.Shards, ShardsDone: job.ShardsDone,
		CPUSeconds: job.CPUSeconds, WallSeconds: job.WallSeconds, ElapsedSeconds: job.ElapsedSeconds,
		TimeoutSeconds: job.TimeoutSeconds, Loops: job.Loops, Phases: job.Phases,
	}
	if job.State == store.JobFailed {
		status.Error = job.Cause
	} else {
		status.Reason = job.Cause
	}
	if job.Host != "" {
		status.Conditions = &Conditions{Host: job.Host, Environment: job.Environment, Kernel: job.Kernel, Beside: job.Beside, Mixed: job.Mixed}
	}
	return status
}

// Err is a failure if a job failed, an answer is disputed, or the batch was cancelled.
func (s Status) Err() error {
	if len(s.Mismatches) > 0 {
		m := s.Mismatches[0]
		return fmt.Errorf("job %d is disputed (ranges that differ: %d): units %d-%d gave %s on %s, but %s on %s; docs/counting.md says how to find out which is right",
			m.Job, len(s.Mismatches), m.FirstUnit, m.LastUnit, m.Subtotal, m.Worker, m.RecountSubtotal, m.RecountWorker)
	}
	for _, job := range s.Jobs {
		switch {
		case job.State == store.JobFailed:
			return fmt.Errorf("job %d failed: %s; `queens retry %d` tries again", job.ID, job.Error, s.Batch)
		case job.Check == store.Disputed:
			return fmt.Errorf("the answer of job %d (%s, N = %d) is disputed: %s", job.ID, job.Method, job.N, job.Dispute)
		}
	}
	if s.State == store.BatchCancelled {
		return fmt.Errorf("batch %d was cancelled: `queens retry %d` reopens it", s.Batch, s.Batch)
	}
	return nil
}
