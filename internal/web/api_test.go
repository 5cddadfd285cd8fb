package web

import (
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"testing"

	"github.com/nqueens-batch/queens/internal/app"
	"github.com/nqueens-batch/queens/internal/ledger"
	"github.com/nqueens-batch/queens/internal/testenv"
	"github.com/nqueens-batch/queens/solver"
	"github.com/nqueens-batch/queens/store"
)

// withResults has batch 1 with jobs 1 to 8, then job 9 with the 92 boards of N = 8, then job 10 with one large board.
func withResults(t *testing.T) *fixture {
	t.Helper()
	f := newFixture(t, Config{})
	f.startFleet(t)
	f.finish(t, fmt.Sprintf(`{"n": "5-6", "methods": ["backtrack", "permute"], "repeat": 2, "label": %q}`, markup),
		"n: 8\ngoal: all\n", "{n: 20000, goal: first, methods: [minconflicts], seed: 7}")
	return f
}

func TestAPIGivesResults(t *testing.T) {
	t.Parallel()
	f := withResults(t)

	t.Run("pages of solutions join up", func(t *testing.T) {
		for unique, want := range map[bool]int{false: 92, true: 12} {
			seen := map[string]bool{}
			for offset, more := int64(0), true; more; more = offset > 0 {
				var page solutionPage
				f.do(t, fmt.Sprintf("GET /api/v1/jobs/9/solutions?limit=4&offset=%d&unique=%t", offset, unique), "").expect(t, http.StatusOK).decode(t, &page)
				if len(page.Solutions) != 4 {
					t.Fatalf("the page at %d holds %d boards, want 4", offset, len(page.Solutions))
				}
				for _, solution := range page.Solutions {
					check(t, solver.NewVerifier(solver.Problem{N: 8}).Verify(solution))
					seen[fmt.Sprint(solution)] = true
				}
				offset = page.Next
			}
			if len(seen) != want {
				t.Errorf("unique=%t gives %d boards, want %d", unique, len(seen), want)
			}
		}
	})
	t.Run("lists are paged", func(t *testing.T) {
		f.do(t, "GET /api/v1/batches/1/jobs?offset=2&limit=2", "").expect(t, http.StatusOK, `"total":8`, `"id":3,`, `"id":4,`).lacks(t, `"id":2,`, `"id":5,`)
		f.do(t, "GET /api/v1/batches?offset=1&limit=1", "").expect(t, http.StatusOK, `"total":3`, `"batch":2`).lacks(t, `"batch":1`, `"batch":3`)
		f.do(t, "GET /api/v1/batches/1/jobs?offset=8", "").expect(t, http.StatusOK, `"jobs":[]`)
	})
	t.Run("pages of a ledger join up", func(t *testing.T) {
		f := newFixture(t, Config{})
		f.submit(t, "{n: 17, methods: [bitboard]}")
		whole, err := f.app.OpenLedger(t.Context(), 1)
		check(t, err)
		check(t, whole.Read(func(shard ledger.Entry) error {
			whole.Shards = append(whole.Shards, shard)
			return nil
		}))
		left := map[int32]int64{}
		for _, shard := range whole.Shards {
			left[shard.Shard] = shard.First
		}
		size := int64(len(left) / 3)
		for offset := int64(0); offset < int64(len(whole.Shards)); offset += max(size, 1) {
			page, err := f.app.LedgerPage(t.Context(), 1, store.Page{Offset: offset, Limit: size})
			check(t, err)
			for _, shard := range page.Shards {
				if first, found := left[shard.Shard]; !found || first != shard.FirstUnit || !shard.Subtotal.Absent() {
					t.Fatalf("shard %+v is repeated, or differs from the ledger", shard)
				}
				delete(left, shard.Shard)
			}
		}
		if len(left) > 0 {
			t.Errorf("%d of %d shards are on no page", len(left), len(whole.Shards))
		}
	})
}

