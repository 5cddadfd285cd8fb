package web

import (
	"bufio"
	"cmp"
	"context"
	"fmt"
	"io"
	"net/http"
	"time"

	"github.com/nqueens-batch/queens/internal/app"
	"github.com/nqueens-batch/queens/internal/input"
	"github.com/nqueens-batch/queens/internal/render"
	"github.com/nqueens-batch/queens/store"
)

// mostLedgerDownloads leaves the pages some connections to Postgres, since a ledger's download holds one.
const mostLedgerDownloads = 2

var ledgerFormats = []render.Format{render.FormatCSV, render.FormatJSON, render.FormatTable}

var fileTypes = map[render.Format]struct{ extension, contentType string }{
	render.FormatBoard: {"txt", "text/plain; charset=utf-8"},
	render.FormatList:  {"txt", "text/plain; charset=utf-8"},
	render.FormatTable: {"txt", "text/plain; charset=utf-8"},
	render.FormatCSV:   {"csv", "text/csv; charset=utf-8"},
	render.FormatJSON:  {"json", "application/json"},
	render.FormatSVG:   {"svg", "image/svg+xml"},
}

func (s *site) downloadSolutions(w http.ResponseWriter, r *http.Request) error {
	name, unique := "solutions", wantsUnique(r)
	if unique {
		name = "unique-solutions"
	}
	write := func(ctx context.Context, id store.JobID, format render.Format, w io.Writer) error {
		solutions, err := s.app.Solutions(ctx, id, app.SolutionQuery{Unique: unique})
		if err != nil {
			return err
		}
		return solutions.Write(w, format, false)
	}
	return s.download(w, r, name, app.SolutionFormats, write)
}

func (s *site) downloadLedger(w http.ResponseWriter, r *http.Request) error {
	if err := s.ledgerDownloads.Acquire(r.Context(), 1); err != nil {
		return refusal{http.StatusServiceUnavailable, "other ledgers are being downloaded: try again in a while"}
	}
	defer s.ledgerDownloads.Release(1)
	write := func(ctx context.Context, id store.JobID, format render.Format, w io.Writer) error {
		ledger, err := s.app.OpenLedger(ctx, id)
		if err != nil {
			return err
		}
		return ledger.Write(w, format)
	}
	return s.download(w, r, "ledger", ledgerFormats, write)
}

func wantsUnique(r *http.Request) bool {
	query := r.URL.Query()
	return query.Has("unique") && query.Get("unique") != "0" && query.Get("unique") != "false"
}

// download streams a file about a job, in the format that the address names or else the first.
// It may take longer than any other request, as long as it keeps moving.
func (s *site) download(w http.ResponseWriter, r *http.Request, name string, formats []render.Format,
	write func(context.Context, store.JobID, render.Format, io.Writer) error,
) error {
	id, err := idOf[store.JobID](r)
	if err != nil {
		return err
	}
	format, err := input.ParseWord("format", cmp.Or(r.URL.Query().Get("format"), string(formats[0])), formats)
	if err != nil {
		return err
	}
	ctx, cancel := context.WithCancel(context.WithoutCancel(r.Context()))
	defer cancel()
	file := &attachment{
		response: w, stalled: time.AfterFunc(workTimeout, cancel),
		name:        fmt.Sprintf("job-%d-%s.%s", id, name, fileTypes[format].extension),
		contentType: fileTypes[format].contentType,
	}
	defer file.stalled.Stop()
	buffered := bufio.NewWriter(file)
	err = write(ctx, id, format, buffered)
	if err == nil {
		file.begin() // even an empty file has a name
		err = buffered.Flush()
	}
	if err != nil && file.begun {
		s.cutOff(err)
	}
	return err
}

// An attachment sends its headers with its first bytes, so that an earlier error can still be a page.
type attachment struct {
	response          http.ResponseWriter
	name, contentType string
	stalled           *time.Timer
	begun             bool
}

func (a *attachment) begin() {
	header := a.response.Header()
	header.Set("Content-Type", a.contentType)
	header.Set("Content-Disposition", `attachment; filename="`+a.name+`"`)
	header.Set("Content-Security-Policy", filePolicy)
	a.begun = true
}

func (a *attachment) Write(p []byte) (int, error) {
	if !a.begun {
		a.begin()
	}
	a.stalled.Reset(workTimeout)
	if err := http.NewResponseController(a.response).SetWriteDeadline(time.Now().Add(workTimeout)); err != nil {
		return 0, err
	}
	return a.response.Write(p)
}

// cutOff ends a reply that has begun. net/http then breaks the connection, so the client sees that it is incomplete.
func (s *site) cutOff(err error) {
	s.Log.Warn("a reply was cut off", "error", err)
	panic(http.ErrAbortHandler)
}
