package web

import (
	"context"
	"embed"
	"errors"
	"net/http"
	"strconv"
	"strings"

	"golang.org/x/sync/semaphore"

	"github.com/nqueens-batch/queens/internal/app"
	"github.com/nqueens-batch/queens/internal/render"
	"github.com/nqueens-batch/queens/store"
)

//go:embed static templates
var files embed.FS

// A site answers requests for one installation.
type site struct {
	Config
	app             *app.App
	ledgerDownloads *semaphore.Weighted
	guesses         guessLimit
}

func newSite(a *app.App, config Config, loopback bool) http.Handler {
	s := &site{Config: config, app: a, ledgerDownloads: semaphore.NewWeighted(mostLedgerDownloads)}
	routes := http.NewServeMux()
	handle := func(pattern string, h handler) { routes.Handle(pattern, s.reportingErrors(h)) }

	handle("GET /{$}", s.showBatches)
	handle("GET /batches", s.showBatches)
	handle("GET "+formPath, s.showForm)
	handle("POST /batches", s.submitForm)
	handle("GET /batches/{id}", withID(s.showBatch))
	for _, c := range controls {
		handle("POST /batches/{id}/"+c.name, s.pressButton(c))
	}
	handle("GET /jobs/{id}", withID(s.showJob))
	handle("GET /jobs/{id}/solutions", withID(s.downloadSolutions))
	handle("GET /jobs/{id}/ledger", withID(s.downloadLedger))
	handle("GET /report/jobs", s.showRowJobs)
	handle("GET /workers", s.showWorkers)
	for _, analysis := range []analysis{reportAnalysis, compareAnalysis, historyAnalysis} {
		handle("GET /"+analysis.Name, s.showAnalysis(analysis))
		handle("GET /"+analysis.Name+".csv", s.sendFile(analysis, render.FormatCSV, writeCSV))
		handle("GET /"+analysis.Name+".svg", s.sendFile(analysis, render.FormatSVG, writePlot))
	}
	handle("GET "+loginPath, s.logInByLink)
	handle("POST "+loginPath, s.logInByForm)
	handle("POST "+logoutPath, logOut)
	handle("GET "+staticPath+"{name}", func(w http.ResponseWriter, r *http.Request) error {
		http.ServeFileFS(w, r, files, "static/"+r.PathValue("name"))
		return nil
	})
	handle("/", func(w http.ResponseWriter, r *http.Request) error { return answerUnrouted(routes, w, r) })
	s.addAPI(routes)
	return s.reportingErrors(s.guarded(routes, loopback))
}

// answerUnrouted redirects an address that was typed with capitals or a final slash. Otherwise it tells a
// wrong method from a wrong address, which the router cannot do once it has a route for everything else.
func answerUnrouted(routes *http.ServeMux, w http.ResponseWriter, r *http.Request) error {
	tidied := r.Clone(r.Context())
	tidied.URL.Path = strings.ToLower(strings.TrimSuffix(r.URL.Path, "/"))
	if _, pattern := routes.Handler(tidied); strings.HasPrefix(pattern, "GET ") {
		http.Redirect(w, r, ownPath(tidied.URL.RequestURI()), http.StatusSeeOther)
		return nil
	}
	for _, method := range []string{http.MethodGet, http.MethodPost} {
		other := r.Clone(r.Context())
		other.Method = method
		if _, pattern := routes.Handler(other); pattern != "/" {
			w.Header().Set("Allow", method)
			return refusal{http.StatusMethodNotAllowed, "this address takes " + method + ", not " + r.Method}
		}
	}
	return errNoSuchAddress
}

// A handler either answers, or writes nothing and says why.
type handler func(http.ResponseWriter, *http.Request) error

// withID gives a handler the id in the address.
func withID[ID ~int64](h func(http.ResponseWriter, *http.Request, ID) error) handler {
	return func(w http.ResponseWriter, r *http.Request) error {
		id, err := strconv.ParseInt(r.PathValue("id"), 10, 64)
		if err != nil {
			return errNoSuchAddress
		}
		return h(w, r, ID(id))
	}
}

// reportingErrors sends a handler's error as JSON to a program, or as a page to a person.
func (s *site) reportingErrors(h handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		err := h(w, r)
		if err == nil {
			return
		}
		refused := s.refusalOf(err)
		if refused.Status == http.StatusUnauthorized {
			w.Header().Set("WWW-Authenticate", "Bearer")
		}
		switch {
		case strings.HasPrefix(r.URL.Path, "/api/"):
			writeProblem(w, refused)
		case refused.Status == http.StatusUnauthorized && r.Method == http.MethodPost:
			// A browser cannot be sent back to a POST.
			s.showLogin(w, refused.Status, "/", "You are not logged in, so nothing was changed. Log in, and try again.")
		case refused.Status == http.StatusUnauthorized:
			s.showLogin(w, refused.Status, r.URL.RequestURI(), "")
		default:
			title := http.StatusText(refused.Status)
			s.showPage(w, refused.Status, page{Template: "error", Title: title, Data: spans(reasonFor(err, refused))})
		}
	})
}

// reasonFor words an error for a page. It hides the details of the server's own errors.
func reasonFor(err error, refused refusal) message {
	if app.KindOf(err) == app.BadInput {
		return sentence(errorMessage(err))
	}
	return sentence(plainMessage(refused.Reason))
}

// A refusal is an error as the client is told of it.
type refusal struct {
	Status int
	Reason string
}

func (r refusal) Error() string { return r.Reason }

var errNoSuchAddress = refusal{http.StatusNotFound, "there is nothing at this address"}

// refusalOf tells the client of bad input in full. The details of the server's own errors go only to the log.
func (s *site) refusalOf(err error) refusal {
	if refused, ok := errors.AsType[refusal](err); ok {
		return refused
	}
	_, wrongState := errors.AsType[*store.StateError](err)
	kind := app.KindOf(err)
	switch {
	case errors.Is(err, store.ErrNotFound):
		return refusal{http.StatusNotFound, err.Error()}
	case wrongState:
		return refusal{http.StatusConflict, err.Error()}
	case kind == app.BadInput:
		return refusal{http.StatusBadRequest, err.Error()}
	case store.WhyNoWrites(err) != "":
		return refusal{http.StatusServiceUnavailable, store.WhyNoWrites(err)}
	case errors.Is(err, context.Canceled):
		return refusal{http.StatusServiceUnavailable, "the request was abandoned"}
	case kind == app.ServerFailure:
		s.Log.Warn("a request found no database", "error", err)
		return refusal{http.StatusServiceUnavailable, "Postgres cannot be reached, or took too long: try again, or run `queens doctor`"}
	default:
		s.Log.Error("a request failed", "error", err)
		return refusal{http.StatusInternalServerError, "the request failed: the server's log says why"}
	}
}
