package solver

import "fmt"

// A Verifier checks solutions to one problem, in time linear in N and without
// allocating. It holds five bits for each row, and is not safe for concurrent use.
type Verifier struct {
	problem Problem
	blocked map[Square]bool
	// taken has a bit for each column, then for each diagonal, then for each
	// antidiagonal.
	taken bitSet
}

// NewVerifier returns a Verifier for a valid problem.
func NewVerifier(p Problem) *Verifier {
	v := &Verifier{
		problem: p.Canonical(),
		blocked: make(map[Square]bool, len(p.Blocked)),
		taken:   make(bitSet, 5*max(p.N, 0)/64+1),
	}
	for _, square := range p.Blocked {
		v.blocked[square] = true
	}
	return v
}

// Verify returns an error if s does not solve the problem. If queens attack each other, the error
// names two that do.
func (v *Verifier) Verify(s Solution) error {
	n := v.problem.N
	if len(s) != n {
		return fmt.Errorf("the board has %d rows, but the solution has %d", n, len(s))
	}
	taken := v.taken
	clear(taken)
	for row, column := range s {
		col := int(column) - 1
		if col < 0 || col >= n {
			return v.problem.offBoardError("queen at", s.queen(row))
		}
		if taken.add(col)|taken.add(2*n+col-row)|taken.add(3*n+col+row) != 0 {
			return attackError(s.firstAttacker(row), s.queen(row))
		}
	}
	return v.verifyGivens(s)
}

func (v *Verifier) verifyGivens(s Solution) error {
	for _, given := range v.problem.Queens {
		if !v.problem.contains(given) || s.queen(given.Row-1) != given {
			return fmt.Errorf("the given queen at %v is missing", given)
		}
	}
	if len(v.blocked) == 0 {
		return nil
	}
	for row := range s {
		if v.blocked[s.queen(row)] {
			return blockedError(s.queen(row))
		}
	}
	return nil
}

// queen returns the square of s[index].
func (s Solution) queen(index int) Square {
	return Square{Row: index + 1, Col: int(s[index])}
}

// firstAttacker returns the topmost queen that attacks s[index], given that one does.
func (s Solution) firstAttacker(index int) Square {
	above := 0
	for !s.queen(above).attacks(s.queen(index)) {
		above++
	}
	return s.queen(above)
}
