//go:build bench && linux

package e2e

import (
	"os"
	"os/exec"
	"runtime"
	"runtime/debug"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/nqueens-batch/queens/internal/spec"
	"github.com/nqueens-batch/queens/scheduler"
	"github.com/nqueens-batch/queens/solver"
	"github.com/nqueens-batch/queens/store"
)

// These benchmarks show what commands cost when the tables are large. Run them with -benchtime 1x.

// A cost is what one command took.
type cost struct{ seconds, peakMegabytes, outputMegabytes float64 }

type byteCounter int64

func (c *byteCounter) Write(p []byte) (int, error) {
	*c += byteCounter(len(p))
	return len(p), nil
}

// measure runs a command that must succeed, and counts its output without keeping it.
func (in *installation) measure(args ...string) cost {
	in.t.Helper()
	var output byteCounter
	var log strings.Builder
	cmd := exec.CommandContext(in.t.Context(), in.binary, args...)
	cmd.Env, cmd.Stdout, cmd.Stderr = append(os.Environ(), in.env...), &output, &log
	forgetOwnPeakMemory(in.t)
	began := time.Now()
	if err := cmd.Run(); err != nil {
		in.t.Fatalf("%v: %v\n%s", args, err, &log)
	}
	const kibibyte = 1024
	peak := cmd.ProcessState.SysUsage().(*syscall.Rusage).Maxrss * kibibyte
	return cost{time.Since(began).Seconds(), float64(peak) / megabyte, float64(output) / megabyte}
}

// forgetOwnPeakMemory lowers this process's peak to what it needs now, since Linux starts a child's peak at its parent's.
func forgetOwnPeakMemory(t testing.TB) {
	t.Helper()
	const resetPeak = "5"
	debug.FreeOSMemory()
	must(t, os.WriteFile("/proc/self/clear_refs", []byte(resetPeak), 0))
}

func (c cost) report(b *testing.B, name string) {
	b.Helper()
	b.ReportMetric(c.seconds, name+"-s")
	b.ReportMetric(c.peakMegabytes, name+"-MB")
}

// BenchmarkManyBatches submits one-job batches while no fleet runs, looks at them, and then drains them.
func BenchmarkManyBatches(b *testing.B) {
	for _, batches := range []int{2000, 20_000, 100_000} {
		b.Run(strconv.Itoa(batches), func(b *testing.B) {
			in := durableInstallation(b)
			db, err := store.Open(b.Context(), in.postgres.URL())
			must(b, err)
			defer db.Close()
			request, err := spec.Spec{Sizes: "4", Methods: []string{"bitboard"}}.Resolve(solver.Methods())
			must(b, err)
			submission, err := scheduler.PlanBatch(request)
			must(b, err)
			var submitters errgroup.Group
			submitters.SetLimit(4)
			began := time.Now()
			for range batches {
				submitters.Go(func() error {
					_, _, err := db.Submit(b.Context(), submission)
					return err
				})
			}
			must(b, submitters.Wait())
			b.ReportMetric(time.Since(began).Seconds()*1000/float64(batches), "submit-ms/batch")

			in.measure("status").report(b, "status")
			in.measure("status", "--format", "json").report(b, "status-json")
			in.measure("doctor").report(b, "doctor")

			in.scheduler()
			in.worker(runtime.NumCPU())
			began = time.Now()
			in.watchUntilDone(store.BatchID(batches), func() {})
			in.await("every batch to end", `SELECT NOT EXISTS (SELECT FROM batches WHERE state = 'running')`)
			b.ReportMetric(time.Since(began).Seconds()*1000/float64(batches), "drain-ms/batch")
			if right := value[int](in, `SELECT count(*) FROM jobs WHERE solutions = 2`); right != batches {
				b.Fatalf("%d of %d jobs are right", right, batches)
			}
		})
	}
}

var submitAMillionJobs = []string{"submit", "-n", "4-13", "-m", "bitboard", "--repeat", "100000"}

