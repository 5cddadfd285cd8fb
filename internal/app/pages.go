package app

import (
	"context"
	"slices"
	"strings"
	"time"

	"github.com/nqueens-batch/queens/internal/input"
	"github.com/nqueens-batch/queens/internal/render"
	"github.com/nqueens-batch/queens/internal/selection"
	"github.com/nqueens-batch/queens/internal/spec"
	"github.com/nqueens-batch/queens/store"
)

// A BatchPage is some of the batches, the unfinished first and then the newest.
type BatchPage struct {
	Total   int64         `json:"total"`
	Batches []ListedBatch `json:"batches"`
	Hint    string        `doc:"Offers the label that was probably meant, if no batch has the one given" json:"hint,omitempty"`
}

// A ListedBatch is a batch as a list shows it.
type ListedBatch struct {
	Summary
	Disputed   bool     `doc:"Whether any of its answers is disputed" json:"disputed,omitempty"`
	Boards     []string `doc:"The names of its first few boards" json:"boards,omitempty"`
	MoreBoards int      `doc:"How many more boards it has" json:"more_boards,omitempty"`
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
	found := BatchPage{Total: total}
	if total == 0 {
		found.Hint = strings.TrimSpace(a.LabelHint(ctx, selected))
	}
	found.Batches, err = a.ListBatches(ctx, batches)
	return found, err
}

// ListBatches describes the batches as a list shows them.
func (a *App) ListBatches(ctx context.Context, batches []store.Batch) ([]ListedBatch, error) {
	const mostBoardsNamed = 3
	summaries, err := a.Summarise(ctx, batches...)
	if err != nil {
		return nil, err
	}
	disputed, err := a.store.DisputedBatches(ctx, idsOf(batches))
	if err != nil {
		return nil, err
	}
	named, err := a.store.NamedBoards(ctx, idsOf(batches)...)
	boards := map[store.BatchID][]string{}
	for _, board := range named {
		boards[board.Batch] = append(boards[board.Batch], board.Name)
	}
	return render.Map(summaries, func(summary Summary) ListedBatch {
		names := boards[summary.Batch]
		shown := min(len(names), mostBoardsNamed)
		return ListedBatch{summary, slices.Contains(disputed, summary.Batch), names[:shown], len(names) - shown}
	}), err
}

// FirstBadJob finds a batch's first disputed job, or else its first failed one. It is nil unless the batch is disputed or has failed.
func (a *App) FirstBadJob(ctx context.Context, batch Summary) (*JobStatus, error) {
	disputed, err := a.store.DisputedBatches(ctx, []store.BatchID{batch.Batch})
	if err != nil || len(disputed) == 0 && batch.State != store.BatchFailed {
		return nil, err
	}
	status, err := a.Status(ctx, batch.Batch)
	return status.firstBad, err
}

// LatestSpec finds the latest of the batches that a written selection picks, and what it was submitted with.
func (a *App) LatestSpec(ctx context.Context, text string) (store.BatchID, spec.Spec, error) {
	selected, err := selection.Parse(text)
	if err != nil {
		return 0, spec.Spec{}, err
	}
	batches, err := a.SelectBatches(ctx, selected)
	if err != nil {
		return 0, spec.Spec{}, err
	}
	if len(batches) == 0 {
		return 0, spec.Spec{}, notFound("no batch matches %s", input.Quote(text))
	}
	id := batches[len(batches)-1].ID
	asked, err := a.storedSpec(ctx, id)
	return id, asked, err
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
		task, err := a.store.TaskOf(ctx, board.Job)
		if err != nil {
			return nil, 0, explainBatchError(id, err)
		}
		boards = append(boards, spec.NamedProblem{Name: board.Name, Problem: task.Problem})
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
