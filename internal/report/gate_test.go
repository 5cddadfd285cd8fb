package report

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/nqueens-batch/queens/store"
)

// noise models a runner: log-normal jitter, and now and then a run that a
// neighbour slows by up to half.
type noise struct{ jitter, outliers float64 }

func (n noise) draw(random *rand.Rand) float64 {
	factor := math.Exp(n.jitter * random.NormFloat64())
	if random.Float64() < n.outliers {
		factor *= 1 + random.Float64()/2
	}
	return factor
}

func TestGateErrorRates(t *testing.T) {
	const trials = 200
	cases := map[string]struct {
		noise
		rows, repeats int
	}{
		"quiet machine, 1 row, 6 runs":           {noise{0.02, 0.01}, 1, 6},
		"shared runner, 4 rows, 10 runs":         {noise{0.05, 0.05}, 4, 10},
		"sharedMachine runner, 10 rows, 20 runs": {noise{0.10, 0.10}, 10, 20},
	}
	for name, c := range cases {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			random := rand.New(rand.NewPCG(1, 2))
			// Only the first row is slowed, which is the hardest case to catch.
			side := func(slowdown float64) (runs []store.Job) {
				for row := range c.rows {
					for range c.repeats {
						runs = append(runs, runsOf("bitboard", 4+row, 100*slowdown*c.draw(random))...)
					}
					slowdown = 1
				}
				return runs
			}
			failures := func(slowdown float64) (failed int) {
				for range trials {
					switch compared(t, side(1), side(slowdown), tenPercent).Gate.Result {
					case Failed:
						failed++
					case Unable:
						t.Fatal("the gate cannot decide")
					case Passed:
					}
				}
				return failed
			}
			falseAlarms, caught := failures(1), failures(1.3)
			t.Logf("of %d trials: %d false alarms, %d slowdowns caught", trials, falseAlarms, caught)
			if falseAlarms > trials*5/100 || caught < trials*90/100 {
				t.Error("want at most 5% false alarms, and at least 90% caught")
			}
		})
	}
}
