package store

import "context"

// These were released, and so stay. The queens command no longer uses them.

// A Run is a job with three of its fields repeated.
//
// Deprecated: use [Job].
type Run struct {
	Job
	Problem ProblemID
	Label   string
	Repeats int
}

// EachRun streams the jobs that the filter picks.
//
// Deprecated: use [Store.EachJob].
func (s *Store) EachRun(ctx context.Context, filter Filter, order Order, visit func(Run) error) error {
	return s.EachJob(ctx, filter, order, func(job Job) error { return visit(Run{job, job.Problem, job.Label, job.Repeats}) })
}

// HasAnyBatch reports whether at least one of the batches exists.
//
// Deprecated: use [Store.EmptyBatchRanges].
func (s *Store) HasAnyBatch(ctx context.Context, ids []BatchID) (bool, error) {
	return value[bool](ctx, s, "look for batches", `SELECT EXISTS (SELECT FROM batches WHERE id = ANY ($1))`, ids)
}

// Dismissed reports whether the process must stop.
//
// Deprecated: use [IsFatal].
func Dismissed(err error) bool { return IsFatal(err) }
