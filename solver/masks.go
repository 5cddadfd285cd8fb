package solver

// maskBits is the widest board that masks can describe.
const maskBits = 64

// masks describes which squares of a row the queens above it attack. Bit 0 is column 1.
type masks struct {
	// free is the columns without a queen.
	free uint64
	// rightward and leftward are the squares attacked along the diagonals that
	// run down to the right and down to the left.
	rightward, leftward uint64
}

func emptyMasks(n int) masks {
	return masks{free: lowBits(n)}
}

func lowBits(count int) uint64 {
	return 1<<count - 1
}

// open returns the row's safe squares.
func (m masks) open() uint64 {
	return m.free &^ (m.rightward | m.leftward)
}

// place returns the next row's masks, given the bit of this row's queen.
func (m masks) place(queen uint64) masks {
	return masks{free: m.free ^ queen, rightward: (m.rightward | queen) << 1, leftward: (m.leftward | queen) >> 1}
}
