package main

import (
	"fmt"

	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

func (g generator) load(name string, least, most int) {
	g.function(name, "func(m int, level *wordArray, sums, diffs, starts []uint32, change *[5]uint32, shifts *[16][2]uint32, all uint32, length int) int")
	level, change, shifts, length := argument("level"), argument("change"), argument("shifts"), argument("length")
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
	eachLevel(least, most, func(m int) {
		eachVector(fmt.Sprint("loop", m), g.lanes(), i, end, func() {
			state := g.fromPrefixes(m, func(skip int) prefixVector {
				// Lanes past the end get an empty columns field, and so are dropped.
				left := GP64()
				LEAQ(Mem{Base: end, Disp: -skip}, left)
				SUBQ(i, left)
				read := g.firstLanes(left)
				field := func(f int) reg.VecVirtual { return read(entry(fields[f], i).Offset(skip * entrySize)) }
				sums, diffs, columns := field(0), field(1), field(2)
				unchanged := fmt.Sprint("unchanged", m, "_", skip)
				TESTQ(change, change)
				JEQ(LabelRef(unchanged))
				g.applyChange(change, sums, diffs, columns)
				Label(unchanged)
				return prefixVector{columns, func(f int) reg.VecVirtual {
					return g.openSquares(sums, diffs, all, Mem{Base: shifts, Disp: (f - 1) * 2 * entrySize})
				}}
			})
			g.appendStates(lanes, lanes.all(g.least(g.tested(state))), state, level, length)
		})
		returnValues(length)
	})
}

// The elements of package search's Change.
const (
	sumsLeft = iota
	diffsLeft
	diffsRight
	queenSum
	queenDiff
)

// applyChange moves the prefixes and adds a queen to them. It empties the columns field of those
// that attack the queen.
func (w writer) applyChange(change reg.Register, sums, diffs, columns reg.VecVirtual) {
	element := func(i int) reg.VecVirtual { return w.broadcast(Mem{Base: change, Disp: i * entrySize}) }
	VPSLLVD(element(sumsLeft), sums, sums)
	VPSLLVD(element(diffsLeft), diffs, diffs)
	VPSRLVD(element(diffsRight), diffs, diffs)
	for i, diagonals := range []reg.VecVirtual{sums, diffs} {
		queen := element(queenSum + i)
		w.clearIfOverlap(queen, diagonals, columns)
		w.or(queen, diagonals, diagonals)
	}
}

func (w writer) openSquares(sums, diffs, all reg.VecVirtual, shifts Mem) reg.VecVirtual {
	open, other := w.broadcast(shifts), w.broadcast(shifts.Offset(entrySize))
	VPSRLVD(open, sums, open)
	VPSRLVD(other, diffs, other)
	w.without(all, open, other)
	return open
}

// least returns the minimum of the words, which has an empty mask wherever any of them has.
func (w writer) least(words []reg.VecVirtual) reg.VecVirtual {
	least := words[0]
	for _, word := range words[1:] {
		next := w.vector()
		VPMINUW(word, least, next)
		least = next
	}
	return least
}

func (g generator) appendStates(lanes selector, chosen chosenLanes, state []reg.VecVirtual, level, length reg.Register) {
	ADDQ(lanes.pack(chosen, len(state), func(w int) (reg.VecVirtual, Mem) {
		return state[w], g.word(level, w, length)
	}), length)
}

// A pass is a loop over a level's states from..to, which moves those that stay together.
type pass struct {
	level, i, end, stay reg.Register
	zero                reg.VecVirtual
	lanes               selector
}

func (g generator) newPass() pass {
	zero := g.zero()
	return pass{argument("level"), argument("from"), argument("to"), argument("from"), zero, g.selector(zero)}
}

// A sweepResult is what a sweep has computed for a vector of states but not yet stored.
type sweepResult struct {
	words  []reg.VecVirtual
	chosen []chosenLanes
}

// pipeline writes a loop that computes each vector of the pass and then stores it. If ahead is set,
// it computes one vector ahead of the stores. Their addresses are known late, so they would
// otherwise fill the CPU's queues. That needs twice the registers.
func (g generator) pipeline(label string, p pass, ahead bool, work func(at Mem) sweepResult, store func(sweepResult)) {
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

// endWithEmptyStates empties that many last words of the lanes past the pass's end, so that they
// neither stay nor have children.
func (g generator) endWithEmptyStates(m, words int, p pass) {
	for w := max(g.words(m)-words, 0); w < g.words(m); w++ {
		g.move(p.zero, g.word(p.level, w, p.end))
	}
}

// takeSquare splits a state's last word into the lowest open square of row m and the rest.
func (g generator) takeSquare(m int, last reg.VecVirtual) (bit, rest reg.VecVirtual) {
	bit, rest = g.vector(), g.vector()
	VPADDW(g.minusOne(m), last, rest)
	g.and(last, rest, rest)
	g.xor(last, rest, bit)
	return bit, rest
}

func (g generator) sweep(name string, least, most int) {
	g.function(name, "func(m int, level, lower *wordArray, factors *[8][2]uint32, from, to, below int) (int, int)")
	p := g.newPass()
	lower, factors, below := argument("lower"), argument("factors"), argument("below")
	eachLevel(least, most, func(m int) {
		g.sweepLevel(m, p, factors, lower, below, nil, nil)
		returnValues(p.stay, below)
	})
}

// sweepLevel writes the pass over level m. With a visitor, each child's first placement is visited
// at once, and only children that have another are stored. With separate, each child is stored as
// the states of level 1 that separate makes of it.
func (g generator) sweepLevel(
	m int, p pass, factorTable, lower, below reg.Register, v *visitor, separate func([]reg.VecVirtual) [][]reg.VecVirtual,
) {
	top, makeChildren := g.words(m)-1, g.childMaker(m, factorTable)
	emptied := 2
	if separate != nil {
		emptied = forkLevel // it has a child unless both of its last rows are empty
	}
	g.endWithEmptyStates(m, emptied, p)
	work := func(at Mem) sweepResult {
		word := func(w int) Mem { return g.wordOf(at, w) }
		last := g.loaded(word(top))
		bit, rest := g.takeSquare(m, last)
		staying, children := p.lanes.high(rest), makeChildren(word, last, bit)
		if v != nil {
			children = v.place(children, at, true)
		}
		if separate == nil {
			return sweepResult{append(children, rest), []chosenLanes{staying, g.alive(m-1, p.lanes, g.tested(children))}}
		}
		result := sweepResult{chosen: []chosenLanes{staying}}
		for _, state := range separate(children) {
			result.words = append(result.words, state...)
			result.chosen = append(result.chosen, g.alive(1, p.lanes, state))
		}
		result.words = append(result.words, rest)
		return result
	}
	g.pipeline(fmt.Sprint("loop", m), p, g.worksAhead(m), work, func(o sweepResult) {
		children, rest := o.words[:len(o.words)-1], o.words[len(o.words)-1]
		ADDQ(p.lanes.pack(o.chosen[0], top+1, func(w int) (reg.VecVirtual, Mem) {
			if w == top {
				return rest, g.word(p.level, w, p.stay)
			}
			return g.loaded(g.word(p.level, w, p.i)), g.word(p.level, w, p.stay)
		}), p.stay)
		words := len(children) / len(o.chosen[1:])
		for i, alive := range o.chosen[1:] {
			g.appendStates(p.lanes, alive, children[i*words:][:words], lower, below)
		}
		if v != nil {
			v.visitIfDue()
		}
	})
}

// unattacked removes from the masks the squares that a queen on bit attacks. Multiplying shifts
// each mask by its own distance, which no AVX2 shift can do, and adds the queen's own column.
func (w writer) unattacked(masks Op, bit reg.VecVirtual, by factors) reg.VecVirtual {
	left, right := w.vector(), w.vector()
	VPMULLW(by[0], bit, left)
	VPMULHUW(by[1], bit, right)
	w.without(masks, left, right)
	return left
}
