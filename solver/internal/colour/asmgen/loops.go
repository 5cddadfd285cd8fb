package main

import (
	"fmt"

	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// fewWords is the most words in a child whose factors can stay in registers.
const fewWords = 3

func (g generator) load() {
	g.function("load", "func(m int, level *uint32, sums, diffs, starts []uint32, shifts *[16][2]uint32, all uint32, length int) int")
	level, shifts, length := argument("level"), argument("shifts"), argument("length")
	var fields [3]reg.Register
	for f, name := range []string{"sums", "diffs", "starts"} {
		fields[f] = Load(Param(name).Base(), GP64())
	}
	end, i := Load(Param("sums").Len(), GP64()), GP64()
	XORL(i.As32(), i.As32())
	all := g.vector()
	VMOVD(Load(Param("all"), GP32()), all.AsX())
	VPBROADCASTD(all.AsX(), all)
	lanes := g.selector(g.zero())
	eachLevel(1, func(m int) {
		g.eachVector(fmt.Sprint("loop", m), i, end, func() {
			// Lanes past the end get an empty columns field, and so are dropped.
			left := GP64()
			MOVQ(end, left)
			SUBQ(i, left)
			read := g.firstLanes(left)
			sums, diffs := read(word(fields[0], 0, i)), read(word(fields[1], 0, i))
			state := []reg.VecVirtual{read(word(fields[2], 0, i))}
			for f := 1; f <= m; f++ {
				open := g.openSquares(sums, diffs, all, Mem{Base: shifts, Disp: (f - 1) * 2 * wordSize})
				if f%2 == 0 {
					state = append(state, open)
					continue
				}
				VPSLLD(Imm(16), open, open)
				g.or(open, state[f/2], state[f/2])
			}
			if m%2 == 0 {
				VPSHUFB(g.copyLow, state[m/2], state[m/2])
			}
			appendStates(lanes.both(g.least(state)), state, level, length)
		})
		finish(length)
	})
}

func (g generator) openSquares(sums, diffs, all reg.VecVirtual, shifts Mem) reg.VecVirtual {
	open, other := g.broadcast(shifts), g.broadcast(shifts.Offset(wordSize))
	VPSRLVD(open, sums, open)
	VPSRLVD(other, diffs, other)
	g.or(other, open, open)
	g.andNot(all, open, open)
	return open
}

// least has an empty half wherever one of the words has.
func (g generator) least(words []reg.VecVirtual) reg.VecVirtual {
	least := words[0]
	for _, w := range words[1:] {
		next := g.vector()
		VPMINUW(w, least, next)
		least = next
	}
	return least
}

func appendStates(chosen selection, state []reg.VecVirtual, level, length reg.Register) {
	for w, v := range state {
		chosen.pack(v, word(level, w, length))
	}
	ADDQ(chosen.count, length)
}

// A pass walks a level's states from..to, closing up those that stay.
type pass struct {
	level, i, end, stay reg.Register
	zero                reg.VecVirtual
	lanes               selector
}

func (g generator) newPass() pass {
	zero := g.zero()
	return pass{argument("level"), argument("from"), argument("to"), argument("from"), zero, g.selector(zero)}
}

// takeSquare splits the last word of level m into the lowest open square of its
// row and the rest.
func (g generator) takeSquare(m int, last reg.VecVirtual) (bit, rest reg.VecVirtual) {
	lessOne := g.lessOneHigh
	if m%2 == 0 {
		lessOne = g.lessOneBoth
	}
	bit, rest = g.vector(), g.vector()
	VPADDW(lessOne, last, rest)
	g.and(last, rest, rest)
	g.xor(last, rest, bit)
	return bit, rest
}

func (g generator) step() {
	g.function("step", "func(m int, level, lower *uint32, factors *[8][2]uint32, from, to, below int) (int, int)")
	p := g.newPass()
	lower, factors, below := argument("lower"), argument("factors"), argument("below")
	eachLevel(2, func(m int) {
		top, children := m/2, make([]reg.VecVirtual, (m+1)/2)
		factor := g.factors(factors, len(children))
		// Lanes past the end get empty masks: they neither stay nor have children.
		g.move(p.zero, word(p.level, top-1, p.end))
		g.move(p.zero, word(p.level, top, p.end))
		g.eachVector(fmt.Sprint("loop", m), p.i, p.end, func() {
			last := g.loaded(word(p.level, top, p.i))
			bit, rest := g.takeSquare(m, last)
			staying := p.lanes.high(rest)
			staying.pack(rest, word(p.level, top, p.stay))
			if m%2 == 1 {
				VPSHUFB(g.copyHigh, bit, bit)
				VPSHUFB(g.copyLow, last, last)
				children[top] = g.spared(last, bit, factor(top, 0), factor(top, 1))
			}
			for w := range top {
				masks := g.loaded(word(p.level, w, p.i))
				staying.pack(masks, word(p.level, w, p.stay))
				children[w] = g.spared(masks, bit, factor(w, 0), factor(w, 1))
			}
			ADDQ(staying.count, p.stay)
			// The columns field outlasts the rows, so it needs no check.
			alive := p.lanes.both
			if m == 2 {
				alive = p.lanes.high
			}
			appendStates(alive(g.least(children)), children, lower, below)
		})
		finish(p.stay, below)
	})
}

// factors returns a source of a word's two factors. It loads them ahead of the
// loop if there are registers enough.
func (g generator) factors(base reg.Register, words int) func(w, which int) reg.VecVirtual {
	fetch := func(w, which int) reg.VecVirtual {
		return g.broadcast(Mem{Base: base, Disp: (2*w + which) * wordSize})
	}
	if words > fewWords {
		return fetch
	}
	held := make([][2]reg.VecVirtual, words)
	for w := range held {
		held[w] = [2]reg.VecVirtual{fetch(w, 0), fetch(w, 1)}
	}
	return func(w, which int) reg.VecVirtual { return held[w][which] }
}

// spared is what a queen on bit leaves of the masks. Multiplying shifts each
// half by its own distance, which no AVX2 shift can do.
func (g generator) spared(masks, bit, leftFactor, rightFactor reg.VecVirtual) reg.VecVirtual {
	left, right := g.vector(), g.vector()
	VPMULLW(leftFactor, bit, left)
	VPMULHUW(rightFactor, bit, right)
	g.or(right, left, left)
	g.andNot(masks, left, left)
	return left
}

// lastRow passes over level 1, and gives visit each placement's entry in the
// table. Lanes past the end visit entry 0; it returns how many there were.
func (g generator) lastRow(table reg.Register, visit func(lane int, entry Mem)) (length, extra reg.Register) {
	p := g.newPass()
	size := g.lanes() * wordSize
	indexes := GP64()
	LEAQ(AllocLocal(2*size).Offset(size), indexes)
	ANDQ(I8(-size), indexes)
	g.move(p.zero, word(p.level, 0, p.end))
	g.eachVector("loop", p.i, p.end, func() {
		state := g.loaded(word(p.level, 0, p.i))
		bit, rest := g.takeSquare(1, state)
		VPSRLD(Imm(16), bit, bit)
		g.xor(state, bit, bit)
		VPSRLW(Imm(1), bit, bit)
		g.move(bit, Mem{Base: indexes})
		appendStates(p.lanes.high(rest), []reg.VecVirtual{rest}, p.level, p.stay)
		for lane := range g.lanes() {
			index := GP64()
			MOVWLZX(Mem{Base: indexes, Disp: lane * wordSize}, index.As32())
			visit(lane, Mem{Base: table, Index: index, Scale: wordSize})
		}
	})
	SUBQ(p.end, p.i)
	return p.stay, p.i
}

func (g generator) tally() {
	g.function("tally", "func(level, table *uint32, from, to int) int")
	table := argument("table")
	length, extra := g.lastRow(table, func(_ int, entry Mem) { INCL(entry) })
	SUBL(extra.(reg.GPVirtual).As32(), Mem{Base: table})
	finish(length)
}

func (g generator) lookUp() {
	g.function("lookUp", "func(level, table *uint32, from, to int) (int, uint64)")
	table, sums := argument("table"), [2]reg.GPVirtual{GP64(), GP64()}
	for _, sum := range sums {
		XORL(sum.As32(), sum.As32())
	}
	value := GP64()
	length, extra := g.lastRow(table, func(lane int, entry Mem) {
		MOVL(entry, value.As32())
		ADDQ(value, sums[lane%2])
	})
	MOVL(Mem{Base: table}, value.As32())
	IMULQ(extra, value)
	SUBQ(value, sums[0])
	ADDQ(sums[1], sums[0])
	finish(length, sums[0])
}

func (g generator) weigh() {
	g.function("weigh", "func(worth, tally, weights []uint32) bool")
	worth, tally, weights := Load(Param("worth").Base(), GP64()), Load(Param("tally").Base(), GP64()), Load(Param("weights").Base(), GP64())
	end, i := Load(Param("weights").Len(), GP64()), GP64()
	XORL(i.As32(), i.As32())
	LEAQ(word(tally, 0, end), tally)
	zero, seen, descending := g.zero(), g.zero(), g.loaded(g.ascending)
	// A permutation reads only the low bits of each lane's number.
	g.xor(g.lessOneBoth, descending, descending)
	g.eachVector("loop", i, end, func() {
		SUBQ(Imm(uint64(g.lanes()*wordSize)), tally)
		v := g.vector()
		VPERMD(Mem{Base: tally}, descending, v)
		g.move(zero, Mem{Base: tally})
		VPMULLD(word(weights, 0, i), v, v)
		g.move(v, word(worth, 0, i))
		g.or(v, seen, seen)
	})
	// Folding the low halves into the high ones lets a selection see them.
	low := g.vector()
	VPSLLD(Imm(16), seen, low)
	g.or(low, seen, seen)
	count, worthSomething := g.selector(zero).high(seen).count, GP8()
	TESTQ(count, count)
	SETNE(worthSomething)
	finish(worthSomething)
}
