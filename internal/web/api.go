package web

import (
	"bytes"
	"context"
	"net/http"
	"net/url"
	"reflect"
	"slices"

	"github.com/danielgtaylor/huma/v2"

	"github.com/nqueens-batch/queens/internal/app"
	"github.com/nqueens-batch/queens/internal/report"
	"github.com/nqueens-batch/queens/internal/spec"
	"github.com/nqueens-batch/queens/store"
)

const apiPath = "/api/v1"

// These inputs are exported because huma reads no other embedded struct.
type (
	// BatchInput names a batch.
	BatchInput struct {
		ID store.BatchID `doc:"The batch" path:"id"`
	}
	// JobInput names a job.
	JobInput struct {
		ID store.JobID `doc:"The job" path:"id"`
	}
	// PageInput picks some items of a list.
	PageInput struct {
		Offset int64 `doc:"How many to skip" maximum:"1000000000000" minimum:"0" query:"offset"`
		Limit  int64 `default:"100" doc:"The most to give" maximum:"1000" minimum:"1" query:"limit"`
	}
	// AddressInput keeps the address, for a query that huma does not read, or in which it would take an empty value for none.
	AddressInput struct{ address url.URL }
)

// Resolve implements [huma.Resolver].
func (in *AddressInput) Resolve(ctx huma.Context) []error {
	in.address = ctx.URL()
	return nil
}

type output[Body any] struct{ Body Body }

func operation(method, path, id, summary string) huma.Operation {
	return huma.Operation{
		Method: method, Path: apiPath + path, OperationID: id, Summary: summary, RejectUnknownQueryParameters: true,
	}
}

func get(path, id, summary string) huma.Operation {
	return operation(http.MethodGet, path, id, summary)
}

// register adds an operation whose result is its body.
func register[Input, Body any](s *site, api huma.API, op huma.Operation, act func(context.Context, *Input) (Body, error)) {
	huma.Register(api, op, func(ctx context.Context, in *Input) (*output[Body], error) {
		body, err := act(ctx, in)
		if err != nil {
			return nil, problemOf(s.refusalOf(err))
		}
		return &output[Body]{body}, nil
	})
}

func (s *site) addAPI(routes *http.ServeMux) huma.API {
	api := newAPI(routes, s.Token != "")
	s.addSubmission(api)
	s.addBatchReads(api)
	for _, c := range controls {
		s.addControl(api, c)
	}
	s.addJobReads(api)
	addAnalysis(s, api, reportAnalysis, runReport)
	addAnalysis(s, api, compareAnalysis, runComparison)
	addAnalysis(s, api, historyAnalysis, runHistory)
	register(s, api, get("/workers", "list-workers", "List the live workers and schedulers, and the latest workers to stop"),
		func(ctx context.Context, _ *struct{}) (app.Fleet, error) { return s.app.Fleet(ctx) })
	describeSeeds(api)
	return api
}

func (s *site) addSubmission(api huma.API) {
	type created struct {
		Location string `header:"Location"`
		Body     app.Summary
	}
	op := operation(http.MethodPost, "/batches", "submit", "Submit a batch")
	op.Description = "The body is a spec in JSON or YAML, as `queens submit -f` reads it. " +
		"If a batch already has the spec's key, nothing is submitted: the reply describes that batch, and `existed` is true."
	op.DefaultStatus, op.MaxBodyBytes, op.BodyReadTimeout = http.StatusCreated, spec.MaxBytes, readTimeout
	huma.Register(api, op, func(ctx context.Context, in *struct{ RawBody []byte }) (*created, error) {
		batch, err := s.submitText(ctx, in.RawBody)
		if err != nil {
			return nil, problemOf(s.refusalOf(err))
		}
		return &created{Location: apiPath + batchPath(batch.Batch), Body: batch}, nil
	})
	describeSpec(api, op.Path)
}

func (s *site) submitText(ctx context.Context, text []byte) (app.Summary, error) {
	asked, err := spec.Parse(bytes.NewReader(text), "the spec", s.Methods)
	if err != nil {
		return app.Summary{}, err
	}
	submitted, err := s.submit(ctx, asked)
	if err != nil {
		return app.Summary{}, err
	}
	summary, err := s.app.Summary(ctx, submitted.ID)
	summary.Existed, summary.SpecDiffers = &submitted.Existed, &submitted.SpecDiffers
	return summary, err
}

type batchesInput struct {
	AddressInput
	PageInput
	Label string `doc:"Only batches with this label" minLength:"1" query:"label"`
	State string `doc:"Only batches in this state: running, paused, done, failed or cancelled" minLength:"1" query:"state"`
}

