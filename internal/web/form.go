package web

import (
	"cmp"
	"context"
	"crypto/rand"
	"crypto/sha256"
	"fmt"
	"maps"
	"net/http"
	"net/url"
	"reflect"
	"slices"

	"github.com/nqueens-batch/queens/internal/app"
	"github.com/nqueens-batch/queens/internal/render"
	"github.com/nqueens-batch/queens/internal/spec"
	"github.com/nqueens-batch/queens/solver"
	"github.com/nqueens-batch/queens/store"
)

const (
	formPath = "/batches/new"
	// onceField names one showing of the form.
	onceField = "once"
	// fromKey holds a selection. The form opens with the spec of the latest batch in it.
	fromKey = "from"
	// existedKey tells a batch's page that a form's key found the batch.
	existedKey = "existed"
	// boardField and boardNameField come in pairs, one for each drawn board.
	boardField, boardNameField = "board", "board_name"
	// ticked is what a browser sends for a checkbox.
	ticked = "on"
)

type formView struct {
	Values  url.Values
	Problem []span
	// From is the batch that it was filled in from, if any.
	From    store.BatchID
	Once    string
	Methods []solver.Description
	// Pools are the shared pools that have a live worker.
	Pools    []store.Pool
	NoWorker bool
}

// A formField is a field of a spec, with what was typed in it.
type formField struct {
	spec.Field
	Text string
}

// IsCheckbox is false for a text input. Even a number gets one, since a browser
// would refuse a bad number without a word if its section were closed.
func (f formField) IsCheckbox() bool { return f.Value.Kind() == reflect.Bool }

// IsCount is true of a number that is never negative, for which a phone can show only digits.
func (f formField) IsCount() bool { return f.Value.CanInt() && f.Example != "" }

// Fields lists the fields in one section of the form.
func (v formView) Fields(section string) (fields []formField) {
	for _, field := range new(spec.Spec).Fields() {
		if field.Section == section {
			fields = append(fields, formField{field, v.Values.Get(field.Name)})
		}
	}
	return fields
}

// Uses reports whether any field of a section is filled in.
func (v formView) Uses(section string) bool {
	return slices.ContainsFunc(v.Fields(section), func(f formField) bool { return f.Text != "" })
}

// Boards lists the drawn boards. It has at least one, which may be empty.
func (v formView) Boards() []spec.Board {
	if boards := boardsOf(v.Values); boards != nil {
		return boards
	}
	return []spec.Board{{}}
}

// Programs are the chosen methods that this server has no checkbox for.
func (v formView) Programs() []string {
	return slices.DeleteFunc(slices.Clone(v.Values["methods"]), func(name string) bool {
		return name == "all" || slices.ContainsFunc(v.Methods, func(m solver.Description) bool { return string(m.Name) == name })
	})
}

func (s *site) showForm(w http.ResponseWriter, r *http.Request) error {
	given := r.URL.Query()
	view := formView{Values: url.Values{}}
	var err error
	if given.Has(fromKey) {
		var asked spec.Spec
		view.From, asked, err = s.app.LatestSpec(r.Context(), given.Get(fromKey))
		asked.Key = ""
		view.Values = valuesOf(asked)
	}
	maps.Copy(view.Values, given)
	s.renderForm(w, r, view, err)
	return nil
}

// renderForm shows the form whatever has gone wrong, so that nothing that was typed is lost.
func (s *site) renderForm(w http.ResponseWriter, r *http.Request, view formView, problem error) {
	if problem == nil || app.KindOf(problem) != app.ServerFailure {
		fleet, err := s.app.Fleet(r.Context())
		view.Pools = sharedPoolsOf(fleet)
		view.NoWorker = err == nil && len(view.Pools) == 0
		problem = cmp.Or(problem, err)
	}
	status := http.StatusOK
	if problem != nil {
		refused := s.refusalOf(problem)
		status, view.Problem = refused.Status, formSpans(reasonFor(problem, refused))
	}
	view.Methods = render.Map(s.Methods, solver.Method.Describe)
	// A form that comes back keeps its name, since Postgres may have stored the batch before it was lost.
	view.Once = cmp.Or(r.PostForm.Get(onceField), rand.Text())
	s.showPage(w, status, page{Template: "form", Title: "New batch", Tab: "batches", Data: view})
}

func sharedPoolsOf(fleet app.Fleet) (pools []store.Pool) {
	for _, worker := range fleet.Workers {
		if !worker.Pool.Private() && !slices.Contains(pools, worker.Pool) {
			pools = append(pools, worker.Pool)
		}
	}
	return pools
}

func (s *site) submitForm(w http.ResponseWriter, r *http.Request) error {
	form, err := formOf(w, r)
	if err != nil {
		return err
	}
	var submitted app.Submitted
	asked, err := specOf(form)
	keyWasTyped := asked.Key != ""
	if err == nil {
		asked.Key = cmp.Or(asked.Key, keyOf(form))
		submitted, err = s.submit(r.Context(), asked)
	}
	switch {
	case err != nil:
		s.renderForm(w, r, formView{Values: form}, err)
	case submitted.SpecDiffers:
		s.renderForm(w, r, formView{Values: form}, refusal{http.StatusConflict, submitted.Warning() + ". Change or empty the `--key`"})
	case submitted.Existed && keyWasTyped:
		http.Redirect(w, r, batchPath(submitted.ID)+"?"+existedKey+"=1", http.StatusSeeOther)
	default:
		http.Redirect(w, r, batchPath(submitted.ID), http.StatusSeeOther)
	}
	return nil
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
