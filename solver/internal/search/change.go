package search

// A Change is made to each prefix as it is loaded: it moves the prefix, and may add one queen. That
// lets one list of prefixes serve many searches. A nil change leaves the prefixes as they are.
//
// It is an array so that the generated loops can read it.
type Change [5]uint32

// The elements of a Change: how far to shift the diagonals, and the added queen's diagonals.
const (
	sumsLeft = iota
	diffsLeft
	diffsRight
	queenSum
	queenDiff
)

// Move returns the change that moves a prefix down and to the right. The prefix must be on even
// rows, right must be even, and the moved queens must be on a board of size [MaxN].
func Move(down, right int) Change {
	diffs := right/2 + diffShift(down, 0) - diffShift(0, 0)
	return Change{sumsLeft: uint32(right/2 + sumShift(down, 0)), diffsLeft: uint32(max(diffs, 0)), diffsRight: uint32(max(-diffs, 0))}
}

// AddQueen makes the change add a queen in that row of column −1, which is the odd column just left
// of the board. Prefixes that attack that square are dropped.
func (c *Change) AddQueen(row int) {
	// A diagonal that is shifted out has no square on the board.
	c[queenSum], c[queenDiff] = 1<<sumShift(row, 1)>>1, 1<<diffShift(row, 1)>>1
}

// apply returns the diagonals of the changed prefix, and false if it attacks the added queen.
func (c *Change) apply(sums, diffs uint32) (uint32, uint32, bool) {
	if c == nil {
		return sums, diffs, true
	}
	sums, diffs = sums<<(c[sumsLeft]&31), diffs<<(c[diffsLeft]&31)>>(c[diffsRight]&31)
	return sums | c[queenSum], diffs | c[queenDiff], sums&c[queenSum]|diffs&c[queenDiff] == 0
}
