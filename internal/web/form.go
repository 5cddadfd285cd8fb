package web

import (
	"cmp"
	"context"
	"net/http"
	"net/url"
	"slices"
	"strconv"
	"strings"

	"github.com/nqueens-batch/queens/internal/app"
	"github.com/nqueens-batch/queens/internal/spec"
	"github.com/nqueens-batch/queens/solver"
	"github.com/nqueens-batch/queens/store"
)

type formView struct {
	Values  url.Values
	Problem string
	Methods []solver.Description
	// Pools are the shared pools that have a live worker.
	Pools []store.Pool
}

func (s *site) showForm(w http.ResponseWriter, r *http.Request) error {
	return s.renderForm(w, r, http.StatusOK, formView{Values: r.URL.Query()})
}

func (s *site) renderForm(w http.ResponseWriter, r *http.Request, status int, view formView) error {
	fleet, err := s.app.Fleet(r.Context())
	if err != nil {
		return err
	}
	for _, worker := range fleet.Workers {
		if !worker.Pool.Private() && !slices.Contains(view.Pools, worker.Pool) {
			view.Pools = append(view.Pools, worker.Pool)
		}
	}
	for _, method := range s.Methods {
		view.Methods = append(view.Methods, method.Describe())
	}
	s.render(w, status, page{Template: "form", Title: "New batch", Tab: "batches", Data: view})
	return nil
}

func (s *site) submitForm(w http.ResponseWriter, r *http.Request) error {
	form, err := formOf(w, r)
	if err != nil {
		return err
	}
	var id store.BatchID
	asked, err := specOf(form)
	if err == nil {
		id, err = s.submit(r.Context(), asked)
	}
	switch {
	case err == nil:
		http.Redirect(w, r, batchPath(id), http.StatusSeeOther)
		return nil
	case app.FaultOf(err) == app.FaultInput:
		return s.renderForm(w, r, http.StatusBadRequest, formView{Values: form, Problem: err.Error()})
	default:
		return err
	}
}

func (s *site) submit(ctx context.Context, asked spec.Spec) (store.BatchID, error) {
	plan, err := app.Prepare(asked, s.Methods)
	if err != nil {
		return 0, err
	}
	return s.app.Submit(ctx, plan)
}

func specOf(form url.Values) (spec.Spec, error) {
	text := func(key string) string { return strings.TrimSpace(form.Get(key)) }
	asked := spec.Spec{
		Sizes: text("n"), Queens: text("queens"), Blocked: text("blocked"), Methods: form["methods"], Goal: text("goal"),
		Timeout: text("timeout"), Label: text("label"), Pool: text("pool"),
		Exclusive: form.Has("exclusive"), Unique: form.Has("unique"), Yes: form.Has("yes"),
	}
	if text("board") != "" {
		asked.Boards = []spec.Board{{Name: "board", Text: form.Get("board")}}
	}
	err := cmp.Or(
		readNumber(form, "repeat", &asked.Repeat), readNumber(form, "limit", &asked.Limit),
		readNumber(form, "seed", &asked.Seed), readNumber(form, "priority", &asked.Priority),
	)
	return asked, err
}

func readNumber[Number int | int64](form url.Values, key string, into *Number) error {
	text := cmp.Or(strings.TrimSpace(form.Get(key)), "0")
	number, err := strconv.ParseInt(text, 10, 64)
	if err != nil {
		return spec.Errorf("the %s %.40q is not a whole number: write one, or leave it empty", key, text)
	}
	*into = Number(number)
	return nil
}
