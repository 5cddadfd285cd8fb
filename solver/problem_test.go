package solver_test

import (
	"slices"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/nqueens-batch/queens/solver"
)

// squares reads its arguments as row, column, row, column and so on.
func squares(coordinates ...int) []solver.Square {
	var list []solver.Square
	for pair := range slices.Chunk(coordinates, 2) {
		list = append(list, solver.Square{Row: pair[0], Col: pair[1]})
	}
	return list
}

func TestValidate(t *testing.T) {
	t.Parallel()
	for name, test := range map[string]struct {
		n               int
		queens, blocked []solver.Square
		want            string
	}{
		"empty":             {n: 1},
		"givens":            {8, squares(4, 4, 5, 2), squares(1, 1, 8, 8), ""},
		"no completion":     {8, squares(1, 1, 2, 3), nil, ""},
		"a queen twice":     {8, squares(4, 4, 4, 4), nil, ""},
		"no board":          {0, nil, nil, "at least 1"},
		"row 0":             {8, squares(0, 4), nil, "(0,4) is off the board: rows and columns run from 1 to 8"},
		"row 9":             {8, squares(9, 1), nil, "1 to 8"},
		"column 9":          {8, squares(1, 9), nil, "1 to 8"},
		"blocked off board": {8, nil, squares(3, 0), "blocked square (3,0) is off the board"},
		"row":               {8, squares(2, 7, 2, 1), nil, "(2,1) and (2,7) attack"},
		"column":            {8, squares(1, 3, 2, 5, 6, 3), nil, "(1,3) and (6,3) attack"},
		"diagonal":          {8, squares(1, 2, 4, 5), nil, "(1,2) and (4,5) attack"},
		"antidiagonal":      {8, squares(8, 1, 1, 8), nil, "(1,8) and (8,1) attack"},
		"queen on blocked":  {8, squares(3, 3), squares(5, 5, 3, 3, 1, 1), "(3,3) is on a blocked square"},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			checkError(t, solver.Problem{N: test.n, Queens: test.queens, Blocked: test.blocked}.Validate(), test.want)
		})
	}
}

func TestCanonical(t *testing.T) {
	t.Parallel()
	given := solver.Problem{N: 8, Queens: []solver.Square{}, Blocked: squares(5, 2, 1, 7, 5, 1, 1, 7)}
	want := solver.Problem{N: 8, Blocked: squares(1, 7, 5, 1, 5, 2)}
	if diff := cmp.Diff(want, given.Canonical()); diff != "" {
		t.Error(diff)
	}
	if !slices.Equal(given.Blocked, squares(5, 2, 1, 7, 5, 1, 1, 7)) {
		t.Errorf("the caller's squares became %v", given.Blocked)
	}
}

func TestPublished(t *testing.T) {
	t.Parallel()
	for name, test := range map[string]struct {
		problem solver.Problem
		want    string
	}{
		"no solutions": {solver.Problem{N: 3}, "0"},
		"past 2^53":    {solver.Problem{N: 26}, "22317699616364044"},
		"the largest":  {solver.Problem{N: 27}, "234907967154122528"},
		"unknown":      {solver.Problem{N: 28}, ""},
		"no board":     {solver.Problem{N: 0}, ""},
		"not empty":    {solver.Problem{N: 8, Blocked: squares(1, 1)}, ""},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			count, ok := solver.Published(test.problem)
			if ok != (test.want != "") || ok && count.String() != test.want {
				t.Errorf("got %v, %t; want %q", count, ok, test.want)
			}
		})
	}
}
