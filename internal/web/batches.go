package web

import (
	"fmt"
	"net/http"
	"net/url"

	"github.com/nqueens-batch/queens/internal/app"
	"github.com/nqueens-batch/queens/store"
)

// A batch with more jobs than this has its report on a page of its own, since a report reads them all.
const maxJobsReportedInline = 5000

func batchPath(id store.BatchID) string { return fmt.Sprintf("/batches/%d", id) }

func (s *site) showBatches(w http.ResponseWriter, r *http.Request) error {
	pager, err := pagerOf(r, rowsOnPage)
	if err != nil {
		return err
	}
	batches, err := s.app.BatchPage(r.Context(), pager.page())
	if err != nil {
		return err
	}
	pager.Total = batches.Total
	s.showPage(w, http.StatusOK, page{Template: "batches", Title: "Batches", Tab: "batches", Live: true, Data: batchesView{batches, pager}})
	return nil
}

type batchesView struct {
	app.BatchPage
	Pager pager
}

type batchView struct {
	app.Summary
	Large bool
	// Report is nil if the batch is large, or has nothing to report yet.
	Report *resultView
	Jobs   []app.JobStatus
	Pager  pager
}

func (s *site) showBatch(w http.ResponseWriter, r *http.Request) error {
	ctx := r.Context()
	id, err := idOf[store.BatchID](r)
	if err != nil {
		return err
	}
	var view batchView
	if view.Pager, err = pagerOf(r, rowsOnPage); err != nil {
		return err
	}
	// The state is read first, so that a page that stops refreshing has the final jobs.
	if view.Summary, err = s.app.Summary(ctx, id); err != nil {
		return err
	}
	jobs, err := s.app.JobPage(ctx, id, view.Pager.page())
	if err != nil {
		return err
	}
	view.Jobs, view.Pager.Total = jobs.Jobs, jobs.Total
	view.Large = jobs.Total > maxJobsReportedInline
	if !view.Large && view.Progress.JobsEnded > 0 {
		query := url.Values{"batch": {fmt.Sprint(id)}}
		result, err := runReport(ctx, s.app, query)
		if err != nil {
			return err
		}
		result.Scope = "" // the page's own heading says it
		view.Report = viewOf(reportAnalysis, result, query, view.State.Ended())
	}
	s.showPage(w, http.StatusOK, page{
		Template: "batch", Title: fmt.Sprintf("Batch %d", id), Tab: "batches", Live: !view.State.Ended(), Data: view,
	})
	return nil
}

func (s *site) showWorkers(w http.ResponseWriter, r *http.Request) error {
	fleet, err := s.app.Fleet(r.Context())
	if err != nil {
		return err
	}
	s.showPage(w, http.StatusOK, page{Template: "workers", Title: "Workers", Tab: "workers", Live: true, Data: struct {
		app.Fleet
		MethodCount int
	}{fleet, len(s.Methods)}})
	return nil
}
