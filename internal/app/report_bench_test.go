//go:build bench

package app

import (
	"bytes"
	"io"
	"log/slog"
	"runtime"
	"syscall"
	"testing"

	"github.com/jackc/pgx/v5"

	"github.com/nqueens-batch/queens/internal/render"
	"github.com/nqueens-batch/queens/internal/report"
	"github.com/nqueens-batch/queens/internal/selection"
	"github.com/nqueens-batch/queens/internal/testenv"
	"github.com/nqueens-batch/queens/solver"
)

// aMillionJobs is 2500 daily batches of 10 sizes, 4 methods and 10 repeats, with
// a new build every fifth day. Each series has 25,000 runs, strewn over the table.
const aMillionJobs = `
	INSERT INTO problems (fingerprint, n, queens, blocked) SELECT int4send(n), n, '{}', '{}' FROM generate_series(8, 17) n;
	INSERT INTO environments (cpu, cores, os, build, go_version)
	SELECT 'Some CPU', 8, 'linux/amd64', left(md5(build::text), 12), 'go1.26.0' FROM generate_series(1, 500) build;
	INSERT INTO processes (role, host, pid, environment_id, pool, methods, slots, kernel, alive_until, gone)
	SELECT 'worker', 'runner', day, (day + 4) / 5, '', '{}', 1, '', now(), true FROM generate_series(1, 2500) day;
	INSERT INTO batches (state, spec, label, priority, methods, min_n, max_n, exclusive, jobs, shards, cost, created_at)
	SELECT 'done', '{}', 'week ' || day / 7, 0, '{}', 1, 10, false, 400, 400, 0, now() - (2500 - day) * interval '1 day' FROM generate_series(1, 2500) day;
	INSERT INTO jobs (batch_id, problem_id, board, method, goal, repeat, repeats, partial, shards, shards_done, cost, state,
		subtotal, examined, cpu_seconds, wall_seconds, phases, started_at, finished_at, worker_id, environment_id)
	SELECT day, problem, '', method, 'count', i / 40 % 10 + 1, 10, false, 1, 1, 0, 'done', 92 * problem, 40320, seconds, seconds,
		CASE WHEN method = 'permute' THEN jsonb_build_object('generate', seconds / 2, 'check', seconds / 2) END, at, at, day, (day + 4) / 5
	FROM (
		SELECT i, i / 400 + 1 AS day, i / 4 % 10 + 1 AS problem, (ARRAY['backtrack', 'permute', 'bitboard', 'colour'])[i % 4 + 1] AS method,
			(1 + i / 300000 * 0.2) * (1 + random() / 10) AS seconds, now() - (2499 - i / 400) * interval '1 day' AS at
		FROM generate_series(0, 999999) i) job`

func openForBenchmark(b *testing.B, databaseURL string, methods []solver.Method) *App {
	b.Helper()
	config := Config{Servers: Servers{DatabaseURL: databaseURL, RedisURL: testenv.Redis(b)}, Methods: methods, Log: slog.New(slog.DiscardHandler)}
	if _, err := Migrate(b.Context(), config); err != nil {
		b.Fatal(err)
	}
	a, err := Open(b.Context(), config)
	if err != nil {
		b.Fatal(err)
	}
	b.Cleanup(a.Close)
	return a
}

type lineCounter int

func (c *lineCounter) Write(text []byte) (int, error) {
	*c += lineCounter(bytes.Count(text, []byte("\n")))
	return len(text), nil
}

// BenchmarkMillionJobs times each question from the query to the finished text.
func BenchmarkMillionJobs(b *testing.B) {
	url := testenv.Database(b)
	a := openForBenchmark(b, url, solver.Methods())
	conn, err := pgx.Connect(b.Context(), url)
	if err != nil {
		b.Fatal(err)
	}
	defer conn.Close(b.Context())
	for _, statement := range []string{aMillionJobs, "VACUUM ANALYZE"} {
		if _, err := conn.Exec(b.Context(), statement); err != nil {
			b.Fatal(err)
		}
	}

	// The exports go first, since their figure is the whole process's peak so far.
	for _, format := range []render.Format{render.FormatCSV, render.FormatJSON} {
		b.Run("export/"+string(format), func(b *testing.B) {
			for b.Loop() {
				var lines lineCounter
				if _, err := a.ExportRuns(b.Context(), &lines, Analysis{Selection: selection.Selection{"goal": "count"}}, format); err != nil || lines < 1_000_000 {
					b.Fatal(lines, err)
				}
			}
			b.ReportMetric(peakMegabytes(b), "peak-MB")
		})
	}
	series := selection.Selection{"n": "12", "method": "bitboard"}
	for _, selected := range []selection.Selection{{}, series, {"label": "week 100"}, {"since": "30d"}, {"build": "c4ca4238"}} {
		b.Run("report/"+selected.String(), func(b *testing.B) {
			for b.Loop() {
				result, err := a.Report(b.Context(), ReportQuery{Analysis: Analysis{Selection: selected}})
				if err != nil || len(result.Rows) == 0 || report.Write(io.Discard, render.FormatTable, result) != nil {
					b.Fatal(len(result.Rows), err)
				}
			}
		})
	}
	b.Run("history/"+series.String(), func(b *testing.B) {
		for b.Loop() {
			history, err := a.History(b.Context(), Analysis{Selection: series})
			if err != nil || len(history.Series) != 1 || report.Write(io.Discard, render.FormatTable, history) != nil {
				b.Fatal(len(history.Series), err)
			}
		}
	})
}

func peakMegabytes(b *testing.B) float64 {
	b.Helper()
	var usage syscall.Rusage
	if err := syscall.Getrusage(syscall.RUSAGE_SELF, &usage); err != nil {
		b.Fatal(err)
	}
	if runtime.GOOS == "darwin" {
		return float64(usage.Maxrss) / 1e6
	}
	return float64(usage.Maxrss) * 1024 / 1e6
}
