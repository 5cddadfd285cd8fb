package verify

import (
	"slices"

	"github.com/nqueens-batch/queens/solver"
)

// A squaresReader makes boards of pairs of a row and a column.
type squaresReader struct {
	out     *Reader
	written []writtenSquare
}

type writtenSquare struct{ row, col, line int }

func (s *squaresReader) add(rowsAndColumns []int32) {
	line := s.out.line
	if least := slices.Min(rowsAndColumns); least < 0 {
		s.out.refuse(line, "%d is on no board: rows and columns count from 0 or 1", least)
		return
	}
	for pair := range slices.Chunk(rowsAndColumns, 2) {
		s.written = append(s.written, writtenSquare{row: int(pair[0]), col: int(pair[1]), line: line})
	}
}

// end makes one board of the squares so far, or several if there are enough. Rows count from 0 if any row is 0, and likewise columns.
func (s *squaresReader) end() {
	written := s.written
	s.written = nil
	if len(written) == 0 {
		return
	}
	firstRow, firstCol, lastRow, lastCol := 1, 1, 0, 0
	for _, square := range written {
		firstRow, lastRow = min(firstRow, square.row), max(lastRow, square.row)
		firstCol, lastCol = min(firstCol, square.col), max(lastCol, square.col)
	}
	n := 1 + max(lastRow-firstRow, lastCol-firstCol)
	perBoard := len(written)
	if perBoard >= 2*n && n >= smallestSolved {
		perBoard = n
	}
	for squares := range slices.Chunk(written, perBoard) {
		board := Board{Line: squares[0].line, Shape: ShapeSquares}
		if len(squares) < n-1 {
			s.out.refuse(board.Line, "only %d squares begin here, for a board of %d rows: keep each board's squares together", len(squares), n)
			return
		}
		var queens []solver.Square
		for _, square := range squares {
			queens = append(queens, solver.Square{Row: square.row - firstRow + 1, Col: square.col - firstCol + 1})
		}
		board.ZeroBased = firstRow == 0 || firstCol == 0
		board.place(n, queens)
		s.out.emit(board)
	}
}
