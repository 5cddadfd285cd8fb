package solver

// A Square is a place on the board.
type Square struct {
	Row, Col int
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

// A Solution is its queens' columns, row by row.
type Solution []int32
