package app_test

import (
	"fmt"
	"log/slog"
	"slices"
	"testing"

	"github.com/jackc/pgx/v5"

	"github.com/nqueens-batch/queens/internal/app"
	"github.com/nqueens-batch/queens/internal/spec"
	"github.com/nqueens-batch/queens/internal/testenv"
	"github.com/nqueens-batch/queens/solver"
	"github.com/nqueens-batch/queens/store"
)

// A solutionsSite is an installation that runs batches and reads their solutions back.
type solutionsSite struct {
	app         *app.App
	databaseURL string
}

func newSolutionsSite(t *testing.T) solutionsSite {
	t.Helper()
	config := app.Config{
		Servers: app.Servers{DatabaseURL: testenv.StartPostgres(t, "fsync=off").URL(), RedisURL: testenv.StartRedis(t).URL()},
		Methods: solver.Methods(), Log: slog.New(slog.DiscardHandler),
	}
	if _, err := app.Migrate(t.Context(), config); err != nil {
		t.Fatal(err)
	}
	a, err := app.Open(t.Context(), config)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(a.Close)
	return solutionsSite{app: a, databaseURL: config.Servers.DatabaseURL}
}

// run returns the batch's jobs, once they have ended.
func (s solutionsSite) run(t *testing.T, asked spec.Spec) []store.JobID {
	t.Helper()
	plan, err := app.Prepare(asked, solver.Methods())
	if err != nil {
		t.Fatal(err)
	}
	submitted, err := s.app.Submit(t.Context(), plan.Private())
	if err != nil {
		t.Fatal(err)
	}
	batch, err := s.app.Batch(t.Context(), submitted.ID)
	if err != nil {
		t.Fatal(err)
	}
	if err := s.app.Finish(t.Context(), batch, app.Slots{Count: 2}, func(app.Progress) {}); err != nil {
		t.Fatal(err)
	}
	page, err := s.app.JobPage(t.Context(), batch.ID, store.Page{Limit: 1000})
	if err != nil {
		t.Fatal(err)
	}
	var jobs []store.JobID
	for _, job := range page.Jobs {
		jobs = append(jobs, job.ID)
	}
	return jobs
}

func (s solutionsSite) read(t *testing.T, job store.JobID, query app.SolutionQuery) []solver.Solution {
	t.Helper()
	listing, err := s.app.Solutions(t.Context(), job, query)
	if err != nil {
		t.Fatal(err)
	}
	var all []solver.Solution
	for solution, err := range listing.Solutions {
		if err != nil {
			t.Fatal(err)
		}
		all = append(all, slices.Clone(solution))
	}
	return all
}

// view reads a job's rows of the SQL view, which must be numbered from 1 with no gap.
func (s solutionsSite) view(t *testing.T, job store.JobID) []solver.Solution {
	t.Helper()
	conn, err := pgx.Connect(t.Context(), s.databaseURL)
	if err != nil {
		t.Fatal(err)
	}
	defer conn.Close(t.Context())
	rows, _ := conn.Query(t.Context(), `
		SELECT CASE WHEN number = row_number() OVER (ORDER BY number) THEN columns END
		FROM solutions WHERE job = $1 AND batch > 0 AND board IS NULL ORDER BY number`, job)
	all, err := pgx.CollectRows(rows, pgx.RowTo[solver.Solution])
	if err != nil {
		t.Fatal(err)
	}
	return all
}

func sameSolutions(a, b []solver.Solution) bool { return slices.EqualFunc(a, b, slices.Equal) }

func TestStoredSolutions(t *testing.T) {
	t.Parallel()
	site := newSolutionsSite(t)

	t.Run("in order across shards, and once for all repeats", func(t *testing.T) {
		jobs := site.run(t, spec.Spec{Sizes: "12", Goal: "all", Methods: []string{"backtrack"}})
		all := site.read(t, jobs[0], app.SolutionQuery{})
		if len(all) != 14200 || !slices.IsSortedFunc(all, slices.Compare) || !sameSolutions(site.view(t, jobs[0]), all) {
			t.Fatalf("%d solutions, out of order or unlike the view's", len(all))
		}
		for _, offset := range []int64{1, 5000, 14199, 14200, 99999} {
			want := all[min(offset, 14200):min(offset+6000, 14200)]
			if got := site.read(t, jobs[0], app.SolutionQuery{Offset: offset, Limit: 6000}); !sameSolutions(got, want) {
				t.Errorf("from %d: %d solutions, unlike the %d wanted", offset, len(got), len(want))
			}
		}
		second := site.run(t, spec.Spec{Sizes: "6", Goal: "all", Repeat: 2})[1]
		if read, stored := site.read(t, second, app.SolutionQuery{}), site.view(t, second); len(read) != 4 || len(stored) != 0 {
			t.Errorf("the second repeat reads %d solutions and stores %d, want 4 and 0", len(read), len(stored))
		}
	})

	t.Run("columns of several bytes", func(t *testing.T) {
		for _, job := range site.run(t, spec.Spec{Sizes: "255,256,65535,65536", Goal: "first"}) {
			got := site.read(t, job, app.SolutionQuery{})
			if len(got) != 1 || solver.NewVerifier(solver.Problem{N: len(got[0])}).Verify(got[0]) != nil || !sameSolutions(site.view(t, job), got) {
				t.Errorf("job %d has no valid board, or the view's is another", job)
			}
		}
	})

	for _, test := range []struct {
		spec spec.Spec
		want int
	}{
		{spec.Spec{Sizes: "8"}, 12},
		{spec.Spec{Sizes: "8", Unique: true}, 12},
		{spec.Spec{Sizes: "6", Methods: []string{"propagate"}}, 1},
		// This list is cut short before it reaches the least of the four.
		{spec.Spec{Sizes: "6", Methods: []string{"permute"}, Limit: 1}, 1},
		{spec.Spec{Sizes: "6", Limit: 3}, 1},
		// Blocking a corner rules out no solution, but leaves only one reflection.
		{spec.Spec{Sizes: "6", Blocked: "1,1"}, 2},
		{spec.Spec{Sizes: "6", Blocked: "1,2"}, 3},
	} {
		t.Run(fmt.Sprint("unique ", test.spec.Sizes, test.spec.Methods, test.spec.Blocked), func(t *testing.T) {
			test.spec.Goal = "all"
			job := site.run(t, test.spec)[0]
			unique := site.read(t, job, app.SolutionQuery{Unique: true})
			if len(unique) != test.want {
				t.Fatalf("%v, want %d", unique, test.want)
			}
			if got := site.read(t, job, app.SolutionQuery{Unique: true, Offset: 1, Limit: 2}); !sameSolutions(got, unique[1:min(3, len(unique))]) {
				t.Errorf("the second and third are %v, of %v", got, unique)
			}
		})
	}
}