func (s *site) addBatchReads(api huma.API) {
	register(s, api, get("/batches", "list-batches", "List batches, the unfinished first and then the newest"),
		func(ctx context.Context, in *batchesInput) (app.BatchPage, error) {
			if err := refuseEmpty(in.address.Query(), batchFilters...); err != nil {
				return app.BatchPage{}, err
			}
			return s.app.BatchPage(ctx, in.Label, in.State, store.Page(in.PageInput))
		})
	s.addStatus(api)
	register(s, api, get("/batches/{id}/summary", "get-summary", "Get a batch's state and progress, without its jobs"),
		func(ctx context.Context, in *BatchInput) (app.Summary, error) { return s.app.Summary(ctx, in.ID) })
	type jobsInput struct {
		BatchInput
		PageInput
	}
	register(s, api, get("/batches/{id}/jobs", "list-jobs", "List some of a batch's jobs"),
		func(ctx context.Context, in *jobsInput) (app.JobPage, error) {
			return s.app.JobPage(ctx, in.ID, store.Page(in.PageInput))
		})
}

// addStatus streams its reply, since a batch may have a million jobs.
func (s *site) addStatus(api huma.API) {
	op := get("/batches/{id}", "get-batch", "Get a batch with all its jobs, as `queens status` does")
	schema := api.OpenAPI().Components.Schemas.Schema(reflect.TypeFor[app.Status](), true, "")
	content := map[string]*huma.MediaType{"application/json": {Schema: schema}}
	op.Responses = map[string]*huma.Response{"200": {Description: "OK", Content: content}}
	huma.Register(api, op, func(ctx context.Context, in *BatchInput) (*huma.StreamResponse, error) {
		status, err := s.app.Status(ctx, in.ID)
		if err != nil {
			return nil, problemOf(s.refusalOf(err))
		}
		return &huma.StreamResponse{Body: func(reply huma.Context) {
			reply.SetHeader("Content-Type", "application/json")
			if err := s.app.WriteStatus(ctx, reply.BodyWriter(), status, ""); err != nil {
				s.cutOff(err)
			}
		}}, nil
	})
}

func (s *site) addControl(api huma.API, c control) {
	apply := func(ctx context.Context, id store.BatchID, pool string) (app.Summary, error) {
		if err := c.apply(s.app, ctx, id, pool); err != nil {
			return app.Summary{}, err
		}
		return s.app.Summary(ctx, id)
	}
	op := operation(http.MethodPost, "/batches/{id}/"+c.name, c.name, c.summary)
	if !c.takesPool {
		register(s, api, op, func(ctx context.Context, in *BatchInput) (app.Summary, error) { return apply(ctx, in.ID, "") })
		return
	}
	type poolInput struct {
		BatchInput
		Pool string `doc:"The pool to move it to. The server itself does no work on a batch from queens run" query:"pool"`
	}
	register(s, api, op, func(ctx context.Context, in *poolInput) (app.Summary, error) { return apply(ctx, in.ID, in.Pool) })
}

func (s *site) addJobReads(api huma.API) {
	register(s, api, get("/jobs/{id}", "get-job", "Get a job"),
		func(ctx context.Context, in *JobInput) (app.Job, error) { return s.app.Job(ctx, in.ID) })
	type ledgerInput struct {
		JobInput
		PageInput
	}
	register(s, api, get("/jobs/{id}/ledger", "list-shards", "List some of a job's shards, with their subtotals"),
		func(ctx context.Context, in *ledgerInput) (app.LedgerPage, error) {
			return s.app.LedgerPage(ctx, in.ID, store.Page(in.PageInput))
		})
	type solutionsInput struct {
		JobInput
		PageInput
		Unique bool `doc:"Give one of each set of rotations and reflections" query:"unique"`
	}
	register(s, api, get("/jobs/{id}/solutions", "list-solutions", "List some of the solutions that a job kept"),
		func(ctx context.Context, in *solutionsInput) (solutionPage, error) {
			listing, err := s.app.Solutions(ctx, in.ID, app.SolutionQuery{Offset: in.Offset, Unique: in.Unique})
			if err != nil {
				return solutionPage{}, err
			}
			return solutionPageOf(listing, store.Page(in.PageInput))
		})
}

func addAnalysis[Result report.Result](s *site, api huma.API, analysis analysis, answer runner[Result]) {
	op := get("/"+analysis.Name, analysis.Name, analysis.Purpose)
	op.RejectUnknownQueryParameters = false // the analysis does that
	op.Description = analysis.note
	for _, f := range analysis.fields() {
		op.Parameters = append(op.Parameters, describeQueryField(f, slices.Contains(analysis.required, f.Key)))
	}
	register(s, api, op, func(ctx context.Context, in *AddressInput) (result Result, err error) {
		given, err := parseQuery(in.address.RawQuery)
		if err != nil {
			return result, err
		}
		q, err := analysis.read(given, analysis.fields())
		if err != nil {
			return result, err
		}
		return answer(ctx, s.app, q)
	})
}
