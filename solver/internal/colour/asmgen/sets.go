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
	// without clears from masks the bits of a and of b. The result replaces a.
	without(masks Op, a, b reg.VecVirtual)
	// firstLanes returns a loader that reads only the first count 32-bit lanes, and zeroes the rest.
	firstLanes(count reg.GPVirtual) func(from Mem) reg.VecVirtual
	// selector readies a loop to select lanes.
	selector(zero reg.VecVirtual) selector
}

// A selector picks lanes and packs them.
type selector interface {
	// high selects the lanes whose highest mask is not empty.
	high(v reg.VecVirtual) selection
	// all selects the lanes in which no mask is empty.
	all(v reg.VecVirtual) selection
	// clearUnlessHigh clears v's highest mask in the lanes where test's is empty.
	clearUnlessHigh(test, v reg.VecVirtual)
	copy(from, to selection)
	// pack stores the selected lanes of each word side by side, and returns
	// their number. What follows them, up to a whole vector, is undefined.
	// It uses up the selection.
	pack(chosen selection, words int, word func(w int) (reg.VecVirtual, Mem)) reg.Register
}

// A selection is a register that names some of a vector's lanes.
type selection reg.Register
