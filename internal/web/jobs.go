package web

import (
	"fmt"
	"net/http"
	"slices"

	"github.com/nqueens-batch/queens/internal/app"
	"github.com/nqueens-batch/queens/internal/render"
	"github.com/nqueens-batch/queens/solver"
	"github.com/nqueens-batch/queens/store"
)

type jobView struct {
	app.Job
	// Boards is nil where the page shows the ledger.
	Boards *boardsView
	Ledger []store.Entry
	Pager  pager
}

// Formats are those in which what the page shows can be downloaded.
func (v jobView) Formats() []render.Format {
	if v.Boards == nil {
		return ledgerFormats
	}
	return v.Boards.formats
}

// Doubt is the word for a download of what the page shows, if that is not a whole and undisputed answer.
func (v jobView) Doubt() string {
	if v.Boards != nil {
		return v.Boards.doubt
	}
	return doubtOfLedger(v.Job)
}

func (s *site) showJob(w http.ResponseWriter, r *http.Request, id store.JobID) (err error) {
	var view jobView
	view.Job, err = s.app.Job(r.Context(), id)
	if err != nil {
		return err
	}
	add := s.addBoards
	if view.Goal == solver.GoalCount || r.URL.Query().Get("show") == "ledger" {
		add = s.addLedger
	}
	if err := add(r, &view); err != nil {
		return err
	}
	s.showPage(w, http.StatusOK, page{
		Template: "job", Title: fmt.Sprintf("Job %d", id), Tab: "batches", Data: view,
		Live: slices.Contains([]store.JobState{store.JobWaiting, store.JobRunning, store.JobCancelled, store.JobFailed}, view.State),
	})
	return nil
}

func (s *site) addLedger(r *http.Request, view *jobView) (err error) {
	view.Pager, err = pagerOf(r, rowsOnPage)
	if err != nil {
		return err
	}
	ledger, err := s.app.LedgerPage(r.Context(), view.ID, view.Pager.page())
	view.Ledger, view.Pager.Total = ledger.Shards, ledger.Total
	return err
}
