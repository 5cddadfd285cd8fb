package main

import (
	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// lag is how many vectors old an index is when it is read back. The scalar
// work then runs beside the vector work without waiting for it.
const lag = 2

// A visitor takes whole placements to their entries in a table, lane by lane.
type visitor struct {
	generator
	pass  pass
	table reg.Register
	// indexes is an aligned run, with a lane for each state of the pass.
	indexes reg.Register
	// start is where the pass is when the first visit falls due.
	start Mem
	visit func(entry func() Mem)
}

func (g generator) newVisitor(p pass, visit func(entry func() Mem)) visitor {
	size := g.lanes() * wordSize
	v := visitor{g, p, argument("table"), GP64(), AllocLocal(8), visit}
	LEAQ(AllocLocal(wordRoom+size).Offset(size), v.indexes)
	ANDQ(I8(-size), v.indexes)
	MOVQ(p.i, v.start)
	ADDQ(Imm(uint64(lag*g.lanes())), v.start)
	return v
}

// place puts a queen on the lowest square of each state of level 1, notes the
// placement's index and returns what is left of the states. If some may have
// no square, those get the index 0.
func (v visitor) place(states reg.VecVirtual, at Mem, mayBeEmpty bool) reg.VecVirtual {
	bit, rest := v.takeSquare(1, states)
	index := v.vector()
	VPSLLD(Imm(16), states, index)
	v.xor(bit, index, index)
	if mayBeEmpty {
		v.pass.lanes.clearUnlessHigh(states, index)
	}
	VPSRLD(Imm(17), index, index)
	at.Base = v.indexes
	v.move(index, at)
	return rest
}

// keepUp visits a vector of indexes if one is due.
func (v visitor) keepUp() {
	CMPQ(v.pass.i, v.start)
	JLT(LabelRef("early"))
	v.visitNext()
	Label("early")
}

// catchUp visits the indexes that are left when the pass has ended.
func (v visitor) catchUp() {
	p := v.pass
	CMPQ(p.i, v.start)
	CMOVQLT(v.start, p.i)
	ADDQ(Imm(uint64(lag*v.lanes())), p.end)
	v.eachVector("late", p.i, p.end, v.visitNext)
}

// visitNext reads indexes two at a time, since loads are the bottleneck.
func (v visitor) visitNext() {
	pair, lane := GP64(), -1
	v.visit(func() Mem {
		lane++
		if lane%2 == 1 {
			SHRQ(Imm(32), pair)
			return Mem{Base: v.table, Index: pair, Scale: wordSize}
		}
		index := GP64()
		MOVQ(word(v.indexes, 0, v.pass.i).Offset((lane-lag*v.lanes())*wordSize), pair)
		MOVL(pair.As32(), index.As32())
		return Mem{Base: v.table, Index: index, Scale: wordSize}
	})
}

// lastRow passes over level 1. Lanes past the end visit entry 0, and it returns
// how many there were.
func (v visitor) lastRow() reg.GPVirtual {
	p := v.pass
	v.move(p.zero, word(p.level, 0, p.end))
	v.pipeline("loop", p, true, func(at Mem) outcome {
		rest := v.place(v.loaded(at), at, false)
		return outcome{[]reg.VecVirtual{rest}, []selection{p.lanes.high(rest)}}
	}, func(o outcome) {
		appendStates(p.lanes, o.chosen[0], o.words, p.level, p.stay)
		v.keepUp()
	})
	v.catchUp()
	extra := GP64()
	MOVQ(p.i, extra)
	SUBQ(p.end, extra)
	return extra
}

func (g generator) tally() {
	g.function("tally", "func(level *run, table *uint32, from, to int) int")
	v := g.newVisitor(g.newPass(), func(entry func() Mem) {
		for range g.lanes() {
			INCL(entry())
		}
	})
	SUBL(v.lastRow().As32(), Mem{Base: v.table})
	finish(v.pass.stay)
}

// newSummer returns a visitor that adds up its entries, and their sum.
func (g generator) newSummer() (visitor, reg.GPVirtual) {
	sum := GP64()
	XORL(sum.As32(), sum.As32())
	return g.newVisitor(g.newPass(), func(entry func() Mem) {
		for range g.lanes() / entriesPerSum {
			part := GP64()
			MOVL(entry(), part.As32())
			for range entriesPerSum - 1 {
				ADDL(entry(), part.As32())
			}
			ADDQ(part, sum)
		}
	}), sum
}

func (g generator) lookUp() {
	g.function("lookUp", "func(level *run, table *uint32, from, to int) (int, uint64)")
	v, sum := g.newSummer()
	extra, excess := v.lastRow(), GP64()
	MOVL(Mem{Base: v.table}, excess.As32())
	IMULQ(extra, excess)
	SUBQ(excess, sum)
	finish(v.pass.stay, sum)
}

// stepAndLookUp needs entry 0 of the table to be 0.
func (g generator) stepAndLookUp() {
	g.function("stepAndLookUp", "func(level, lower *run, factors *[8][2]uint32, table *uint32, from, to, below int) (int, int, uint64)")
	v, sum := g.newSummer()
	lower, below := argument("lower"), argument("below")
	g.stepLevel(2, v.pass, argument("factors"), lower, below, &v)
	v.catchUp()
	finish(v.pass.stay, below, sum)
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
	lanes := g.selector(zero)
	count, worthSomething := lanes.pack(lanes.high(seen), 0, nil), GP8()
	TESTQ(count, count)
	SETNE(worthSomething)
	finish(worthSomething)
}
