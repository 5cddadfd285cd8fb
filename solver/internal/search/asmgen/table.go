package main

import (
	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// lag is how many vectors later an index is read back from memory. With that delay, the scalar work
// runs at the same time as the vector work and does not wait for it.
const lag = 2

// A visitor writes the code that visits each complete placement's entry in a table, lane by lane.
type visitor struct {
	generator
	pass  pass
	table reg.Register
	// indexes points to an aligned array that has a table index for each state of the pass.
	indexes reg.Register
	// start is the position of the pass at which the first visit is due.
	start Mem
	visit func(next func() Mem)
}

func (g generator) newVisitor(p pass, visit func(next func() Mem)) visitor {
	size := g.size()
	v := visitor{g, p, argument("table"), GP64(), AllocLocal(8), visit}
	LEAQ(AllocLocal(levelCapacity*g.wordSize()+size).Offset(size), v.indexes)
	ANDQ(I8(-size), v.indexes)
	MOVQ(p.i, v.start)
	ADDQ(Imm(uint64(lag*g.lanes())), v.start)
	return v
}

// place puts a queen on the lowest open square of each state of level 1, stores the placement's
// table index, and returns what is left of the states. With mayBeEmpty, a state with no open square
// gets the index 0.
func (v visitor) place(states []reg.VecVirtual, at Mem, mayBeEmpty bool) []reg.VecVirtual {
	last := len(states) - 1
	bit, rest := v.takeSquare(1, states[last])
	index := v.unusedColumns(states[0], bit)
	if mayBeEmpty {
		v.pass.lanes.clearUnlessHigh(states[last], index)
	}
	v.tableIndex(index)
	at.Base = v.indexes
	v.move(index, at)
	return append(states[:last:last], rest)
}

// visitIfDue visits a vector of indexes, unless the pass has gone less than lag vectors.
func (v visitor) visitIfDue() {
	CMPQ(v.pass.i, v.start)
	JLT(LabelRef("early"))
	v.visitNext()
	Label("early")
}

// visitRemaining visits the indexes that are left when the pass has ended.
func (v visitor) visitRemaining() {
	p := v.pass
	CMPQ(p.i, v.start)
	CMOVQLT(v.start, p.i)
	ADDQ(Imm(uint64(lag*v.lanes())), p.end)
	eachVector("late", v.lanes(), p.i, p.end, v.visitNext)
}

// visitNext reads indexes two at a time, since loads are the bottleneck.
func (v visitor) visitNext() {
	pair, lane := GP64(), -1
	v.visit(func() Mem {
		lane++
		at := v.word(v.indexes, 0, v.pass.i).Offset((lane - lag*v.lanes()) * v.wordSize())
		if lane%2 == 1 {
			SHRQ(Imm(uint64(8*v.wordSize())), pair)
			return entry(v.table, pair)
		}
		return entry(v.table, v.readPair(at, pair))
	})
}

// lastRow writes the pass over level 1. Lanes past the end visit entry 0, so it returns their
// number for the caller to undo that.
func (v visitor) lastRow() reg.GPVirtual {
	p := v.pass
	v.endWithEmptyStates(1, 2, p)
	v.pipeline("loop", p, v.worksAhead(1), func(at Mem) sweepResult {
		states := make([]reg.VecVirtual, v.words(1))
		for w := range states {
			states[w] = v.loaded(v.wordOf(at, w))
		}
		states = v.place(states, at, false)
		return sweepResult{states, []chosenLanes{p.lanes.high(states[len(states)-1])}}
	}, func(o sweepResult) {
		v.appendStates(p.lanes, o.chosen[0], o.words, p.level, p.stay)
		v.visitIfDue()
	})
	v.visitRemaining()
	extra := GP64()
	MOVQ(p.i, extra)
	SUBQ(p.end, extra)
	return extra
}

func (g generator) tally() {
	g.function("tally", "func(level *wordArray, table *uint32, from, to int) int")
	v := g.newVisitor(g.newPass(), func(next func() Mem) {
		for range g.lanes() {
			INCL(next())
		}
	})
	SUBL(v.lastRow().As32(), Mem{Base: v.table})
	returnValues(v.pass.stay)
}

// newSummingVisitor returns a visitor that adds up the entries, and the register for their sum.
func (g generator) newSummingVisitor() (visitor, reg.GPVirtual) {
	sum := GP64()
	XORL(sum.As32(), sum.As32())
	return g.newVisitor(g.newPass(), func(next func() Mem) {
		for range g.lanes() / entriesPerSum {
			partial := GP64()
			MOVL(next(), partial.As32())
			for range entriesPerSum - 1 {
				ADDL(next(), partial.As32())
			}
			ADDQ(partial, sum)
		}
	}), sum
}

func (g generator) lookUp() {
	g.function("lookUp", "func(level *wordArray, table *uint32, from, to int) (int, uint64)")
	v, sum := g.newSummingVisitor()
	extra, excess := v.lastRow(), GP64()
	MOVL(Mem{Base: v.table}, excess.As32())
	IMULQ(extra, excess)
	SUBQ(excess, sum)
	returnValues(v.pass.stay, sum)
}

// sweepAndLookUp needs entry 0 of the table to be 0.
func (g generator) sweepAndLookUp() {
	g.function("sweepAndLookUp", "func(level, lower *wordArray, factors *[8][2]uint32, table *uint32, from, to, below int) (int, int, uint64)")
	v, sum := g.newSummingVisitor()
	lower, below := argument("lower"), argument("below")
	g.sweepLevel(2, v.pass, argument("factors"), lower, below, &v, nil)
	v.visitRemaining()
	returnValues(v.pass.stay, below, sum)
}
