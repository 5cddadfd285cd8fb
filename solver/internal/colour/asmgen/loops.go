package main

import (
	"fmt"

	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

func (g generator) load() {
	g.function("load", "func(m int, level *run, sums, diffs, starts []uint32, shifts *[16][2]uint32, all uint32, length int) int")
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
		eachVector(fmt.Sprint("loop", m), g.lanes(), i, end, func() {
			state := g.fromSeeds(m, func(skip int) seedVector {
				// Lanes past the end get an empty columns field, and so are dropped.
				left := GP64()
				LEAQ(Mem{Base: end, Disp: -skip}, left)
				SUBQ(i, left)
				read := g.firstLanes(left)
				field := func(f int) reg.VecVirtual { return read(entry(fields[f], i).Offset(skip * entrySize)) }
				sums, diffs := field(0), field(1)
				return seedVector{field(2), func(f int) reg.VecVirtual {
					return g.openSquares(sums, diffs, all, Mem{Base: shifts, Disp: (f - 1) * 2 * entrySize})
				}}
			})
			g.appendStates(lanes, lanes.all(g.least(state)), state, level, length)
		})
		finish(length)
	})
}

func (w writer) openSquares(sums, diffs, all reg.VecVirtual, shifts Mem) reg.VecVirtual {
	open, other := w.broadcast(shifts), w.broadcast(shifts.Offset(entrySize))
	VPSRLVD(open, sums, open)
	VPSRLVD(other, diffs, other)
	w.without(all, open, other)
	return open
}

// least has an empty mask wherever one of the words has.
func (w writer) least(words []reg.VecVirtual) reg.VecVirtual {
	least := words[0]
	for _, word := range words[1:] {
		next := w.vector()
		VPMINUW(word, least, next)
		least = next
	}
	return least
}

func (g generator) appendStates(lanes selector, chosen selection, state []reg.VecVirtual, level, length reg.Register) {
	ADDQ(lanes.pack(chosen, len(state), func(w int) (reg.VecVirtual, Mem) {
		return state[w], g.word(level, w, length)
	}), length)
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

// An outcome is what a step has worked out for a vector of states but not yet stored.
type outcome struct {
	words  []reg.VecVirtual
	chosen []selection
}

// pipeline has each vector of the pass worked out and then stored. If ahead is
// set, it works one vector ahead of the stores, whose addresses come late and
// would otherwise clog the CPU's queues; that needs twice the registers.
func (g generator) pipeline(label string, p pass, ahead bool, work func(at Mem) outcome, store func(outcome)) {
	here := g.word(p.level, 0, p.i)
	if !ahead {
		eachVector(label, g.lanes(), p.i, p.end, func() { store(work(here)) })
		return
	}
	current := work(here)
	eachVector(label, g.lanes(), p.i, p.end, func() {
		next := work(here.Offset(g.size()))
		store(current)
		for i := range next.words {
			g.move(next.words[i], current.words[i])
		}
		for i := range next.chosen {
			p.lanes.copy(next.chosen[i], current.chosen[i])
		}
	})
}

// endWithEmptyStates empties the last two masks of the lanes past the pass's
// end, so that they neither stay nor have children.
func (g generator) endWithEmptyStates(m int, p pass) {
	for w := max(g.words(m)-2, 0); w < g.words(m); w++ {
		g.move(p.zero, g.word(p.level, w, p.end))
	}
}

// takeSquare splits a state's last word into the lowest open square of row m and the rest.
func (g generator) takeSquare(m int, last reg.VecVirtual) (bit, rest reg.VecVirtual) {
	bit, rest = g.vector(), g.vector()
	VPADDW(g.lessOne(m), last, rest)
	g.and(last, rest, rest)
	g.xor(last, rest, bit)
	return bit, rest
}

func (g generator) step() {
	g.function("step", "func(m int, level, lower *run, factors *[8][2]uint32, from, to, below int) (int, int)")
	p := g.newPass()
	lower, factors, below := argument("lower"), argument("factors"), argument("below")
	eachLevel(2, func(m int) {
		g.stepLevel(m, p, factors, lower, below, nil)
		finish(p.stay, below)
	})
}

// stepLevel passes over level m. Given a visitor, each child gives up its first
// placement at once, and only those that have another are stored.
func (g generator) stepLevel(m int, p pass, factorTable, lower, below reg.Register, v *visitor) {
	top, branch := g.words(m)-1, g.brancher(m, factorTable)
	g.endWithEmptyStates(m, p)
	work := func(at Mem) outcome {
		word := func(w int) Mem { return g.wordOf(at, w) }
		last := g.loaded(word(top))
		bit, rest := g.takeSquare(m, last)
		staying, children := p.lanes.high(rest), branch(word, last, bit)
		if v != nil {
			children = v.place(children, at, true)
		}
		return outcome{append(children, rest), []selection{staying, g.alive(m-1, p.lanes, children)}}
	}
	g.pipeline(fmt.Sprint("loop", m), p, g.worksAhead(m), work, func(o outcome) {
		children, rest := o.words[:len(o.words)-1], o.words[len(o.words)-1]
		ADDQ(p.lanes.pack(o.chosen[0], top+1, func(w int) (reg.VecVirtual, Mem) {
			if w == top {
				return rest, g.word(p.level, w, p.stay)
			}
			return g.loaded(g.word(p.level, w, p.i)), g.word(p.level, w, p.stay)
		}), p.stay)
		g.appendStates(p.lanes, o.chosen[1], children, lower, below)
		if v != nil {
			v.keepUp()
		}
	})
}

// spared is what a queen on bit leaves of the masks. Multiplying shifts each
// mask by its own distance, which no AVX2 shift can do, and adds the queen's own column.
func (w writer) spared(masks Op, bit reg.VecVirtual, by factors) reg.VecVirtual {
	left, right := w.vector(), w.vector()
	VPMULLW(by[0], bit, left)
	VPMULHUW(by[1], bit, right)
	w.without(masks, left, right)
	return left
}
