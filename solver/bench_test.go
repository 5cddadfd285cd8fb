package solver_test

import (
	"fmt"
	"strconv"
	"testing"
	"time"

	"github.com/nqueens-batch/queens/solver"
)

func BenchmarkSolve(b *testing.B) {
	for _, name := range classicNames {
		large := map[solver.Name]int{"backtrack": 11, "permute": 10, "bitboard": 14}[name]
		for _, goal := range everyGoal {
			for _, n := range []int{4, 8, large} {
				b.Run(fmt.Sprintf("method=%s/goal=%s/n=%d", name, goal, n), func(b *testing.B) {
					method, task := methodNamed(b, name), plainTask(n, goal)
					whole := method.Split(task, 1)[0]
					b.ReportAllocs()
					for b.Loop() {
						if _, err := solver.Run(b.Context(), method, task, whole, solver.Options{}); err != nil {
							b.Fatal(err)
						}
					}
					b.ReportMetric(whole.Cost*1e9, "predicted-ns/op")
				})
			}
		}
	}
}

func BenchmarkSplitIntoAMillion(b *testing.B) {
	for _, n := range []int{22, 27, 32, 64} {
		b.Run(strconv.Itoa(n), func(b *testing.B) {
			method := methodNamed(b, "bitboard")
			for b.Loop() {
				method.Split(plainTask(n, solver.GoalCount), 1_000_000)
			}
		})
	}
}

func BenchmarkStop(b *testing.B) {
	for _, task := range endlessTasks {
		b.Run(task.String(), func(b *testing.B) {
			var worst time.Duration
			for b.Loop() {
				worst = max(worst, task.interrupt(b, 50*time.Millisecond))
			}
			b.ReportMetric(worst.Seconds()*1e3, "worst-ms-late")
		})
	}
}

func BenchmarkVerify(b *testing.B) {
	for _, n := range []int{16, 30_000_000} {
		b.Run(strconv.Itoa(n), func(b *testing.B) {
			board, verifier := staircase(n), solver.NewVerifier(solver.Problem{N: n})
			b.ReportAllocs()
			for b.Loop() {
				if err := verifier.Verify(board); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}
