package report

import (
	"math"

	"github.com/nqueens-batch/queens/internal/render"
	"github.com/nqueens-batch/queens/internal/stats"

	"github.com/nqueens-batch/queens/solver"
)

const (
	// The factor itself grows with N, so only the largest sizes are used to predict the next ones.
	fittedSizes    = 3
	predictedSizes = 3
)

// A Growth is how one method's time rises with N on empty boards.
type Growth struct {
	Method solver.Name `json:"method"`
	Goal   solver.Goal `json:"goal"`
	Conditions
	// Factor multiplies the time whenever N rises by 1, from FromN to ToN.
	Factor      float64      `json:"factor"`
	FromN       int          `json:"from_n"`
	ToN         int          `json:"to_n"`
	Predictions []Prediction `json:"predictions"`
}

// A Prediction is the time that a size would take if the growth held.
type Prediction struct {
	N       int     `json:"n"`
	Seconds float64 `json:"seconds"`
}

// curve is what the row shares with those that differ from it in their problem alone.
func (r Row) curve() setting {
	r.Workload = r.identity()
	r.Problem, r.N = 0, 0
	if r.Looping != Cold {
		r.Looping = "" // its curve goes on through the sizes that are not short
	}
	return r.setting()
}

// growthOf leaves out searches that stop early, whose times jump about with N, and programs, whose times are mostly start-up.
func growthOf(rows []Row) []Growth {
	var growths []Growth
	plain := where(rows, func(row Row) bool { return row.comparable() && row.Board == "" && row.Looping != Cold && !row.Program })
	for _, curve := range groupBy(plain, Row.curve) {
		last := curve[len(curve)-1]
		if len(curve) < 2 || last.Goal == solver.GoalFirst || last.Limit != 0 || last.Units != "" {
			continue
		}
		fitted := curve[max(0, len(curve)-fittedSizes):]
		sizes := render.Map(fitted, func(row Row) float64 { return float64(row.N) })
		medians := render.Map(fitted, Row.atLeast)
		growth := Growth{
			Method: last.Method, Goal: last.Goal, Conditions: last.curve().Conditions,
			Factor: stats.GrowthFactor(sizes, medians), FromN: fitted[0].N, ToN: last.N,
		}
		if math.IsNaN(growth.Factor) {
			continue
		}
		for step := 1; step <= predictedSizes; step++ {
			growth.Predictions = append(growth.Predictions, Prediction{last.N + step, *last.Median * math.Pow(growth.Factor, float64(step))})
		}
		growths = append(growths, growth)
	}
	return growths
}
