package main

import (
	. "github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// A layout says how a state's masks are arranged in words. A word fills one lane of a vector. The
// highest mask of the last word is always the row to fill next.
type layout interface {
	wordSize() int
	// words is the number of words in a state of level m.
	words(m int) int
	// worksAhead reports whether level m should compute each vector before it stores the previous one.
	worksAhead(m int) bool
	// fromPrefixes makes a vector of states. read loads a vector of prefixes, after skipping that
	// many.
	fromPrefixes(m int, read func(skip int) prefixVector) []reg.VecVirtual
	// minusOne is a constant with -1 in each place where the last word holds row m.
	minusOne(m int) Mem
	// childMaker writes the set-up for making the children of level m, and returns what makes them.
	childMaker(m int, factorTable reg.Register) makeChildren
	// tested returns the words that must have no empty mask if a state is to be kept.
	tested(state []reg.VecVirtual) []reg.VecVirtual
	// eitherLastRow is tested for a forked search: one of masks 1 and 2 may be empty.
	eitherLastRow(state []reg.VecVirtual) []reg.VecVirtual
	// tagEachLane copies the lowest mask of a vector to where each state has its columns field.
	tagEachLane(tag reg.VecVirtual)
	// separateLastRows makes two states of level 1 from one of level 2: one for each of its rows. The
	// second has the tag added to its columns field.
	separateLastRows(state []reg.VecVirtual, tag reg.VecVirtual) [][]reg.VecVirtual
	// alive selects the states of level m that have an open square in every row.
	alive(m int, lanes selector, states []reg.VecVirtual) chosenLanes
	// unusedColumns removes the last queen's bit from the columns field, which is in first. The result
	// is in the highest mask of each lane.
	unusedColumns(first, bit reg.VecVirtual) reg.VecVirtual
	// tableIndex turns each lane of unusedColumns into an index.
	tableIndex(columns reg.VecVirtual)
	// readPair loads two words into pair, and returns the first.
	readPair(at Mem, pair reg.GPVirtual) reg.Register
}

// A prefixVector holds one prefix in each 32-bit lane.
type prefixVector struct {
	columns reg.VecVirtual
	// open returns their open squares in the row of mask f.
	open func(f int) reg.VecVirtual
}

// A makeChildren returns the words of the children that have a queen on bit. word gives the
// addresses of the parents' words. It may overwrite last and bit.
type makeChildren func(word func(w int) Mem, last, bit reg.VecVirtual) []reg.VecVirtual

// factors turn a queen's bit into the squares that it attacks: the low half of its product with the
// first, and the high half of its product with the second.
type factors [2]reg.VecVirtual

// hoisted loads the factors of words from..to into registers once, before a loop.
func hoisted(from, to int, fetch func(w int) factors) func(w int) factors {
	held := make([]factors, to)
	for w := from; w < to; w++ {
		held[w] = fetch(w)
	}
	return func(w int) factors { return held[w] }
}
