//go:build bench

package e2e

import (
	"fmt"
	"strconv"
	"testing"

	"github.com/nqueens-batch/queens/internal/stats"
)

// BenchmarkShortSolves shows that the time of a short solve does not depend on the repeats, and is like a long one's.
// A shared machine changes its speed from second to second, so the batches take turns, and each figure is a median of them.
func BenchmarkShortSolves(b *testing.B) {
	const rounds = 15
	in := durableInstallation(b)
	in.scheduler()
	in.worker(1)
	run := func(sizes, methods string, repeats int) (median func(of, method string, n int) float64) {
		batch := in.submit("-n", sizes, "-m", methods, "--repeat", strconv.Itoa(repeats))
		in.watchUntilDone(batch, func() {})
		return func(of, method string, n int) float64 {
			return value[float64](in, fmt.Sprintf(`SELECT percentile_cont(0.5) WITHIN GROUP (ORDER BY %s) FROM jobs j
				JOIN problems p ON p.id = j.problem_id WHERE batch_id = %v AND method = '%s' AND n = %d`, of, batch, method, n))
		}
	}
	figures := map[string][]float64{}
	for range rounds {
		median := run("7,8,10", "backtrack", 30)
		for _, n := range []int{7, 8, 10} {
			name := fmt.Sprint("ns/square-at-", n)
			figures[name] = append(figures[name], median("1e9 * cpu_seconds / examined", "backtrack", n))
		}
		for _, repeats := range []int{5, 30, 300} {
			name, median := fmt.Sprint("ratio-of-", repeats), run("8", "backtrack,permute", repeats)
			figures[name] = append(figures[name], median("cpu_seconds", "permute", 8)/median("cpu_seconds", "backtrack", 8))
		}
	}
	for name, values := range figures {
		b.ReportMetric(stats.Median(values), name)
	}
}
