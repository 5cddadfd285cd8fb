package solver

import (
	"cmp"
	"fmt"
	"slices"
)

// A Square is a place on the board.
type Square struct {
	Row, Col int
}

// String writes the square as (row,column).
func (s Square) String() string {
	return fmt.Sprintf("(%d,%d)", s.Row, s.Col)
}

func (s Square) attacks(other Square) bool {
	return s.Row == other.Row || s.Col == other.Col ||
		s.Col-s.Row == other.Col-other.Row || s.Col+s.Row == other.Col+other.Row
}

func attackError(a, b Square) error {
	return fmt.Errorf("the queens at %v and %v attack each other", a, b)
}

// A Problem is an N by N board, perhaps with queens that every solution must
// include and squares that none may use.
type Problem struct {
	N       int
	Queens  []Square
	Blocked []Square
}

// Empty reports whether the board has no given queens and no blocked squares.
func (p Problem) Empty() bool {
	return len(p.Queens) == 0 && len(p.Blocked) == 0
}

// Canonical returns a copy with its squares in reading order and none twice,
// so that problems with the same content are equal.
func (p Problem) Canonical() Problem {
	return Problem{N: p.N, Queens: inReadingOrder(p.Queens), Blocked: inReadingOrder(p.Blocked)}
}

func inReadingOrder(squares []Square) []Square {
	return slices.Compact(slices.SortedFunc(slices.Values(squares), compareSquares))
}

func compareSquares(a, b Square) int {
	return cmp.Or(cmp.Compare(a.Row, b.Row), cmp.Compare(a.Col, b.Col))
}

// Validate returns an error if the board itself is wrong, such as when its given queens attack each
// other. A valid problem may still have no solution.
func (p Problem) Validate() error {
	if p.N < 1 {
		return fmt.Errorf("the board has size %d, but needs at least 1 row", p.N)
	}
	if err := p.checkSquares(); err != nil {
		return err
	}
	p = p.Canonical()
	for _, queen := range p.Queens {
		if _, blocked := slices.BinarySearchFunc(p.Blocked, queen, compareSquares); blocked {
			return blockedError(queen)
		}
	}
	return findAttack(p.Queens)
}

// checkSquares returns an error if a queen or a blocked square is off the board.
func (p Problem) checkSquares() error {
	for _, square := range p.Blocked {
		if !p.contains(square) {
			return p.offBoardError("blocked square", square)
		}
	}
	for _, queen := range p.Queens {
		if !p.contains(queen) {
			return p.offBoardError("queen at", queen)
		}
	}
	return nil
}

func (p Problem) contains(s Square) bool {
	return 1 <= s.Row && s.Row <= p.N && 1 <= s.Col && s.Col <= p.N
}

func (p Problem) offBoardError(what string, s Square) error {
	return fmt.Errorf("the %s %v is off the board: rows and columns run from 1 to %d", what, s, p.N)
}

func blockedError(queen Square) error {
	return fmt.Errorf("the queen at %v is on a blocked square", queen)
}

// findAttack returns an error if two queens attack each other. Its cost depends on the number of
// queens, not on the size of the board.
func findAttack(queens []Square) error {
	type line struct{ direction, offset int }
	holders := make(map[line]Square)
	for _, queen := range queens {
		for direction, offset := range [...]int{queen.Row, queen.Col, queen.Col - queen.Row, queen.Col + queen.Row} {
			if holder, taken := holders[line{direction, offset}]; taken {
				return attackError(holder, queen)
			}
			holders[line{direction, offset}] = queen
		}
	}
	return nil
}

// A Solution is its queens' columns, row by row.
type Solution []int32
