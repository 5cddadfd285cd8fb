package web

import (
	"bytes"
	"cmp"
	"context"
	"fmt"
	"io"
	"net/http"
	"slices"
	"strconv"

	"github.com/nqueens-batch/queens/internal/app"
	"github.com/nqueens-batch/queens/internal/plot"
	"github.com/nqueens-batch/queens/internal/render"
	"github.com/nqueens-batch/queens/internal/report"
	"github.com/nqueens-batch/queens/store"
)

type analysisView struct {
	Analysis analysis
	Query    query
	Problem  []span
	Result   *resultView
}

// Unfolded reports whether the problem may lie in a field that is usually folded away.
func (v analysisView) Unfolded() bool {
	return v.Problem != nil && slices.ContainsFunc(v.Analysis.Fields(false), func(f field) bool { return v.Query.Has(f.Key) })
}

// A filterView is a filter or setting that is in force, and the address of the page without it.
type filterView struct{ Key, Text, Without string }

// InForce lists all that narrows or shapes the result, besides the fields that are always shown.
func (v analysisView) InForce() (filters []filterView) {
	path := "/" + v.Analysis.Name + "?"
	for _, f := range v.Analysis.pageFields() {
		if v.Query.Has(f.Key) && !slices.Contains(v.Analysis.main, f.Key) {
			text := f.Title + ": " + v.Query.Get(f.Key)
			if slices.Contains(f.Choices, "true") {
				text = f.Title
			}
			filters = append(filters, filterView{f.Key, text, path + v.Query.without(f.Key).pinned()})
		}
	}
	if asOf := v.Query.asOf; asOf.LastBatch != 0 {
		text := fmt.Sprintf("As of %s, when batch %d was the latest", render.Minute(asOf.Now), asOf.LastBatch)
		filters = append(filters, filterView{asOfKey, text, path + v.Query.Encode()})
	}
	return filters
}

// An inputView is a field with its value.
type inputView struct {
	field
	Value string
}

// Inputs lists the main fields, or the others.
func (v analysisView) Inputs(main bool) []inputView {
	return render.Map(v.Analysis.Fields(main), func(f field) inputView { return inputView{f, v.Query.Get(f.Key)} })
}

func (s *site) showAnalysis(analysis analysis) handler {
	return func(w http.ResponseWriter, r *http.Request) error {
		q, err := analysis.readTyped(r.URL.RawQuery)
		view, status := analysisView{Analysis: analysis, Query: q}, http.StatusOK
		if err == nil && (len(q.Values) > 0 || analysis.Prompt == "") {
			view.Result, err = s.runForPage(r.Context(), analysis, q)
		}
		if err != nil {
			if app.KindOf(err) != app.BadInput {
				return err
			}
			view.Problem = spans(sentence(errorMessage(err)))
			status = s.refusalOf(err).Status
		}
		s.showPage(w, status, page{Template: "analysis", Title: analysis.Title, Tab: analysis.Name, Data: view})
		return nil
	}
}

// runForPage fixes the selection first, so that the page's plot and links show what its table does.
func (s *site) runForPage(ctx context.Context, analysis analysis, q query) (_ *resultView, err error) {
	if q.asOf.LastBatch == 0 {
		q.asOf, err = s.app.Snapshot(ctx)
		if err != nil {
			return nil, err
		}
	}
	result, err := analysis.answer(ctx, s.app, q)
	if err != nil {
		return nil, err
	}
	return viewOf(analysis, result, q, true), nil
}

type rowJobsView struct {
	Row    report.Row
	Report string
	Jobs   []app.JobStatus
	Pager  pager
}

// showRowJobs lists the jobs of the report's row that holds the job which the address names.
func (s *site) showRowJobs(w http.ResponseWriter, r *http.Request) error {
	q, err := reportAnalysis.readTyped(r.URL.RawQuery)
	if err != nil {
		return err
	}
	whole, err := runReport(r.Context(), s.app, q)
	if err != nil {
		return err
	}
	id, _ := strconv.ParseInt(r.URL.Query().Get(jobKey), 10, 64)
	rows := whole.ShownRows()
	at := slices.IndexFunc(rows, func(row report.Row) bool { return slices.Contains(row.Jobs, store.JobID(id)) })
	if at < 0 {
		return refusal{http.StatusNotFound, "the report no longer has this row"}
	}
	view := rowJobsView{Row: rows[at], Report: "/report?" + q.pinned()}
	view.Pager, err = pagerOf(r, rowsOnPage)
	if err != nil {
		return err
	}
	view.Pager.Total = int64(len(view.Row.Jobs))
	first := min(view.Pager.page().Offset, view.Pager.Total)
	end := min(first+rowsOnPage, view.Pager.Total)
	view.Jobs, err = s.app.Jobs(r.Context(), view.Row.Jobs[first:end])
	if err != nil {
		return err
	}
	title := "Jobs of " + view.Row.Workload.String()
	s.showPage(w, http.StatusOK, page{Template: "row", Title: title, Tab: reportAnalysis.Name, Data: view})
	return nil
}

// sendFile answers with an analysis's result in some other form than a page.
func (s *site) sendFile(analysis analysis, format render.Format, write func(report.Result, *http.Request, io.Writer) error) handler {
	return func(w http.ResponseWriter, r *http.Request) error {
		q, err := analysis.readTyped(r.URL.RawQuery)
		if err != nil {
			return err
		}
		result, err := analysis.answer(r.Context(), s.app, q)
		if err != nil {
			return err
		}
		var file bytes.Buffer
		if err := write(result, r, &file); err != nil {
			return err
		}
		w.Header().Set("Content-Security-Policy", filePolicy)
		if format == render.FormatCSV || r.URL.Query().Has(saveKey) {
			clock := cmp.Or(analysisOf(q).Clock, report.CPUTime)
			saveAs(w, fmt.Sprintf("%s-%s-time.%s", analysis.Name, clock, fileTypes[format].extension))
		}
		send(w, http.StatusOK, fileTypes[format].contentType, &file)
		return nil
	}
}

func writeCSV(result report.Result, _ *http.Request, w io.Writer) error { return result.WriteCSV(w) }

func writePlot(result report.Result, r *http.Request, w io.Writer) error {
	var picture plot.Plot
	if plotter, plots := result.(report.Plotter); plots {
		picture = plotter.Plot()
	}
	if err := picture.Err(); err != nil {
		return refusal{http.StatusNotFound, err.Error()}
	}
	if r.URL.Query().Get(layoutKey) == "narrow" {
		return picture.Write(w, plot.SVG, plot.Narrow)
	}
	return picture.Write(w, plot.SVG, plot.Wide)
}
