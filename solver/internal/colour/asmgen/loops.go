package main

import (
	"fmt"

	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// These are as far as 16 vector registers stretch.
const (
	fewWords         = 2 // the most words in a child whose factors stay in registers
	highestPipelined = 6 // the highest level that can hold two vectors of children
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
			appendStates(lanes, lanes.both(g.least(state)), state, level, length)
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

func appendStates(lanes selector, chosen selection, state []reg.VecVirtual, level, length reg.Register) {
	ADDQ(lanes.pack(chosen, len(state), func(w int) (reg.VecVirtual, Mem) {
		return state[w], word(level, w, length)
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
	here := word(p.level, 0, p.i)
	if !ahead {
		g.eachVector(label, p.i, p.end, func() { store(work(here)) })
		return
	}
	current := work(here)
	g.eachVector(label, p.i, p.end, func() {
		next := work(here.Offset(g.lanes() * wordSize))
		store(current)
		for i := range next.words {
			g.move(next.words[i], current.words[i])
		}
		for i := range next.chosen {
			p.lanes.copy(next.chosen[i], current.chosen[i])
		}
	})
}

// withoutSquare closes the lowest open square of row m in a state's last word.
func (g generator) withoutSquare(m int, last reg.VecVirtual) reg.VecVirtual {
	lessOne, rest := g.lessOneHigh, g.vector()
	if m%2 == 0 {
		lessOne = g.lessOneBoth
	}
	VPADDW(lessOne, last, rest)
	g.and(last, rest, rest)
	return rest
}

// takeSquare splits a state's last word into that square and the rest.
func (g generator) takeSquare(m int, last reg.VecVirtual) (bit, rest reg.VecVirtual) {
	bit, rest = g.vector(), g.withoutSquare(m, last)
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
func (g generator) stepLevel(m int, p pass, factors, lower, below reg.Register, v *visitor) {
	top := m / 2
	factor := g.factors(factors, (m+1)/2)
	// Lanes past the end get empty masks: they neither stay nor have children.
	g.move(p.zero, word(p.level, top-1, p.end))
	g.move(p.zero, word(p.level, top, p.end))
	work := func(at Mem) outcome {
		last := g.loaded(at.Offset(top * wordRoom))
		bit, rest := g.takeSquare(m, last)
		staying, children := p.lanes.high(rest), make([]reg.VecVirtual, (m+1)/2)
		if m%2 == 1 {
			VPSHUFB(g.copyHigh, bit, bit)
			VPSHUFB(g.copyLow, last, last)
			children[top] = g.spared(last, bit, factor(top, 0), factor(top, 1))
		}
		for w := range top {
			children[w] = g.spared(at.Offset(w*wordRoom), bit, factor(w, 0), factor(w, 1))
		}
		if v != nil {
			children[0] = v.place(children[0], at, true)
		}
		// The columns field outlasts the rows, so it needs no check.
		alive := p.lanes.both
		if m == 2 {
			alive = p.lanes.high
		}
		return outcome{append(children, rest), []selection{staying, alive(g.least(children))}}
	}
	g.pipeline(fmt.Sprint("loop", m), p, m <= highestPipelined, work, func(o outcome) {
		children, rest := o.words[:len(o.words)-1], o.words[len(o.words)-1]
		ADDQ(p.lanes.pack(o.chosen[0], top+1, func(w int) (reg.VecVirtual, Mem) {
			if w == top {
				return rest, word(p.level, w, p.stay)
			}
			return g.loaded(word(p.level, w, p.i)), word(p.level, w, p.stay)
		}), p.stay)
		appendStates(p.lanes, o.chosen[1], children, lower, below)
		if v != nil {
			v.keepUp()
		}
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
func (g generator) spared(masks Op, bit, leftFactor, rightFactor reg.VecVirtual) reg.VecVirtual {
	left, right := g.vector(), g.vector()
	VPMULLW(leftFactor, bit, left)
	VPMULHUW(rightFactor, bit, right)
	g.or(right, left, left)
	g.andNot(masks, left, left)
	return left
}
