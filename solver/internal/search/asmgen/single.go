package main

import (
	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// single is the layout for 16-bit lanes: word f is mask f.
type single struct {
	w writer
}

// highestHoisted is the highest level whose factors fit in 32 registers beside its states.
const highestHoisted = 9

func (single) wordSize() int       { return 2 }
func (single) words(m int) int     { return m + 1 }
func (single) worksAhead(int) bool { return false }
func (l single) minusOne(int) Mem  { return l.w.minusOneBoth }

// fromPrefixes interleaves two vectors of prefixes, in the same way for every mask.
func (l single) fromPrefixes(m int, read func(skip int) prefixVector) []reg.VecVirtual {
	first, second := read(0), read(l.w.size()/entrySize)
	narrowed := func(a, b reg.VecVirtual) reg.VecVirtual {
		VPACKUSDW(b, a, a)
		return a
	}
	state := []reg.VecVirtual{narrowed(first.columns, second.columns)}
	for f := 1; f <= m; f++ {
		state = append(state, narrowed(first.open(f), second.open(f)))
	}
	return state
}

func (l single) childMaker(m int, factorTable reg.Register) makeChildren {
	factorsOf := func(f int) (by factors) {
		for which := range by {
			by[which] = l.w.vector()
			VPBROADCASTW(Mem{Base: factorTable, Disp: (f&^1+which)*entrySize + f%2*l.wordSize()}, by[which])
		}
		return by
	}
	if m <= highestHoisted {
		factorsOf = hoisted(1, m, factorsOf)
	}
	return func(word func(int) Mem, _, bit reg.VecVirtual) []reg.VecVirtual {
		children := []reg.VecVirtual{l.w.vector()}
		l.w.xor(word(0), bit, children[0])
		for f := 1; f < m; f++ {
			children = append(children, l.w.unattacked(word(f), bit, factorsOf(f)))
		}
		return children
	}
}

func (single) tested(state []reg.VecVirtual) []reg.VecVirtual { return state }

func (l single) eitherLastRow(state []reg.VecVirtual) []reg.VecVirtual {
	either := l.w.vector()
	l.w.or(state[1], state[2], either)
	return append([]reg.VecVirtual{state[0], either}, state[3:]...)
}

func (single) tagEachLane(tag reg.VecVirtual) { VPBROADCASTW(tag.AsX(), tag) }

func (l single) separateLastRows(state []reg.VecVirtual, tag reg.VecVirtual) [][]reg.VecVirtual {
	tagged := l.w.vector()
	l.w.or(state[0], tag, tagged)
	return [][]reg.VecVirtual{{state[0], state[1]}, {tagged, state[2]}}
}

// alive does not test the columns field, which is not empty while a row is left.
func (l single) alive(_ int, lanes selector, states []reg.VecVirtual) chosenLanes {
	return lanes.all(l.w.least(states[1:]))
}

func (l single) unusedColumns(first, bit reg.VecVirtual) reg.VecVirtual {
	columns := l.w.vector()
	l.w.xor(bit, first, columns)
	return columns
}

func (single) tableIndex(columns reg.VecVirtual) { VPSRLW(Imm(1), columns, columns) }

func (single) readPair(at Mem, pair reg.GPVirtual) reg.Register {
	first := GP64()
	MOVL(at, pair.As32())
	MOVWLZX(pair.As16(), first.As32())
	return first
}
