package solver

import "math/bits"

// The last rows take nearly all of a search's time, so they have loops of their own. Mispredicted
// branches are what limits their speed.

// stackSize is a power of two above tailRows, so that index % stackSize needs no bounds check.
const stackSize = 16

// A frame is a row to come back to, with the squares that it has yet to try.
type frame struct {
	masks
	untried uint64
}

// countTail counts the ways to fill the last rows, of which there are 1 to tailRows.
func countTail(at masks) uint64 {
	var stack [stackSize]frame
	var top, count uint64
	untried := at.open()
	for {
		for untried != 0 {
			queen := untried & -untried
			untried ^= queen
			below := at.place(queen)
			open := below.open()
			if open == 0 {
				count += oneIf(below.free == 0)
				continue
			}
			stack[top%stackSize] = frame{at, untried}
			top += oneIf(untried != 0)
			at, untried = below, open
		}
		if top == 0 {
			return count
		}
		top--
		at, untried = stack[top%stackSize].masks, stack[top%stackSize].untried
	}
}

// listTail is like countTail, but also lists the solutions and handles boards that are not empty.
func (s *maskSearch) listTail(row int, at masks) bool {
	for open := s.open(row, at); open != 0; open &= open - 1 {
		s.columns[row] = int32(bits.TrailingZeros64(open) + 1)
		below := at.place(open & -open)
		if below.open() != 0 {
			if !s.listTail(row+1, below) {
				return false
			}
		} else if below.free == 0 && !s.add(s.columns) {
			return false
		}
	}
	return true
}

// oneIf compiles to a flag-setting instruction, not to a branch.
func oneIf(condition bool) uint64 {
	if condition {
		return 1
	}
	return 0
}
