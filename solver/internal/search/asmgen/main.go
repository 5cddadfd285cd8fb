// Asmgen writes the vector loops of package search. That package's Levels type says what they do,
// and docs/internals/colour.md defines the terms. Asmgen is a separate module, so that queens does not depend
// on avo.
package main

import (
	"fmt"
	"math/bits"
	"strings"

	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// These must equal the constants of package search. The sizes are in the generated signatures,
// so that package does not compile if they differ.
const (
	maxLines      = 16
	entriesPerSum = 8
	levelCapacity = 1248
	blockBytes    = 64
)

// entrySize is the size in bytes of a table's entry, a prefix's field and a factor.
const entrySize = 4

func main() {
	shared := newConstants()
	for _, w := range []writer{{newAVX2(shared), shared}, {avx512{shared}, shared}} {
		g := generator{w, paired{w}}
		g.searchLoops()
		w.applyWeights()
		w.match(w.countByTable)
	}
	w := writer{vbmi2{avx512{shared}}, shared}
	generator{w, single{w}}.searchLoops()
	w.match(w.countByInstruction)
	Generate()
}

// A writer writes functions in one instruction set.
type writer struct {
	instructionSet
	constants
}

// A generator writes the loops of a search, for one layout of its states.
type generator struct {
	writer
	layout
}

func (g generator) searchLoops() {
	g.load("load", 1, maxLines)
	g.sweep("sweep", 2, maxLines)
	g.tally()
	g.lookUp()
	g.sweepAndLookUp()
	g.forkedLoops()
}

func (g generator) lanes() int { return g.size() / g.wordSize() }

// constants are as wide as the widest vectors. Narrower instruction sets read only their start.
type constants struct {
	minusOneHigh Mem // -1 in each high half
	minusOneBoth Mem // -1 in each half
	belowSign    Mem // added with saturation, sets the sign bit of any half but 0
	copyHigh     Mem // a byte shuffle that copies each high half over the low one
	copyLow      Mem // and the other way round
	ascending    Mem // each lane's number
	ones         Mem // 1 in each byte
	halfByte     Mem // the low half of each byte
	bitCounts    Mem // a byte shuffle's table of the bits in a half byte
}

func newConstants() constants {
	const widest = 16
	lanes := func(name string, value func(lane uint32) uint32) Mem {
		data := GLOBL(name, RODATA|NOPTR)
		for lane := uint32(0); lane < widest; lane += 2 {
			DATA(int(lane)*entrySize, U64(value(lane))|U64(value(lane+1))<<32)
		}
		return data
	}
	return constants{
		minusOneHigh: lanes("minusOneHigh", func(uint32) uint32 { return 0xffff0000 }),
		minusOneBoth: lanes("minusOneBoth", func(uint32) uint32 { return 0xffffffff }),
		belowSign:    lanes("belowSign", func(uint32) uint32 { return 0x7fff7fff }),
		copyHigh:     lanes("copyHigh", func(lane uint32) uint32 { return 0x03020302 + lane%4*0x04040404 }),
		copyLow:      lanes("copyLow", func(lane uint32) uint32 { return 0x01000100 + lane%4*0x04040404 }),
		ascending:    lanes("ascending", func(lane uint32) uint32 { return lane }),
		ones:         lanes("ones", func(uint32) uint32 { return 0x01010101 }),
		halfByte:     lanes("halfByte", func(uint32) uint32 { return 0x0f0f0f0f }),
		bitCounts:    lanes("bitCounts", func(lane uint32) uint32 { return 0x02010100 + uint32(bits.OnesCount32(lane%4))*0x01010101 }),
	}
}

// function begins a function. In the signature, *wordArray stands for a pointer to a level.
func (w writer) function(name, signature string) {
	TEXT(name+w.name(), 0, strings.ReplaceAll(signature, "*wordArray", fmt.Sprintf("*[%d]uint32", levelCapacity)))
	Pragma("noescape")
}

func argument(name string) reg.Register { return Load(Param(name), GP64()) }

// entry addresses element i of a list of 32-bit numbers.
func entry(list, i reg.Register) Mem { return Mem{Base: list, Index: i, Scale: entrySize} }

// word addresses word w of the level's state number i.
func (g generator) word(level reg.Register, w int, i reg.Register) Mem {
	return g.wordOf(Mem{Base: level, Index: i, Scale: uint8(g.wordSize())}, w)
}

// wordOf addresses word w of the state whose first word is given.
func (g generator) wordOf(state Mem, w int) Mem {
	return state.Offset(w * levelCapacity * g.wordSize())
}

// eachLevel writes a separate body for each value of the argument m from least to most, because the
// number of registers that a state takes depends on m.
func eachLevel(least, most int, body func(m int)) {
	level := argument("m")
	for m := least; m < most; m++ {
		CMPQ(level, Imm(uint64(m)))
		JEQ(LabelRef(fmt.Sprint("level", m)))
	}
	for m := most; m >= least; m-- {
		Label(fmt.Sprint("level", m))
		body(m)
	}
}

// eachVector repeats the body, moving i on by that many lanes, until i reaches end.
func eachVector(label string, lanes int, i, end reg.Register, body func()) {
	Label(label)
	body()
	ADDQ(Imm(uint64(lanes)), i)
	CMPQ(i, end)
	JLT(LabelRef(label))
}

func (w writer) loaded(from Mem) reg.VecVirtual {
	v := w.vector()
	w.move(from, v)
	return v
}

func (w writer) broadcast(from Op) reg.VecVirtual {
	v := w.vector()
	VPBROADCASTD(from, v)
	return v
}

func (w writer) zero() reg.VecVirtual {
	v := w.vector()
	w.xor(v, v, v)
	return v
}

func returnValues(results ...reg.Register) {
	for i, result := range results {
		Store(result, ReturnIndex(i))
	}
	VZEROUPPER()
	RET()
}