func TestAPIControlsABatch(t *testing.T) {
	t.Parallel()
	f := newFixture(t, Config{})
	for _, step := range []struct{ spec, want string }{
		{`{"n": 8, "key": "once", "label": "\u202e"}`, `"existed":false,"spec_differs":false`},
		{`{"n": "8-8", "key": "once"}`, `"existed":true,"spec_differs":false`},
		{`{"n": 9, "key": "once"}`, `"existed":true,"spec_differs":true`},
	} {
		created := f.do(t, "POST /api/v1/batches", step.spec, "Content-Type: application/json").
			expect(t, http.StatusCreated, step.want, `"label":"\u202e"`)
		if got := created.header.Get("Location"); got != "/api/v1/batches/1" {
			t.Errorf("the batch is at %q", got)
		}
	}
	for _, step := range []struct {
		action string
		status int
		want   string
	}{
		{"pause", http.StatusOK, `"state":"paused"`},
		{"resume?pool=gpu", http.StatusOK, "no worker is running in pool gpu"},
		{"cancel", http.StatusOK, `"state":"cancelled"`},
		{"pause", http.StatusConflict, "batch 1 is cancelled"},
		{"retry", http.StatusOK, `"state":"running"`},
	} {
		f.do(t, "POST /api/v1/batches/1/"+step.action, "").expect(t, step.status, step.want)
	}
}

func TestAPIRefusesBadInput(t *testing.T) {
	t.Parallel()
	f := newFixture(t, Config{})
	f.submit(t, "n: 8")
	board := filepath.Join(t.TempDir(), "board.txt")
	check(t, os.WriteFile(board, []byte("....\n....\n....\n....\n"), 0o666))
	for name, c := range map[string]struct {
		line, body string
		status     int
		want       string
	}{
		"no spec":              {"POST /api/v1/batches", "", http.StatusBadRequest, "body"},
		"an unknown method":    {"POST /api/v1/batches", "{n: 8, methods: [bitbord]}", http.StatusBadRequest, "bitboard"},
		"a path for a board":   {"POST /api/v1/batches", fmt.Sprintf("boards: [%q]", board), http.StatusBadRequest, "the spec"},
		"a missing batch":      {"GET /api/v1/batches/9", "", http.StatusNotFound, "no batch 9"},
		"a missing job":        {"GET /api/v1/jobs/9/ledger", "", http.StatusNotFound, "no job 9"},
		"a missing address":    {"GET /api/v2/batches", "", http.StatusNotFound, "nothing at this address"},
		"boards of a count":    {"GET /api/v1/jobs/1/solutions", "", http.StatusBadRequest, "only counted"},
		"a page too large":     {"GET /api/v1/jobs/1/solutions?limit=1001", "", http.StatusUnprocessableEntity, "1000"},
		"a negative offset":    {"GET /api/v1/batches?offset=-1", "", http.StatusUnprocessableEntity, "offset"},
		"a mistyped parameter": {"POST /api/v1/batches/1/resume?pol=gpu", "", http.StatusUnprocessableEntity, "pol"},
		"a mistyped filter":    {"GET /api/v1/report?methods=permute", "", http.StatusBadRequest, "no field"},
		"a filter given twice": {"GET /api/v1/report?n=4&n=5", "", http.StatusBadRequest, "twice"},
		"a bare percent sign":  {"GET /api/v1/compare?old=1&new=1&fail_over=5%", "", http.StatusBadRequest, "percent-encode"},
		"a label with NUL":     {"GET /api/v1/report?label=%00", "", http.StatusBadRequest, "not plain text"},
		"an unknown clock":     {"GET /api/v1/history?n=8&time=sun", "", http.StatusBadRequest, "use cpu or wall"},
		"one side to compare":  {"GET /api/v1/compare?old=1", "", http.StatusBadRequest, "two sides"},
	} {
		t.Run(name, func(t *testing.T) {
			answer := f.do(t, c.line, c.body).expect(t, c.status, c.want)
			if got := answer.header.Get("Content-Type"); got != "application/problem+json" {
				t.Errorf("the content type is %q", got)
			}
		})
	}
	var batches app.BatchPage
	if f.do(t, "GET /api/v1/batches", "").decode(t, &batches); batches.Total != 1 {
		t.Errorf("there are %d batches, want 1", batches.Total)
	}
}

func TestServerOutlastsPostgres(t *testing.T) {
	t.Parallel()
	postgres := testenv.StartPostgres(t, "fsync=off")
	f := serve(t, Config{}, postgres.URL())
	postgres.Stop()
	for _, path := range []string{"/", "/api/v1/batches"} {
		f.do(t, "GET "+path, "").expect(t, http.StatusServiceUnavailable, "Postgres cannot be reached")
	}
	postgres.Start()
	testenv.Eventually(t, "the page to come back", func() bool { return f.do(t, "GET /", "").status == http.StatusOK })
}
