package app

import (
	"crypto/sha256"
	"encoding/binary"
	"reflect"
	"slices"

	"github.com/nqueens-batch/queens/solver"
)

// A turn is one of the eight rotations and reflections of a square.
type turn struct{ transposed, upsideDown, mirrored bool }

func (t turn) of(s solver.Square, n int) solver.Square {
	if t.transposed {
		s.Row, s.Col = s.Col, s.Row
	}
	if t.upsideDown {
		s.Row = n + 1 - s.Row
	}
	if t.mirrored {
		s.Col = n + 1 - s.Col
	}
	return s
}

// turnsOf lists the turns that leave a problem as it is, other than no turn at all.
func turnsOf(problem solver.Problem) []turn {
	var turns []turn
	for flags := 1; flags < 8; flags++ {
		t := turn{flags&1 != 0, flags&2 != 0, flags&4 != 0}
		image := problem.Canonical()
		for _, squares := range [][]solver.Square{image.Queens, image.Blocked} {
			for i := range squares {
				squares[i] = t.of(squares[i], problem.N)
			}
		}
		if reflect.DeepEqual(image.Canonical(), problem.Canonical()) {
			turns = append(turns, t)
		}
	}
	return turns
}

// uniqueFilter passes one of each set of solutions that the problem's own
// symmetries turn into each other. Of a complete list it passes the least, and
// so needs no memory. A partial list may lack that one, so there it passes the
// first that it sees.
func uniqueFilter(problem solver.Problem, complete bool) func(solver.Solution) bool {
	turns := turnsOf(problem)
	least, image := make(solver.Solution, problem.N), make(solver.Solution, problem.N)
	seen := map[[sha256.Size]byte]bool{}
	return func(solution solver.Solution) bool {
		copy(least, solution)
		for _, t := range turns {
			for row, column := range solution {
				queen := t.of(solver.Square{Row: row + 1, Col: int(column)}, problem.N)
				image[queen.Row-1] = int32(queen.Col)
			}
			if slices.Compare(image, least) < 0 {
				if complete {
					return false
				}
				least, image = image, least
			}
		}
		if complete || len(turns) == 0 {
			return true
		}
		encoded, _ := binary.Append(nil, binary.BigEndian, []int32(least)) // fails only for types of no fixed size
		key := sha256.Sum256(encoded)
		first := !seen[key]
		seen[key] = true
		return first
	}
}
