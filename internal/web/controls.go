package web

import (
	"context"
	"net/http"

	"github.com/nqueens-batch/queens/internal/app"
	"github.com/nqueens-batch/queens/store"
)

// A control changes a batch's state, from a button or through the API.
type control struct {
	name    string
	summary string
	// takesPool is set if apply uses its pool.
	takesPool bool
	apply     change
}

type change = func(a *app.App, ctx context.Context, id store.BatchID, pool string) error

var controls = []control{
	{"pause", "Let a batch's running shards finish, and start no more", false, anyPool((*app.App).Pause)},
	{"resume", "Continue a batch, or hand it to a pool", true, (*app.App).Resume},
	{"cancel", "End a batch, and stop its running shards", false, anyPool((*app.App).Cancel)},
	{"retry", "Reopen a batch's failed and cancelled jobs", false, anyPool((*app.App).Retry)},
}

func anyPool(action func(*app.App, context.Context, store.BatchID) error) change {
	return func(a *app.App, ctx context.Context, id store.BatchID, _ string) error { return action(a, ctx, id) }
}

func (s *site) pressButton(c control) handler {
	return withID(func(w http.ResponseWriter, r *http.Request, id store.BatchID) error {
		form, err := formOf(w, r)
		if err != nil {
			return err
		}
		if err := c.apply(s.app, r.Context(), id, form.Get("pool")); err != nil {
			return err
		}
		http.Redirect(w, r, batchPath(id), http.StatusSeeOther)
		return nil
	})
}
