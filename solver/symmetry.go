package solver

import (
	"crypto/sha256"
	"encoding/binary"
	"reflect"
	"slices"
)

// A symmetry is one of the eight rotations and reflections of a square.
type symmetry struct{ transposed, upsideDown, mirrored bool }

func (sym symmetry) apply(s Square, n int) Square {
	if sym.transposed {
		s.Row, s.Col = s.Col, s.Row
	}
	if sym.upsideDown {
		s.Row = n + 1 - s.Row
	}
	if sym.mirrored {
		s.Col = n + 1 - s.Col
	}
	return s
}

// symmetriesOf lists the symmetries that leave a problem unchanged, other than the identity.
func symmetriesOf(problem Problem) []symmetry {
	var symmetries []symmetry
	for flags := 1; flags < 8; flags++ {
		sym := symmetry{flags&1 != 0, flags&2 != 0, flags&4 != 0}
		image := problem.Canonical()
		for _, squares := range [][]Square{image.Queens, image.Blocked} {
			for i := range squares {
				squares[i] = sym.apply(squares[i], problem.N)
			}
		}
		if reflect.DeepEqual(image.Canonical(), problem.Canonical()) {
			symmetries = append(symmetries, sym)
		}
	}
	return symmetries
}

// UniqueFilter returns a function that accepts one solution from each set of solutions that the
// problem's own rotations and reflections turn into each other. Call that function once for each
// valid solution, from one goroutine.
//
// Set complete if it will be given every solution. It then accepts the lexicographically least of
// each set, and its memory does not grow. An incomplete list may lack that solution, so otherwise
// it accepts the first of each set that it sees, and remembers the set.
func UniqueFilter(problem Problem, complete bool) func(Solution) bool {
	symmetries := symmetriesOf(problem)
	least, image := make(Solution, problem.N), make(Solution, problem.N)
	seen := map[[sha256.Size]byte]bool{}
	return func(solution Solution) bool {
		copy(least, solution)
		for _, sym := range symmetries {
			for row, column := range solution {
				queen := sym.apply(Square{Row: row + 1, Col: int(column)}, problem.N)
				image[queen.Row-1] = int32(queen.Col)
			}
			if slices.Compare(image, least) < 0 {
				if complete {
					return false
				}
				least, image = image, least
			}
		}
		if complete || len(symmetries) == 0 {
			return true
		}
		encoded, _ := binary.Append(nil, binary.BigEndian, []int32(least)) // fails only for types of no fixed size
		key := sha256.Sum256(encoded)
		first := !seen[key]
		seen[key] = true
		return first
	}
}
