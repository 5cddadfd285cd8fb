// Package verify reads the solutions that others print, and checks them. Reading and checking are
// apart: what a text says is settled by its form alone, never by which reading would be valid.
package verify

import (
	"fmt"
	"slices"

	"github.com/nqueens-batch/queens/solver"
)

// A Shape is a way to write a solution.
type Shape string

// The shapes.
const (
	ShapeList    Shape = "list"    // the column of each row's queen
	ShapeSquares Shape = "squares" // each queen's row and column
	ShapeGrid    Shape = "grid"    // a mark for every square
)

// Shapes lists every shape.
var Shapes = []Shape{ShapeList, ShapeSquares, ShapeGrid}

// A Board is what a text gives as a solution. It has not been checked.
type Board struct {
	Line  int
	Shape Shape
	// Columns is 1-based however it was written. Its memory may be reused for the next board.
	Columns   solver.Solution
	ZeroBased bool
	// MayHaveSerial is set for a list whose first number could also be a serial number or an unused slot.
	MayHaveSerial bool
	// Invalid is set for squares or a grid without exactly one queen in each row.
	Invalid error
}

// place puts the queens on n rows.
func (b *Board) place(n int, queens []solver.Square) {
	b.Columns = make(solver.Solution, n)
	for _, queen := range queens {
		other := solver.Square{Row: queen.Row, Col: int(b.Columns[queen.Row-1])}
		if other.Col != 0 && b.Invalid == nil {
			b.Invalid = fmt.Errorf("the queens at %v and %v attack each other", other, queen)
		}
		b.Columns[queen.Row-1] = int32(queen.Col)
	}
	empty := slices.Index(b.Columns, 0)
	if empty >= 0 && b.Invalid == nil {
		b.Invalid = fmt.Errorf("row %d has no queen", empty+1)
	}
}
