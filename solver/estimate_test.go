package solver_test

import (
	"fmt"
	"testing"
	"time"

	"github.com/nqueens-batch/queens/solver"
)

// coverage is how many of so many estimates hold the published count, each from
// the smallest sample allowed, where an interval is most likely to be wrong.
func coverage(tb testing.TB, method solver.Name, n, trials int) (covered int, meanWidth float64) {
	tb.Helper()
	truth := float64(publishedCount(tb, n))
	for seed := range uint64(trials) {
		estimate, err := solver.EstimateCount(tb.Context(), methodNamed(tb, method), n, 0, seed, solver.Options{})
		if err != nil || estimate.Draws == 0 {
			tb.Fatalf("%d draws, error %v", estimate.Draws, err)
		}
		if estimate.Solutions.Low <= truth && truth <= estimate.Solutions.High {
			covered++
		}
		meanWidth += (estimate.Solutions.High - estimate.Solutions.Low) / truth / float64(trials)
	}
	return covered, meanWidth
}

func TestEstimatesCoverTheTruthAsOftenAsTheyClaim(t *testing.T) {
	// At a true 95%, fewer than 35 of 40 happens about once in 70.
	const trials, fewest = 40, 35
	for _, n := range []int{17, 18} {
		t.Run(fmt.Sprint(n), func(t *testing.T) {
			t.Parallel()
			if covered, width := coverage(t, "colour", n, trials); covered < fewest || width > 0.6 {
				t.Errorf("%d of %d intervals hold the count, and span %.0f%% of it on average", covered, trials, 100*width)
			}
		})
	}
}

func TestNecklaceEstimatesCoverTheTruth(t *testing.T) {
	t.Parallel()
	// At a true 95%, fewer than 8 of 10 happens about once in 90.
	if covered, width := coverage(t, "necklace", 18, 10); covered < 8 || width > 0.8 {
		t.Errorf("%d of 10 intervals hold the count, and span %.0f%% of it on average", covered, 100*width)
	}
}

func TestAMethodWithoutASamplerIsNotEstimated(t *testing.T) {
	_, err := solver.EstimateCount(t.Context(), methodNamed(t, "bitboard"), 8, 0, 1, solver.Options{})
	checkError(t, err, "bitboard cannot be estimated")
}

func TestASmallBoardIsCountedNotSampled(t *testing.T) {
	for n, want := range map[int]float64{1: 1, 3: 0, 8: 92} {
		estimate, err := solver.EstimateCount(t.Context(), methodNamed(t, "colour"), n, time.Second, 1, solver.Options{})
		if err != nil || estimate.Draws != 0 || estimate.Solutions != (solver.Interval{Value: want, Low: want, High: want}) {
			t.Errorf("N = %d: %+v, error %v", n, estimate, err)
		}
	}
}

// BenchmarkEstimateCoverage reports how often the intervals hold the published
// count, and at N = 19 how often they hold the time that the count then takes.
func BenchmarkEstimateCoverage(b *testing.B) {
	for _, n := range []int{18, 19, 20, 21, 22, 23} {
		b.Run(fmt.Sprint("count/N=", n), func(b *testing.B) {
			covered, width := coverage(b, "colour", n, b.N)
			b.ReportMetric(100*float64(covered)/float64(b.N), "%covered")
			b.ReportMetric(100*width, "%wide")
		})
	}
	b.Run("time/N=19", func(b *testing.B) {
		covered, ratio := 0, 0.0
		for seed := range uint64(b.N) {
			estimate, err := solver.EstimateCount(b.Context(), methodNamed(b, "colour"), 19, 200*time.Millisecond, seed, solver.Options{})
			if err != nil {
				b.Fatal(err)
			}
			began := time.Now()
			solvePlanned(b, "colour", plainTask(19, solver.GoalCount))
			took := time.Since(began).Seconds()
			if estimate.CoreSeconds.Low <= took && took <= estimate.CoreSeconds.High {
				covered++
			}
			ratio += estimate.CoreSeconds.Value / took / float64(b.N)
		}
		b.ReportMetric(100*float64(covered)/float64(b.N), "%covered")
		b.ReportMetric(ratio, "predicted/taken")
	})
}
