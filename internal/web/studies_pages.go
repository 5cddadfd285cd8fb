package web

import (
	"bytes"
	"errors"
	"io"
	"net/http"
	"net/url"
	"slices"

	"github.com/nqueens-batch/queens/internal/app"
	"github.com/nqueens-batch/queens/internal/report"
)

type studyView struct {
	Study   study
	Query   url.Values
	Problem string
	Answer  *answerView
}

// Unfolded reports whether a field that is usually folded away is in use.
func (v studyView) Unfolded() bool {
	return slices.ContainsFunc(v.Study.More, func(f field) bool { return v.Query.Has(f.Key) })
}

// An answerView is a result, with the addresses of its other forms.
type answerView struct {
	Sections []report.Section
	// Either is empty if it would have nothing in it.
	Plot, CSV string
}

type plotter interface {
	WritePlot(w io.Writer, image report.Image) error
}

func viewOf(s study, result report.Result, query url.Values, withPlot bool) *answerView {
	view := &answerView{Sections: result.Sections()}
	address := func(extension string) string { return "/" + s.Name + extension + "?" + query.Encode() }
	if slices.ContainsFunc(view.Sections, func(s report.Section) bool { return len(s.Table.Rows) > 0 }) {
		view.CSV = address(".csv")
	}
	if p, plots := result.(plotter); plots && withPlot && p.WritePlot(io.Discard, report.SVG) == nil {
		view.Plot = address(".svg")
	}
	return view
}

func (s *site) showStudy(study study) handler {
	return func(w http.ResponseWriter, r *http.Request) error {
		query, err := study.read(*r.URL)
		view, status := studyView{Study: study, Query: query}, http.StatusOK
		if err == nil && (len(query) > 0 || study.Invitation == "") {
			var result report.Result
			if result, err = study.ask(r.Context(), s.app, query); err == nil {
				view.Answer = viewOf(study, result, query, true)
			}
		}
		if err != nil {
			if app.FaultOf(err) != app.FaultInput {
				return err
			}
			view.Problem, status = err.Error(), s.refusalOf(err).Status
		}
		s.render(w, status, page{Template: "study", Title: study.Title, Tab: study.Name, Data: view})
		return nil
	}
}

func (s *site) answer(r *http.Request, study study) (report.Result, error) {
	query, err := study.read(*r.URL)
	if err != nil {
		return nil, err
	}
	return study.ask(r.Context(), s.app, query)
}

func (s *site) sendCSV(study study) handler {
	return func(w http.ResponseWriter, r *http.Request) error {
		result, err := s.answer(r, study)
		if err != nil {
			return err
		}
		var csv bytes.Buffer
		if err := report.Write(&csv, report.FormatCSV, result); err != nil {
			return err
		}
		send(w, http.StatusOK, "text/csv; charset=utf-8", &csv)
		return nil
	}
}

func (s *site) sendPlot(study study) handler {
	return func(w http.ResponseWriter, r *http.Request) error {
		result, err := s.answer(r, study)
		if err != nil {
			return err
		}
		p, plots := result.(plotter)
		if !plots {
			return errNoSuchAddress
		}
		var svg bytes.Buffer
		switch err := p.WritePlot(&svg, report.SVG); {
		case errors.Is(err, report.ErrNothingToPlot):
			return refusal{http.StatusNotFound, err.Error()}
		case err != nil:
			return err
		}
		w.Header().Set("Content-Security-Policy", plotPolicy)
		send(w, http.StatusOK, "image/svg+xml", &svg)
		return nil
	}
}
