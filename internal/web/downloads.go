package web

import (
	"bufio"
	"cmp"
	"context"
	"fmt"
	"io"
	"net/http"
	"slices"
	"time"

	"github.com/nqueens-batch/queens/internal/app"
	"github.com/nqueens-batch/queens/internal/boardfile"
	"github.com/nqueens-batch/queens/internal/input"
	"github.com/nqueens-batch/queens/internal/render"
	"github.com/nqueens-batch/queens/solver"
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

// doubtOf is the word that a download's link and its name carry. It is empty for a whole and undisputed answer.
func doubtOf(disputed, whole bool) string {
	switch {
	case disputed:
		return "disputed"
	case !whole:
		return "partial"
	default:
		return ""
	}
}

func doubtOfSolutions(job app.Job, solutions app.Solutions) string {
	foundTheFirst := job.Goal == solver.GoalFirst && job.State == store.JobDone
	return doubtOf(solutions.Disputed || job.Check == store.Disputed, solutions.Complete || foundTheFirst)
}

func doubtOfLedger(job app.Job) string {
	return doubtOf(job.Check == store.Disputed, job.ShardsDone == job.Shards)
}

// formatsOf lists the formats that can hold all of the solutions.
func formatsOf(solutions app.Solutions) []render.Format {
	kept := solutions.Kept.Int().Int64()
	return slices.DeleteFunc(slices.Clone(app.SolutionFormats), func(format render.Format) bool {
		return kept == 0 ||
			format == render.FormatBoard && !boardfile.FitsText(solutions.N) ||
			format == render.FormatSVG && !boardfile.FitsPicture(kept, solutions.N)
	})
}

// A jobFile is a download that is ready to be written.
type jobFile struct {
	doubt string
	write func(io.Writer, render.Format) error
}

func (s *site) downloadSolutions(w http.ResponseWriter, r *http.Request, id store.JobID) error {
	name, unique := "solutions", wantsUnique(r)
	if unique {
		name = "unique-solutions"
	}
	return s.download(w, r, id, name, app.SolutionFormats, func(ctx context.Context, job app.Job) (jobFile, error) {
		solutions, err := s.app.Solutions(ctx, job.ID, app.SolutionQuery{Unique: unique})
		write := func(w io.Writer, format render.Format) error { return solutions.Write(w, format, false) }
		return jobFile{doubtOfSolutions(job, solutions), write}, err
	})
}

func (s *site) downloadLedger(w http.ResponseWriter, r *http.Request, id store.JobID) error {
	if err := s.ledgerDownloads.Acquire(r.Context(), 1); err != nil {
		return refusal{http.StatusServiceUnavailable, "other ledgers are being downloaded: try again in a while"}
	}
	defer s.ledgerDownloads.Release(1)
	return s.download(w, r, id, "ledger", ledgerFormats, func(ctx context.Context, job app.Job) (jobFile, error) {
		ledger, err := s.app.OpenLedger(ctx, job.ID)
		if err != nil {
			return jobFile{}, err
		}
		return jobFile{doubtOfLedger(job), ledger.Write}, nil
	})
}

func wantsUnique(r *http.Request) bool {
	query := r.URL.Query()
	return query.Has("unique") && query.Get("unique") != "0" && query.Get("unique") != "false"
}

// download streams a file about a job, in the format that the address names or else the first.
// It may take longer than any other request, as long as it keeps moving.
func (s *site) download(w http.ResponseWriter, r *http.Request, id store.JobID, name string, formats []render.Format,
	open func(context.Context, app.Job) (jobFile, error),
) error {
	format, err := input.ParseWord("format", cmp.Or(r.URL.Query().Get("format"), string(formats[0])), formats)
	if err != nil {
		return err
	}
	job, err := s.app.Job(r.Context(), id)
	if err != nil {
		return err
	}
	ctx, cancel := context.WithCancel(context.WithoutCancel(r.Context()))
	defer cancel()
	stalled := time.AfterFunc(workTimeout, cancel)
	defer stalled.Stop()
	content, err := open(ctx, job)
	if err != nil {
		return err
	}
	if content.doubt != "" {
		name = content.doubt + "-" + name
	}
	file := &attachment{
		response: w, stalled: stalled,
		name:        fmt.Sprintf("job-%d-%s.%s", id, name, fileTypes[format].extension),
		contentType: fileTypes[format].contentType,
	}
	buffered := bufio.NewWriter(file)
	err = content.write(buffered, format)
	if err == nil {
		file.begin() // even an empty file has a name
		err = buffered.Flush()
	}
	if err != nil && file.begun {
		s.cutOff(err)
	}
	return err
}

func saveAs(w http.ResponseWriter, name string) {
	w.Header().Set("Content-Disposition", `attachment; filename="`+name+`"`)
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
	saveAs(a.response, a.name)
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
