package boardfile

import (
	"fmt"
	"slices"

	"github.com/nqueens-batch/queens/solver"
)

type writtenSquare struct{ row, col, line int }

func (r *SolutionReader) addSquares(line int, numbers []int32) {
	if r.endGrid(); slices.Min(numbers) < 0 {
		r.fail(line, "%d is on no board: rows and columns count from 0 or 1", slices.Min(numbers))
	}
	for pair := range slices.Chunk(numbers, 2) {
		r.squares = append(r.squares, writtenSquare{int(pair[0]), int(pair[1]), line})
	}
}

// endSquares emits the squares so far as one board, or as several if there are enough. Rows count from 0 if any row is 0, and likewise columns.
func (r *SolutionReader) endSquares() {
	squares, first, last := r.squares, writtenSquare{row: 1, col: 1}, writtenSquare{}
	for _, s := range squares {
		first.row, first.col, last.row, last.col = min(first.row, s.row), min(first.col, s.col), max(last.row, s.row), max(last.col, s.col)
	}
	n, perBoard := 1+max(last.row-first.row, last.col-first.col), max(len(squares), 1)
	if r.squares = nil; perBoard >= 2*n && n >= smallestSolved {
		perBoard = n
	}
	for board := range slices.Chunk(squares, perBoard) {
		if len(board) < n-1 || r.stopped {
			r.fail(board[0].line, "only %d squares begin here, for a board of %d rows: keep each board's squares together, or give --as list", len(board), n)
			return
		}
		var queens []solver.Square
		for _, s := range board {
			queens = append(queens, solver.Square{Row: s.row - first.row + 1, Col: s.col - first.col + 1})
		}
		r.emitQueens(ParsedSolution{Line: board[0].line, Shape: ShapeSquares, ZeroBased: first.row*first.col == 0}, n, queens)
	}
}

// emitQueens lists the queens of an n by n board by row. It is invalid unless each row has exactly one.
func (r *SolutionReader) emitQueens(solution ParsedSolution, n int, queens []solver.Square) {
	solution.Columns = make(solver.Solution, n)
	for _, queen := range queens {
		if other := int(solution.Columns[queen.Row-1]); other != 0 && solution.Invalid == nil {
			solution.Invalid = fmt.Errorf("the queens at %v and %v attack each other", solver.Square{Row: queen.Row, Col: other}, queen)
		}
		solution.Columns[queen.Row-1] = int32(queen.Col)
	}
	if empty := slices.Index(solution.Columns, 0); empty >= 0 && solution.Invalid == nil {
		solution.Invalid = fmt.Errorf("row %d has no queen", empty+1)
	}
	r.emit(solution)
}
