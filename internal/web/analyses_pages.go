package web

import (
	"bytes"
	"io"
	"net/http"
	"net/url"
	"slices"

	"github.com/nqueens-batch/queens/internal/app"
	"github.com/nqueens-batch/queens/internal/render"
	"github.com/nqueens-batch/queens/internal/report"
)

type analysisView struct {
	Analysis analysis
	Query    url.Values
	Problem  string
	Result   *resultView
}

// Unfolded reports whether a field that is usually folded away is in use.
func (v analysisView) Unfolded() bool {
	return slices.ContainsFunc(v.Analysis.Fields(false), func(f field) bool { return v.Query.Has(f.Key) })
}

// A resultView is a result, with the addresses of its other forms.
type resultView struct {
	Sections []render.Section
	// Either is empty if it would have nothing in it.
	Plot, CSV string
}

func viewOf(a analysis, result report.Result, query url.Values, withPlot bool) *resultView {
	view := &resultView{Sections: result.Sections()}
	address := func(extension string) string { return "/" + a.Name + extension + "?" + query.Encode() }
	if slices.ContainsFunc(view.Sections, func(s render.Section) bool { return len(s.Table.Rows) > 0 }) {
		view.CSV = address(".csv")
	}
	if p, plots := result.(report.Plotter); plots && withPlot && p.CanPlot() {
		view.Plot = address(".svg")
	}
	return view
}

func (s *site) showAnalysis(analysis analysis) handler {
	return func(w http.ResponseWriter, r *http.Request) error {
		query, err := analysis.read(*r.URL)
		view, status := analysisView{Analysis: analysis, Query: query}, http.StatusOK
		if err == nil && (len(query) > 0 || analysis.Prompt == "") {
			var result report.Result
			if result, err = analysis.run(r.Context(), s.app, query); err == nil {
				view.Result = viewOf(analysis, result, query, true)
			}
		}
		if err != nil {
			if app.KindOf(err) != app.BadInput {
				return err
			}
			view.Problem, status = err.Error(), s.refusalOf(err).Status
		}
		s.showPage(w, status, page{Template: "analysis", Title: analysis.Title, Tab: analysis.Name, Data: view})
		return nil
	}
}

// sendFile answers with an analysis's result in some other form than a page.
func (s *site) sendFile(analysis analysis, contentType string, write func(report.Result, io.Writer) error) handler {
	return func(w http.ResponseWriter, r *http.Request) error {
		query, err := analysis.read(*r.URL)
		if err != nil {
			return err
		}
		result, err := analysis.run(r.Context(), s.app, query)
		if err != nil {
			return err
		}
		var file bytes.Buffer
		if err := write(result, &file); err != nil {
			return err
		}
		w.Header().Set("Content-Security-Policy", filePolicy)
		send(w, http.StatusOK, contentType, &file)
		return nil
	}
}

func writePlot(result report.Result, w io.Writer) error {
	if p, plots := result.(report.Plotter); plots && p.CanPlot() {
		return p.WritePlot(w, report.SVG)
	}
	return refusal{http.StatusNotFound, report.ErrNothingToPlot.Error()}
}
