package web

import (
	"cmp"
	"context"
	"crypto/rand"
	"crypto/sha256"
	"fmt"
	"net/http"
	"net/url"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"github.com/nqueens-batch/queens/internal/app"
	"github.com/nqueens-batch/queens/internal/input"
	"github.com/nqueens-batch/queens/internal/render"
	"github.com/nqueens-batch/queens/internal/spec"
	"github.com/nqueens-batch/queens/solver"
	"github.com/nqueens-batch/queens/store"
)

const (
	formPath = "/batches/new"
	// onceField names one showing of the form.
	onceField = "once"
)

type formView struct {
	Values  url.Values
	Problem []span
	Once    string
	Methods []solver.Description
	// Pools are the shared pools that have a live worker.
	Pools []store.Pool
}

// A formField is a field of a spec, with what was typed in it.
type formField struct {
	spec.Field
	Text string
}

// Type is that of its input element.
func (f formField) Type() string {
	switch {
	case f.Value.Kind() == reflect.Bool:
		return "checkbox"
	case f.Value.CanInt():
		return "number"
	default:
		return "text"
	}
}

// Fields lists the fields in one section of the form.
func (v formView) Fields(section string) (fields []formField) {
	for _, field := range new(spec.Spec).Fields() {
		if field.Section == section {
			fields = append(fields, formField{field, v.Values.Get(field.Name)})
		}
	}
	return fields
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
	view.Methods = render.Map(s.Methods, solver.Method.Describe)
	view.Once = rand.Text()
	s.showPage(w, status, page{Template: "form", Title: "New batch", Tab: "batches", Data: view})
	return nil
}

func (s *site) submitForm(w http.ResponseWriter, r *http.Request) error {
	form, err := formOf(w, r)
	if err != nil {
		return err
	}
	var submitted app.Submitted
	asked, err := specOf(form)
	if err == nil {
		asked.Key = cmp.Or(asked.Key, keyOf(form))
		submitted, err = s.submit(r.Context(), asked)
	}
	switch {
	case submitted.SpecDiffers:
		problem := []span{{Text: sentence(submitted.Warning())}}
		return s.renderForm(w, r, http.StatusConflict, formView{Values: form, Problem: problem})
	case err == nil:
		http.Redirect(w, r, batchPath(submitted.ID), http.StatusSeeOther)
		return nil
	case app.KindOf(err) == app.BadInput:
		return s.renderForm(w, r, http.StatusBadRequest, formView{Values: form, Problem: formSpans(sentence(errorMessage(err)))})
	default:
		return err
	}
}

// keyOf is the same for two submissions of one showing of the form, unless a field was changed between them.
func keyOf(form url.Values) string {
	if !form.Has(onceField) {
		return ""
	}
	return fmt.Sprintf("form %.16x", sha256.Sum256([]byte(form.Encode())))
}

func (s *site) submit(ctx context.Context, asked spec.Spec) (app.Submitted, error) {
	batch, err := app.Prepare(asked, s.Methods)
	if err != nil {
		return app.Submitted{}, err
	}
	return s.app.Submit(ctx, batch)
}

func specOf(form url.Values) (asked spec.Spec, err error) {
	for _, field := range asked.Fields() {
		text := strings.TrimSpace(form.Get(field.Name))
		switch target := field.Value.Addr().Interface().(type) {
		case *string:
			*target = text
		case *bool:
			*target = form.Has(field.Name)
		case *[]string:
			*target = form[field.Name]
		case *[]spec.Board:
			if text != "" {
				*target = []spec.Board{{Name: "board", Text: form.Get(field.Name)}}
			}
		default:
			number, err := strconv.ParseInt(cmp.Or(text, "0"), 10, 64)
			if err != nil {
				return asked, input.Errorf("the %s %.40q is not a whole number: write one, or leave it empty", field.Name, text)
			}
			field.Value.SetInt(number)
		}
	}
	return asked, nil
}
