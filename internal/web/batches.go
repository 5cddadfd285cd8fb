package web

import (
	"fmt"
	"net/http"
	"net/url"
	"slices"
	"strings"

	"github.com/nqueens-batch/queens/internal/app"
	"github.com/nqueens-batch/queens/internal/input"
	"github.com/nqueens-batch/queens/store"
)

// A batch with more jobs than this has its report on a page of its own, since a report reads them all.
const maxJobsReportedInline = 5000

var batchFilters = []string{"label", "state"}

func batchPath(id store.BatchID) string { return fmt.Sprintf("/batches/%d", id) }

func (s *site) showBatches(w http.ResponseWriter, r *http.Request) error {
	pager, err := pagerOf(r, rowsOnPage)
	if err != nil {
		return err
	}
	given := r.URL.Query()
	dropUntouched(given, batchFilters...)
	if err := refuseEmpty(given, batchFilters...); err != nil {
		return err
	}
	label, state := strings.TrimSpace(given.Get("label")), input.Fold(given.Get("state"))
	view := batchesView{Pager: pager, Label: label, State: state, States: app.BatchStates}
	view.BatchPage, err = s.app.BatchPage(r.Context(), view.Label, view.State, pager.page())
	if err != nil {
		return err
	}
	view.Pager.Total = view.Total
	s.showPage(w, http.StatusOK, page{Template: "batches", Title: "Batches", Tab: "batches", Live: true, Data: view})
	return nil
}

type batchesView struct {
	app.BatchPage
	Pager pager
	// Label and State are the filters in use.
	Label, State string
	States       []store.BatchState
}

type batchView struct {
	app.Summary
	Large bool
	// Existed is set if a form led here by its key, and submitted nothing.
	Existed bool
	// Bad is the first job that is disputed or has failed, if the batch has.
	Bad *app.JobStatus
	// Report is nil if the batch is large, or has nothing to report yet.
	Report *resultView
	Own    ownBoardsView
	Jobs   []app.JobStatus
	Pager  pager
}

// Disputed reports whether any of its answers is.
func (v batchView) Disputed() bool { return v.Bad != nil && v.Bad.Check == store.Disputed }

// CanRunAgain is false for a recount, which has no spec.
func (v batchView) CanRunAgain() bool {
	return !slices.ContainsFunc(v.Jobs, func(job app.JobStatus) bool { return job.RecountOf != 0 })
}

// mayChange holds for a cancelled or failed batch too, since its last shards may yet be stored, and someone may retry it.
func (v batchView) mayChange() bool { return v.State != store.BatchDone && !v.Imported }

// A buttonView is a control of a batch. Every button keeps its place whatever the state,
// so that the second click of a double click does not land on another.
type buttonView struct {
	Name, Title string
	Enabled     bool
}

// Buttons is empty for a batch that can no longer change.
func (v batchView) Buttons() []buttonView {
	if !v.mayChange() {
		return nil
	}
	attended := !v.Progress.Unattended
	return []buttonView{
		{"pause", "Pause", attended && v.State == store.BatchRunning},
		{"resume", "Resume", attended && v.State == store.BatchPaused},
		{"cancel", "Cancel", !v.State.Ended()},
		{"retry", "Retry", v.State.Ended()},
	}
}

func (s *site) showBatch(w http.ResponseWriter, r *http.Request, id store.BatchID) (err error) {
	ctx := r.Context()
	view := batchView{Existed: r.URL.Query().Has(existedKey)}
	view.Pager, err = pagerOf(r, rowsOnPage)
	if err != nil {
		return err
	}
	// The state is read first, so that a page that stops refreshing has the final jobs.
	view.Summary, err = s.app.Summary(ctx, id)
	if err != nil {
		return err
	}
	view.Bad, err = s.app.FirstBadJob(ctx, view.Summary)
	if err != nil {
		return err
	}
	jobs, err := s.app.JobPage(ctx, id, view.Pager.page())
	if err != nil {
		return err
	}
	view.Jobs, view.Pager.Total = jobs.Jobs, jobs.Total
	view.Large = jobs.Total > maxJobsReportedInline
	view.Own, err = s.ownBoards(ctx, id)
	if err != nil {
		return err
	}
	if !view.Large && view.Progress.JobsEnded > 0 {
		q := query{Values: url.Values{"batch": {fmt.Sprint(id)}}}
		result, err := runReport(ctx, s.app, q)
		if err != nil {
			return err
		}
		result.Scope = "" // the page's own heading says it
		view.Report = viewOf(reportAnalysis, result, q, view.State.Ended())
	}
	s.showPage(w, http.StatusOK, page{
		Template: "batch", Title: fmt.Sprintf("Batch %d", id), Tab: "batches", Live: view.mayChange(), Data: view,
	})
	return nil
}

func (s *site) showWorkers(w http.ResponseWriter, r *http.Request) error {
	fleet, err := s.app.Fleet(r.Context())
	if err != nil {
		return err
	}
	s.showPage(w, http.StatusOK, page{Template: "workers", Title: "Workers", Tab: "workers", Live: true, Data: fleet})
	return nil
}
