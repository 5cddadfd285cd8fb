package web

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"net/netip"
	"net/url"
	"strings"

	"github.com/nqueens-batch/queens/internal/spec"
)

const (
	staticPath = "/static/"

	pagePolicy = "default-src 'none'; style-src 'self'; script-src 'self'; img-src 'self'; connect-src 'self'; " +
		"form-action 'self'; base-uri 'none'; frame-ancestors 'none'"
	// Plots are styled by attribute.
	filePolicy = "default-src 'none'; style-src 'unsafe-inline'; frame-ancestors 'none'; sandbox"

	maxFormBytes = 1 << 20
)

// guarded passes on the requests that may be made, with their size and time bounded.
func (s *site) guarded(next http.Handler, loopback bool) handler {
	origins := http.NewCrossOriginProtection()
	return func(w http.ResponseWriter, r *http.Request) error {
		header := w.Header()
		header.Set("Content-Security-Policy", pagePolicy)
		header.Set("X-Content-Type-Options", "nosniff")
		header.Set("Cross-Origin-Resource-Policy", "same-origin")
		header.Set("Referrer-Policy", "same-origin")
		header.Set("Cache-Control", "no-store")

		if err := origins.Check(r); err != nil {
			return refusal{http.StatusForbidden, "another site's page cannot make changes here"}
		}
		// Another site can point its own name at 127.0.0.1, and so pass for the same origin.
		if loopback && !namesLoopback(r.Host) {
			return refusal{http.StatusForbidden, "this server answers only to localhost and to loopback addresses such as 127.0.0.1"}
		}
		if err := s.admit(r); err != nil {
			return err
		}
		ctx, cancel := context.WithTimeout(r.Context(), workTimeout)
		defer cancel()
		next.ServeHTTP(w, r.WithContext(ctx))
		return nil
	}
}

// admit refuses what this client may not ask.
func (s *site) admit(r *http.Request) error {
	reads := r.Method == http.MethodGet || r.Method == http.MethodHead
	isStatic := reads && strings.HasPrefix(r.URL.Path, staticPath)
	if isStatic || r.URL.Path == loginPath || r.URL.Path == logoutPath {
		return nil
	}
	if err := s.authorise(r); err != nil {
		return err
	}
	if s.ReadOnly && !reads {
		return refusal{http.StatusForbidden, "this server is read-only: use the command line, or start it without `--read-only`"}
	}
	if r.ContentLength > spec.MaxBytes {
		return tooLarge(spec.MaxBytes)
	}
	return nil
}

func namesLoopback(host string) bool {
	name := (&url.URL{Host: host}).Hostname()
	address, err := netip.ParseAddr(name)
	return strings.EqualFold(name, "localhost") || err == nil && address.IsLoopback()
}

func tooLarge(limit int) refusal {
	reason := fmt.Sprintf("the request is larger than %d MiB: send less at once", limit>>20)
	return refusal{http.StatusRequestEntityTooLarge, reason}
}

// formOf reads a posted form.
func formOf(w http.ResponseWriter, r *http.Request) (url.Values, error) {
	r.Body = http.MaxBytesReader(w, r.Body, maxFormBytes)
	err := r.ParseForm()
	if _, over := errors.AsType[*http.MaxBytesError](err); over {
		return nil, tooLarge(maxFormBytes)
	}
	if err != nil {
		return nil, refusal{http.StatusBadRequest, "the form did not arrive whole: send it again"}
	}
	return r.PostForm, nil
}
