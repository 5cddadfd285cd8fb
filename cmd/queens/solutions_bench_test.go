//go:build bench

package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"syscall"
	"testing"
	"time"

	"github.com/jackc/pgx/v5"

	"github.com/nqueens-batch/queens/internal/app"
	"github.com/nqueens-batch/queens/internal/testenv"
)

// BenchmarkStoreAll sets keeping every solution of N = 15 against counting
// them. Each is a whole run of the command on one slot, with durable commits.
func BenchmarkStoreAll(b *testing.B) {
	const solutions, rounds = 2_279_184, 3
	binary, database := filepath.Join(b.TempDir(), "queens"), testenv.StartPostgres(b).URL()
	env := append(os.Environ(), app.DatabaseVariable+"="+database, app.RedisVariable+"="+testenv.StartRedis(b).URL())
	run := func(name string, args ...string) (seconds, megabytes float64) {
		command, start := exec.CommandContext(b.Context(), name, args...), time.Now()
		command.Env = env
		if output, err := command.CombinedOutput(); err != nil {
			b.Fatalf("%v: %v\n%s", command, err, output)
		}
		peak := float64(command.ProcessState.SysUsage().(*syscall.Rusage).Maxrss)
		if runtime.GOOS == "linux" {
			peak *= 1024
		}
		return time.Since(start).Seconds(), peak / 1e6
	}
	run("go", "build", "-o", binary, ".")
	run(binary, "migrate")

	var counting, storing, memory []float64
	for b.Loop() {
		for range rounds {
			seconds, _ := run(binary, "run", "-n", "15", "-m", "bitboard", "--slots", "1")
			counting = append(counting, seconds)
			seconds, megabytes := run(binary, "run", "-n", "15", "-m", "bitboard", "--slots", "1", "--goal", "all")
			storing, memory = append(storing, seconds), append(memory, megabytes)
		}
	}

	conn, err := pgx.Connect(b.Context(), database)
	if err != nil {
		b.Fatal(err)
	}
	defer conn.Close(b.Context())
	var stored, size int
	err = conn.QueryRow(b.Context(), `SELECT sum(boards), pg_total_relation_size('solution_blocks') FROM solution_blocks`).Scan(&stored, &size)
	if err != nil || stored != solutions*len(storing) {
		b.Fatalf("%d runs stored %d solutions: %v", len(storing), stored, err)
	}
	ratio, bytesEach, peak := slices.Min(storing)/slices.Min(counting), float64(size)/float64(stored), slices.Max(memory)
	b.ReportMetric(slices.Min(counting), "count-s")
	b.ReportMetric(slices.Min(storing), "all-s")
	b.ReportMetric(ratio, "ratio")
	b.ReportMetric(bytesEach, "B/solution")
	b.ReportMetric(peak, "peak-MB")
	if ratio > 6 || bytesEach >= 20 || peak >= 200 {
		b.Errorf("%.1f × the count, %.1f bytes each and %.0f MB; want at most 6 ×, under 20 and under 200", ratio, bytesEach, peak)
	}
}
