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
			in.watchUntilDone(in.submit("-n", "7,8,10", "-m", "backtrack", "--repeat", strconv.Itoa(repeats)), func() {})
			in.watchUntilDone(in.submit("-n", "8", "-m", "permute", "--repeat", strconv.Itoa(repeats)), func() {})
			median := func(of, method string, n int) float64 {
				return value[float64](in, fmt.Sprintf(`SELECT percentile_cont(0.5) WITHIN GROUP (ORDER BY %s)
					FROM jobs j JOIN problems p ON p.id = j.problem_id WHERE method = '%s' AND n = %d`, of, method, n))
			}
			for _, n := range []int{7, 8, 10} {
				b.ReportMetric(median("1e9 * cpu_seconds / examined", "backtrack", n), fmt.Sprint("ns/square-at-", n))
			}
			b.ReportMetric(median("cpu_seconds", "permute", 8)/median("cpu_seconds", "backtrack", 8), "permute/backtrack")
		})
	}
}
