package main

import (
	. "github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// A layout says how a state's masks lie in words. A word fills a lane, and
// the last word's highest mask is always the row to be placed next.
type layout interface {
	wordSize() int
	// words is how many a state of level m has.
	words(m int) int
	// worksAhead reports whether level m gains by holding two vectors of outcomes, and has the registers.
	worksAhead(m int) bool
	// fromSeeds makes a vector of states. Each read skips that many seeds.
	fromSeeds(m int, read func(skip int) seedVector) []reg.VecVirtual
	// lessOne has -1 wherever the last word has row m.
	lessOne(m int) Mem
	// brancher readies a loop to make the children of level m.
	brancher(m int, factorTable reg.Register) branch
	// alive selects the states of level m that have a square in each row.
	alive(m int, lanes selector, states []reg.VecVirtual) selection
	// unusedColumns has in its highest mask what a last queen on bit leaves of the columns field in first.
	unusedColumns(first, bit reg.VecVirtual) reg.VecVirtual
	// tableIndex turns each lane of unusedColumns into an index.
	tableIndex(columns reg.VecVirtual)
	// readPair loads two words into pair, and returns the first.
	readPair(at Mem, pair reg.GPVirtual) reg.Register
}

// A seedVector is seeds in 32-bit lanes.
type seedVector struct {
	columns reg.VecVirtual
	// open is their open squares in the row of mask f.
	open func(f int) reg.VecVirtual
}

// A branch returns the words of the children that put a queen on bit. It is
// given where the parents' words are, and may spoil last and bit.
type branch func(word func(w int) Mem, last, bit reg.VecVirtual) []reg.VecVirtual

// factors multiply a queen's bit into what she attacks: the low half of one
// product, and the high half of the other.
type factors [2]reg.VecVirtual

// hoisted fetches the factors of words from..to ahead of a loop.
func hoisted(from, to int, fetch func(w int) factors) func(w int) factors {
	held := make([]factors, to)
	for w := from; w < to; w++ {
		held[w] = fetch(w)
	}
	return func(w int) factors { return held[w] }
}
