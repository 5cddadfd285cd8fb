//go:build bench

package e2e

import (
	"fmt"
	"strconv"
	"testing"
)

// BenchmarkShortSolves shows that the time of a short solve does not depend on the repeats, and is like a long one's.
func BenchmarkShortSolves(b *testing.B) {
	for _, repeats := range []int{5, 30, 300} {
		b.Run(strconv.Itoa(repeats), func(b *testing.B) {
			in := durableInstallation(b)
			in.scheduler()
			in.worker(1)
			// Each figure is from one batch, whose jobs take turns, so that the machine's own changes of speed cancel out.
			run := func(sizes, methods string) func(of, method string, n int) float64 {
				batch := in.submit("-n", sizes, "-m", methods, "--repeat", strconv.Itoa(repeats))
				in.watchUntilDone(batch, func() {})
				return func(of, method string, n int) float64 {
					return value[float64](in, fmt.Sprintf(`SELECT percentile_cont(0.5) WITHIN GROUP (ORDER BY %s) FROM jobs j
						JOIN problems p ON p.id = j.problem_id WHERE batch_id = %v AND method = '%s' AND n = %d`, of, batch, method, n))
				}
			}
			median := run("7,8,10", "backtrack")
			for _, n := range []int{7, 8, 10} {
				b.ReportMetric(median("1e9 * cpu_seconds / examined", "backtrack", n), fmt.Sprint("ns/square-at-", n))
			}
			median = run("8", "backtrack,permute")
			b.ReportMetric(median("cpu_seconds", "permute", 8)/median("cpu_seconds", "backtrack", 8), "permute/backtrack")
		})
	}
}
