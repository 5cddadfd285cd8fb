package store

import (
	"errors"
	"math"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/nqueens-batch/queens/internal/testenv"
	"github.com/nqueens-batch/queens/solver"
)

// storedRuns has jobs of kinds that one machine could not make in one test.
const storedRuns = `
	INSERT INTO problems (fingerprint, n, queens, blocked, published)
	VALUES ('a', 8, '{}', '{}', 92), ('b', 27, '{}', '{}', 234907967154122528);
	INSERT INTO environments (cpu, cores, os, build, go_version)
	VALUES ('Laptop 100%', 8, 'linux/amd64', 'abc123', 'go1'), ('Server', 64, 'linux/amd64', 'def456', 'go1');
	INSERT INTO processes (role, host, pid, environment_id, pool, methods, slots, kernel, alive_until)
	SELECT 'worker', host, 1, environment, '', '{}', 1, '', now() FROM (VALUES ('lap', 1), ('rack1', 2), ('rack2', 2)) w (host, environment);
	INSERT INTO batches (spec, label, priority, methods, min_n, max_n, exclusive, jobs, shards, cost, created_at)
	SELECT '{}', label, 0, '{}', 8, 9, false, 0, 0, 0, at::timestamptz
	FROM (VALUES ('nightly', '2026-03-01Z'), ('it''s', '2026-03-02Z')) b (label, at);
	INSERT INTO jobs (id, batch_id, problem_id, method, goal, state, subtotal, worker_id, environment_id, kernel, mixed, recount_of, mismatches,
		board, repeat, repeats, partial, shards, shards_done, cost, cpu_seconds, timeout_seconds)
	SELECT *, '', 1, 1, false, 1, 1, 0, 0.5, 30 FROM (VALUES
		(1, 1, 1, 'bitboard', 'count', 'done', 92, 1, 1, NULL, false, NULL::bigint, 0),
		(2, 1, 2, 'colour', 'count', 'done', 234907967154122528, 2, 2, 'avx2', false, NULL, 0),
		(3, 2, 1, 'permute', 'all', 'done', 91, 3, 2, NULL, true, NULL, 0),
		(4, 2, 2, 'bitboard', 'count', 'timeout', 5, 1, 1, NULL, false, NULL, 0),
		(5, 2, 1, 'bitboard', 'count', 'open', 0, NULL, NULL, NULL, false, NULL, 0),
		(6, 2, 1, 'backtrack', 'count', 'done', 92, 1, 1, NULL, false, 1, 1)) j`

func openWithRuns(t *testing.T) *Store {
	t.Helper()
	s, err := Open(t.Context(), testenv.Database(t))
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(s.Close)
	if _, err := s.Migrate(t.Context()); err != nil {
		t.Fatal(err)
	}
	if _, err := s.pool.Exec(t.Context(), storedRuns); err != nil {
		t.Fatal(err)
	}
	return s
}

func TestFiltersPickJobs(t *testing.T) {
	t.Parallel()
	s := openWithRuns(t)
	second := time.Date(2026, 3, 2, 0, 0, 0, 0, time.UTC)
	cases := map[string]struct {
		filter Filter
		want   []JobID
	}{
		"everything that ended": {Filter{}, []JobID{1, 2, 3, 4, 6}},
		"batch, with open jobs": {InBatch(2), []JobID{3, 4, 5, 6}},
		"a range of any width":  {Filter{Batches: []solver.Range{{First: 2, Last: math.MaxInt64}}}, []JobID{3, 4, 5, 6}},
		"ranges that overlap":   {Filter{Batches: []solver.Range{{First: 1, Last: 1}, {First: 0, Last: 1}}}, []JobID{1, 2}},
		"size, with timeouts":   {Filter{Sizes: []int{27, 28}}, []JobID{2, 4}},
		"method":                {Filter{Methods: []solver.Name{"colour", "permute"}}, []JobID{2, 3}},
		"goal":                  {Filter{Goal: solver.GoalAll}, []JobID{3}},
		"label":                 {Filter{Label: "it's", Sizes: []int{27}}, []JobID{4}},
		"part of a CPU's name":  {Filter{Machine: "serv"}, []JobID{2, 3}},
		"one of two like hosts": {Filter{Machine: "Rack2"}, []JobID{3}},
		"no wildcards":          {Filter{Machine: "%"}, []JobID{1, 4, 6}},
		"start of a build":      {Filter{Build: "def"}, []JobID{2, 3}},
		"end of a build":        {Filter{Build: "456"}, nil},
		"kernel":                {Filter{Kernel: "avx2"}, []JobID{2}},
		"since":                 {Filter{Since: second}, []JobID{3, 4, 5, 6}},
		"until":                 {Filter{Until: second}, []JobID{1, 2}},
	}
	for name, c := range cases {
		t.Run(name, func(t *testing.T) {
			var got []JobID
			err := s.EachJob(t.Context(), c.filter, OldestFirst, func(run Job) error {
				got = append(got, run.ID)
				job, err := s.Job(t.Context(), run.ID)
				if diff := cmp.Diff(job, run, cmp.Transformer("digits", Count.String)); diff != "" {
					t.Errorf("job %d reads differently through a filter:\n%s", run.ID, diff)
				}
				return err
			})
			if diff := cmp.Diff(c.want, got); err != nil || diff != "" {
				t.Error(err, diff)
			}
		})
	}
	t.Run("the visitor's error ends it", func(t *testing.T) {
		full := errors.New("disk full")
		if err := s.EachJob(t.Context(), Filter{}, AnyOrder, func(Job) error { return full }); !errors.Is(err, full) {
			t.Errorf("got %v", err)
		}
	})
}

func TestViewsOfResultsAndTimings(t *testing.T) {
	t.Parallel()
	s := openWithRuns(t)
	columns := func(view string) string {
		return `SELECT string_agg(column_name, ' ' ORDER BY ordinal_position) FROM information_schema.columns WHERE table_name = '` + view + `'`
	}
	cases := map[string]struct{ query, want string }{
		"results": {
			`SELECT string_agg(concat_ws(' ', job, state, solutions, '/', subtotal, checked), ', ' ORDER BY job) FROM results WHERE job < 5`,
			"1 done 92 / disputed, 2 done 234907967154122528 / published, 3 done 91 / disputed, 4 timeout / 5 unchecked",
		},
		"timings": {
			`SELECT string_agg(concat_ws(' ', job, timed_out, cpu_seconds, host), ', ' ORDER BY job) FROM timings`,
			"1 f 0.5 lap, 2 f 0.5 rack1, 4 t lap",
		},
		"columns of results": {
			columns("results"),
			"job batch label submitted_at problem n board method goal repeat seed solution_limit first_unit last_unit " +
				"state cause solutions subtotal unique_solutions checked examined recount_of finished_at",
		},
		"columns of timings": {
			columns("timings"),
			"job batch label finished_at problem n board method goal repeat seed solution_limit first_unit last_unit " +
				"timed_out timeout_seconds cpu_seconds wall_seconds phases loops shards beside host cpu cores os kernel build go_version repeats checked program untrained",
		},
	}
	for name, c := range cases {
		t.Run(name, func(t *testing.T) {
			var got string
			if err := s.pool.QueryRow(t.Context(), c.query).Scan(&got); err != nil || got != c.want {
				t.Errorf("got %q, %v\nwant %q", got, err, c.want)
			}
		})
	}
}
