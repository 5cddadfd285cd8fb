package solver

import "slices"

// closedSquares marks, row after row, the squares of a valid problem that are
// blocked or that a given queen attacks. It is nil for an empty board.
func (p Problem) closedSquares() []bool {
	if p.Empty() {
		return nil
	}
	closed := make([]bool, p.N*p.N)
	mark := func(s Square) { closed[(s.Row-1)*p.N+s.Col-1] = true }
	for _, square := range p.Blocked {
		mark(square)
	}
	for _, queen := range p.Queens {
		for _, direction := range [...]Square{{-1, -1}, {-1, 0}, {-1, 1}, {0, -1}, {0, 1}, {1, -1}, {1, 0}, {1, 1}} {
			for s := queen.moved(direction); p.contains(s); s = s.moved(direction) {
				mark(s)
			}
		}
	}
	return closed
}

func (s Square) moved(by Square) Square {
	return Square{Row: s.Row + by.Row, Col: s.Col + by.Col}
}

// openMasks has a bit for each square that is not closed, in a word for each
// row. The board must be at most maskBits wide.
func (p Problem) openMasks() []uint64 {
	rows := slices.Repeat([]uint64{lowBits(p.N)}, p.N)
	for i, closed := range p.closedSquares() {
		if closed {
			rows[i/p.N] &^= 1 << (i % p.N)
		}
	}
	return rows
}
