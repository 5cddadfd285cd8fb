package main

import (
	. "github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// An instructionSet writes the operations that differ between vector widths.
// Operands are in the assembler's order, with the destination last.
type instructionSet interface {
	name() string
	// size is the bytes in a vector.
	size() int
	vector() reg.VecVirtual
	move(from, to Op)
	and(a, b, to Op)
	or(a, b, to Op)
	xor(a, b, to Op)
	// without computes masks &^ (a | b), and leaves the result in a.
	without(masks Op, a, b reg.VecVirtual)
	// clearIfOverlap clears the 32-bit lanes of v in which a and b have a bit in common.
	clearIfOverlap(a, b, v reg.VecVirtual)
	// firstLanes returns a loader that reads only the first count 32-bit lanes, and zeroes the rest.
	firstLanes(count reg.GPVirtual) func(from Mem) reg.VecVirtual
	// selector writes the set-up that a loop needs in order to select lanes.
	selector(zero reg.VecVirtual) selector
}

// A selector selects lanes and packs them.
type selector interface {
	// high selects the lanes whose highest mask is not empty.
	high(v reg.VecVirtual) chosenLanes
	// all selects the lanes in which no mask is empty.
	all(v reg.VecVirtual) chosenLanes
	// clearUnlessHigh clears v's highest mask in the lanes where test's is empty.
	clearUnlessHigh(test, v reg.VecVirtual)
	copy(from, to chosenLanes)
	// pack stores the selected lanes of each word side by side, and returns their number. What follows
	// them, up to a whole vector, is undefined. It may overwrite chosen.
	pack(chosen chosenLanes, words int, word func(w int) (reg.VecVirtual, Mem)) reg.Register
}

// chosenLanes is a register that says which lanes of a vector are selected.
type chosenLanes reg.Register
