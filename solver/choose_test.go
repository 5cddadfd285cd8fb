package solver_test

import (
	"testing"

	"github.com/nqueens-batch/queens/solver"
)

func TestBitboardIsTheFastestClassicMethod(t *testing.T) {
	t.Parallel()
	var methods []solver.Method
	for _, name := range classicNames {
		methods = append(methods, methodNamed(t, name))
	}
	for _, goal := range everyGoal {
		for task := plainTask(1, goal); task.Problem.N <= 64; task.Problem.N++ {
			for _, task.Limit = range []int64{0, 1000} {
				if got, ok := solver.Fastest(methods, task); !ok || got.Describe().Name != "bitboard" {
					t.Errorf("%+v: fastest is %T", task, got)
				}
			}
		}
	}
}

// priced is a method with another cost.
type priced struct {
	solver.Method
	cost float64
}

func (p priced) Cost(solver.Task) float64 { return p.cost }

func TestFastest(t *testing.T) {
	t.Parallel()
	for name, test := range map[string]struct {
		n                   int
		backtrack, bitboard float64
		want                solver.Name
	}{
		"lowest cost":              {8, 1, 2, "backtrack"},
		"known beats unknown":      {8, 1e9, 0, "backtrack"},
		"later wins a tie":         {8, 1, 1, "bitboard"},
		"later wins among unknown": {8, 0, 0, "bitboard"},
		"only what fits":           {100, 2, 1, "backtrack"},
		"nothing fits":             {2000, 1, 1, ""},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			var got solver.Name
			methods := []solver.Method{
				priced{methodNamed(t, "backtrack"), test.backtrack},
				priced{methodNamed(t, "bitboard"), test.bitboard},
			}
			if method, ok := solver.Fastest(methods, plainTask(test.n, solver.GoalFirst)); ok {
				got = method.Describe().Name
			}
			if got != test.want {
				t.Errorf("fastest is %q, want %q", got, test.want)
			}
		})
	}
}

func TestFindAnUnknownName(t *testing.T) {
	t.Parallel()
	if method, ok := solver.Find(solver.Methods(), "guess"); ok {
		t.Errorf("found %T", method)
	}
}

func TestTheDefaultCountIsTheFastestMethodAtThatSize(t *testing.T) {
	for n, want := range map[int]solver.Name{4: "bitboard", 8: "bitboard", 12: "colour", 16: "colour", 18: "necklace", 27: "colour", 28: "necklace", 32: "necklace"} {
		if got, _ := solver.Fastest(solver.Methods(), plainTask(n, solver.GoalCount)); got.Describe().Name != want {
			t.Errorf("N = %d is counted by %s, want %s", n, got.Describe().Name, want)
		}
	}
}