// BenchmarkBatchOfAMillionJobs looks at a batch of a million jobs, and cancels and deletes it while it shares a worker with another.
func BenchmarkBatchOfAMillionJobs(b *testing.B) {
	in := durableInstallation(b)
	in.measure(submitAMillionJobs...).report(b, "submit")
	in.measure("status", "1").report(b, "status")
	in.measure("status", "1", "--format", "json").report(b, "status-json")

	other := in.submit("-n", "4", "-m", "bitboard", "--repeat", "200000")
	in.scheduler()
	in.worker(runtime.NumCPU())
	in.await("both batches to be under way", `SELECT bool_and(shards_done > 100) FROM batches`)
	for _, command := range [][]string{{"cancel", "1"}, {"delete", "1", "--yes"}} {
		began := value[time.Time](in, `SELECT now()`)
		in.measure(command...).report(b, command[0])
		ended := value[time.Time](in, `SELECT now()`)
		in.await("the other batch to go on", `SELECT EXISTS (SELECT FROM jobs WHERE batch_id = $1 AND finished_at > $2)`, other, ended)
		b.ReportMetric(value[float64](in, `
			SELECT max(date_part('epoch', finished_at - before)) FROM (
				SELECT finished_at, lag(finished_at) OVER (ORDER BY finished_at) AS before FROM jobs WHERE batch_id = $1 AND finished_at IS NOT NULL) gaps
			WHERE finished_at > $2`, other, began), command[0]+"-longest-pause-s")
	}
}

// BenchmarkFinishedBatchOfAMillionJobs marks the jobs as done in their table, since solving them would take a quarter
// of an hour. The first reader after such an update also has to tidy every row, so the status is timed twice.
func BenchmarkFinishedBatchOfAMillionJobs(b *testing.B) {
	in := durableInstallation(b)
	in.run(submitAMillionJobs...)
	in.exec(`UPDATE jobs j SET state = 'done', shards_done = 1, cpu_seconds = random(), subtotal = p.published FROM problems p WHERE p.id = j.problem_id;
		UPDATE batches SET state = 'done', shards_done = shards, ended_at = now()`)
	in.measure("status", "1").report(b, "first-status")
	in.measure("status", "1").report(b, "second-status")
}

func BenchmarkLedgerOfAMillionShards(b *testing.B) {
	in := durableInstallation(b)
	in.submit("-n", "28", "-m", "colour", "--yes")
	b.ReportMetric(value[float64](in, `SELECT count(*) FROM shards`), "shards")
	for _, format := range []string{"table", "csv", "json"} {
		in.measure("ledger", "1", "--format", format).report(b, format)
	}
}

// BenchmarkSolutionsOfOneShard gives the peak memory of `queens run`, as a multiple of the solutions' bytes.
func BenchmarkSolutionsOfOneShard(b *testing.B) {
	in := durableInstallation(b)
	run := in.measure("run", "-n", "16", "-m", "bitboard", "--goal", "all", "--limit", "14000000")
	if shards := value[int](in, `SELECT count(*) FROM shards`); shards != 1 {
		b.Fatalf("the job has %d shards", shards)
	}
	stored := value[float64](in, `SELECT sum(length(packed)) FROM solution_blocks`) / megabyte
	b.ReportMetric(stored, "solutions-MB")
	b.ReportMetric(run.peakMegabytes/stored, "peak/solutions")
}

// BenchmarkHugeBoard gives the peak memory for storing and for printing one board, in bytes for each queen.
func BenchmarkHugeBoard(b *testing.B) {
	const queens = 50_000_000
	in := durableInstallation(b)
	for _, method := range []string{"construct", "minconflicts"} {
		run := in.measure("run", "-n", strconv.Itoa(queens), "-m", method, "--goal", "first")
		b.ReportMetric(run.peakMegabytes*megabyte/queens, method+"-B/queen")
	}
	for _, format := range []string{"list", "csv", "json"} {
		printed := in.measure("solutions", "1", "--format", format)
		if printed.outputMegabytes*megabyte < 8*queens {
			b.Fatalf("%s printed only %.0f MB", format, printed.outputMegabytes)
		}
		b.ReportMetric(printed.peakMegabytes*megabyte/queens, format+"-B/queen")
	}
}
