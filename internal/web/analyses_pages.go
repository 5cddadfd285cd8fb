package web

import (
	"bytes"
	"context"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"slices"
	"strconv"

	"github.com/nqueens-batch/queens/internal/plot"

	"github.com/nqueens-batch/queens/internal/app"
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

// Unfolded reports whether a field that is usually folded away is in use.
func (v analysisView) Unfolded() bool {
	return slices.ContainsFunc(v.Analysis.Fields(false), func(f field) bool { return v.Query.Has(f.Key) })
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

// A resultView is a result, with the addresses of its other forms.
type resultView struct {
	// Conclusion is taken out of the first section, so that a page can open with it.
	Conclusion string
	Sections   []sectionView
	// Either is empty if it would have nothing in it.
	Plot, CSV string
	// NotPlotted says what the plot leaves out.
	NotPlotted []string
}

const maxTableRows = 500

// A sectionView's table has no empty column, and no more rows than a browser shows quickly.
type sectionView struct {
	render.Section
	Omitted int
	// Links has an entry for each row, if the rows lead anywhere.
	Links []rowLinks
}

type rowLinks struct{ Jobs, History string }

func sectionViewOf(section render.Section) sectionView {
	rows := section.Table.Rows
	section.Table.Rows = rows[:min(len(rows), maxTableRows)]
	section.Table = section.Table.WithoutEmptyColumns()
	return sectionView{Section: section, Omitted: len(rows) - len(section.Table.Rows)}
}

func viewOf(a analysis, result report.Result, q query, withPlot bool) *resultView {
	pinned := q.pinned()
	view := &resultView{Sections: render.Map(result.Sections(), sectionViewOf)}
	view.Conclusion = view.Sections[0].Conclusion
	view.Sections[0].Conclusion = ""
	if slices.ContainsFunc(view.Sections, func(s sectionView) bool { return len(s.Table.Rows) > 0 }) {
		view.CSV = "/" + a.Name + ".csv?" + pinned
	}
	if plotter, plots := result.(report.Plotter); plots && withPlot {
		if picture := plotter.Plot(); picture.Err() == nil {
			view.Plot, view.NotPlotted = "/"+a.Name+".svg?"+pinned, picture.Omissions
		}
	}
	if whole, isReport := result.(report.Report); isReport {
		view.Sections[0].Links = render.Map(whole.ShownRows(), func(row report.Row) rowLinks { return linksOf(row, q) })
	}
	return view
}

func linksOf(row report.Row, q query) rowLinks {
	history := url.Values{"n": {render.Int(row.N)}, "method": {string(row.Method)}, "like": {render.Int(row.Jobs[0])}}
	if q.Has("time") {
		history.Set("time", q.Get("time"))
	}
	jobs := fmt.Sprint("/jobs/", row.Jobs[0])
	if len(row.Jobs) > 1 {
		jobs = fmt.Sprintf("/report/jobs?%s&%s=%d", q.pinned(), jobKey, row.Jobs[0])
	}
	return rowLinks{Jobs: jobs, History: "/history?" + history.Encode()}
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
	view := rowJobsView{Row: rows[at], Report: "/report?" + q.Encode()}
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
func (s *site) sendFile(analysis analysis, contentType string, write func(report.Result, *http.Request, io.Writer) error) handler {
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
		send(w, http.StatusOK, contentType, &file)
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
