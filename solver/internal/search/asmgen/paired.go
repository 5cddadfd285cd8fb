package main

import (
	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// paired is the layout for 32-bit lanes. Word w has mask 2w in its low half and
// mask 2w+1 in its high half; a last mask with no partner fills both.
type paired struct {
	w writer
}

// These are the most that 16 vector registers allow.
const (
	fewPairs           = 2 // the most words in a child whose factors stay in registers
	highestPairedAhead = 6
)

func (paired) wordSize() int         { return 4 }
func (paired) words(m int) int       { return m/2 + 1 }
func (paired) worksAhead(m int) bool { return m <= highestPairedAhead }

func (l paired) fromPrefixes(m int, read func(skip int) prefixVector) []reg.VecVirtual {
	prefixes := read(0)
	state := []reg.VecVirtual{prefixes.columns}
	for f := 1; f <= m; f++ {
		open := prefixes.open(f)
		if f%2 == 0 {
			state = append(state, open)
			continue
		}
		VPSLLD(Imm(16), open, open)
		l.w.or(open, state[f/2], state[f/2])
	}
	if m%2 == 0 {
		VPSHUFB(l.w.copyLow, state[m/2], state[m/2])
	}
	return state
}

func (l paired) minusOne(m int) Mem {
	if m%2 == 0 {
		return l.w.minusOneBoth
	}
	return l.w.minusOneHigh
}

func (l paired) childMaker(m int, factorTable reg.Register) makeChildren {
	factorsOf := func(w int) factors {
		at := Mem{Base: factorTable, Disp: 2 * w * entrySize}
		return factors{l.w.broadcast(at), l.w.broadcast(at.Offset(entrySize))}
	}
	top, words := m/2, l.words(m-1)
	if words <= fewPairs {
		factorsOf = hoisted(0, words, factorsOf)
	}
	return func(word func(int) Mem, last, bit reg.VecVirtual) []reg.VecVirtual {
		children := make([]reg.VecVirtual, words)
		if m%2 == 1 {
			VPSHUFB(l.w.copyHigh, bit, bit)
			VPSHUFB(l.w.copyLow, last, last)
			children[top] = l.w.unattacked(last, bit, factorsOf(top))
		}
		for w := range top {
			children[w] = l.w.unattacked(word(w), bit, factorsOf(w))
		}
		return children
	}
}

func (paired) tested(state []reg.VecVirtual) []reg.VecVirtual { return state }

// eitherLastRow merges mask 2 into mask 1, and replaces mask 2 with mask 3.
func (l paired) eitherLastRow(state []reg.VecVirtual) []reg.VecVirtual {
	first, second := l.w.vector(), l.w.vector()
	VPSLLD(Imm(16), state[1], first)
	l.w.or(state[0], first, first)
	VPSHUFB(l.w.copyHigh, state[1], second)
	return append([]reg.VecVirtual{first, second}, state[2:]...)
}

func (paired) tagEachLane(tag reg.VecVirtual) { VPBROADCASTD(tag.AsX(), tag) }

func (l paired) separateLastRows(state []reg.VecVirtual, tag reg.VecVirtual) [][]reg.VecVirtual {
	// Flipping the bits in which the high halves differ replaces the first row with the second.
	second := l.w.vector()
	l.w.xor(state[0], state[1], second)
	l.w.and(l.w.minusOneHigh, second, second)
	l.w.xor(state[0], second, second)
	l.w.or(tag, second, second)
	return [][]reg.VecVirtual{{state[0]}, {second}}
}

func (l paired) alive(m int, lanes selector, states []reg.VecVirtual) chosenLanes {
	// The columns field is not empty while a row is left, and on these levels every row is in a high
	// half.
	if m <= 2 {
		return lanes.high(l.w.least(states))
	}
	return lanes.all(l.w.least(states))
}

func (l paired) unusedColumns(first, bit reg.VecVirtual) reg.VecVirtual {
	columns := l.w.vector()
	VPSLLD(Imm(16), first, columns)
	l.w.xor(bit, columns, columns)
	return columns
}

func (paired) tableIndex(columns reg.VecVirtual) { VPSRLD(Imm(17), columns, columns) }

func (paired) readPair(at Mem, pair reg.GPVirtual) reg.Register {
	first := GP64()
	MOVQ(at, pair)
	MOVL(pair.As32(), first.As32())
	return first
}
