package app

import (
	"context"
	"fmt"
	"io"
	"slices"

	"github.com/nqueens-batch/queens/internal/render"
	"github.com/nqueens-batch/queens/internal/report"
	"github.com/nqueens-batch/queens/internal/selection"
	"github.com/nqueens-batch/queens/store"
)

// mostJobsReported is the size of the largest batch whose status has a report. A larger one gets only sums.
const mostJobsReported = 50_000

// A Status is a batch and its jobs.
type Status struct {
	Summary
	// Jobs is always empty here. [App.WriteStatus] streams the jobs into its place.
	Jobs []JobStatus `json:"jobs"`
	// Mismatches are the ranges on which a job and its recount differ.
	Mismatches []store.Mismatch `json:"mismatches,omitempty"`
	Groups     []store.JobGroup `json:"-"`

	// firstBad is the first job that is disputed, or else the first that failed, if there is one.
	firstBad *JobStatus
}

// Status describes a batch, and sums up its jobs.
func (a *App) Status(ctx context.Context, id store.BatchID) (status Status, err error) {
	status.Jobs = []JobStatus{}
	// The state is read first, so that a batch that has ended is shown with its final jobs.
	status.Summary, err = a.Summary(ctx, id)
	if err != nil {
		return Status{}, err
	}
	status.Groups, err = a.store.JobGroups(ctx, id)
	if err != nil {
		return Status{}, err
	}
	bad := slices.IndexFunc(status.Groups, func(g store.JobGroup) bool { return g.Check == store.Disputed })
	if bad < 0 {
		bad = slices.IndexFunc(status.Groups, func(g store.JobGroup) bool { return g.State == store.JobFailed })
	}
	if bad < 0 {
		return status, nil
	}
	job, err := a.store.Job(ctx, status.Groups[bad].First)
	if err != nil {
		return Status{}, explainBatchError(id, err)
	}
	status.firstBad = new(statusOf(job))
	status.Mismatches, err = a.store.Mismatches(ctx, id)
	return status, err
}

// WriteStatus writes the status as JSON, with every job.
func (a *App) WriteStatus(ctx context.Context, w io.Writer, status Status, indent string) error {
	return render.WriteJSONAround(w, &status, indent, "jobs", func(add func(JobStatus) error) error {
		return a.store.EachJob(ctx, store.InBatch(status.Batch), store.OldestFirst, func(job store.Job) error { return add(statusOf(job)) })
	})
}

// ShortReport shows the batch's jobs side by side. It is nil for a batch that is too large for that.
func (a *App) ShortReport(ctx context.Context, status Status) (*report.Report, error) {
	if status.Progress.Jobs > mostJobsReported {
		return nil, nil
	}
	timings, err := a.timings(ctx, Analysis{Selection: selection.OfBatch(status.Batch)})
	return new(timings.ShortReport()), err
}

// Err is a failure if a job failed, an answer is disputed, or the batch was cancelled.
func (s Status) Err() error {
	switch job := s.firstBad; {
	case len(s.Mismatches) > 0:
		m := s.Mismatches[0]
		return fmt.Errorf("job %d is disputed (ranges that differ: %d): units %d-%d gave %s on %s, but %s on %s; docs/counting.md says how to find out which is right",
			m.Job, len(s.Mismatches), m.FirstUnit, m.LastUnit, m.Subtotal, m.Worker, m.RecountSubtotal, m.RecountWorker)
	case job != nil && job.State == store.JobFailed && s.Imported:
		return fmt.Errorf("job %d failed: %s", job.ID, report.FirstLine(job.Error))
	case job != nil && job.State == store.JobFailed:
		return fmt.Errorf("job %d failed: %s; `queens retry %d` tries again", job.ID, report.FirstLine(job.Error), s.Batch)
	case job != nil && job.Check == store.Disputed:
		return fmt.Errorf("the answer of job %d (%s, N = %d) is disputed: %s", job.ID, job.Method, job.N, job.Dispute)
	case s.State == store.BatchCancelled && s.Imported:
		return fmt.Errorf("batch %d was cancelled", s.Batch)
	case s.State == store.BatchCancelled:
		return fmt.Errorf("batch %d was cancelled: `queens retry %d` reopens it", s.Batch, s.Batch)
	default:
		return nil
	}
}
