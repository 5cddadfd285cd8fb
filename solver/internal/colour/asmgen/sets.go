package main

import (
	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// An instructionSet writes the operations that differ between vector widths.
// Operands are in the assembler's order, with the destination last.
type instructionSet interface {
	name() string
	lanes() int
	vector() reg.VecVirtual
	move(from, to Op)
	and(a, b, to Op)
	andNot(a, not, to Op)
	or(a, b, to Op)
	xor(a, b, to Op)
	// firstLanes returns a loader that reads only the first count lanes, and zeroes the rest.
	firstLanes(count reg.GPVirtual) func(from Mem) reg.VecVirtual
	// selector readies a loop to select lanes.
	selector(zero reg.VecVirtual) selector
}

// A selector picks the lanes in which the high half, or each half, is not 0.
type selector interface {
	high(v reg.VecVirtual) selection
	both(v reg.VecVirtual) selection
}

// A selection is some of a vector's lanes.
type selection struct {
	count reg.GPVirtual
	// pack stores the lanes side by side. What follows them, up to a whole vector, is undefined.
	pack func(v reg.VecVirtual, to Mem)
}

// avx2 packs lanes with a permutation from a table.
type avx2 struct {
	constants
	packings Mem
}

func newAVX2(shared constants) avx2 {
	const lanes = 8
	words := make([]uint32, lanes<<lanes)
	for dropped := range 1 << lanes {
		kept := words[dropped*lanes:][:0]
		for lane := range uint32(lanes) {
			if dropped>>lane&1 == 0 {
				kept = append(kept, lane)
			}
		}
	}
	return avx2{shared, table("packings", words)}
}

func (avx2) name() string           { return "AVX2" }
func (avx2) lanes() int             { return 8 }
func (avx2) vector() reg.VecVirtual { return YMM() }
func (avx2) move(from, to Op)       { VMOVDQU(from, to) }
func (avx2) and(a, b, to Op)        { VPAND(a, b, to) }
func (avx2) andNot(a, not, to Op)   { VPANDN(a, not, to) }
func (avx2) or(a, b, to Op)         { VPOR(a, b, to) }
func (avx2) xor(a, b, to Op)        { VPXOR(a, b, to) }

func (set avx2) firstLanes(count reg.GPVirtual) func(Mem) reg.VecVirtual {
	wanted := YMM()
	VMOVD(count.As32(), wanted.AsX())
	VPBROADCASTD(wanted.AsX(), wanted)
	VPCMPGTD(set.ascending, wanted, wanted)
	return func(from Mem) reg.VecVirtual {
		v := YMM()
		VPMASKMOVD(from, wanted, v)
		return v
	}
}

type avx2Selector struct {
	zero     reg.VecVirtual
	packings reg.GPVirtual
}

func (set avx2) selector(zero reg.VecVirtual) selector {
	packings := GP64()
	LEAQ(set.packings, packings)
	return avx2Selector{zero, packings}
}

func (s avx2Selector) high(v reg.VecVirtual) selection {
	empty := YMM()
	VPCMPEQW(s.zero, v, empty)
	return s.without(empty)
}

func (s avx2Selector) both(v reg.VecVirtual) selection {
	empty, low := YMM(), YMM()
	VPCMPEQW(s.zero, v, empty)
	VPSLLD(Imm(16), empty, low)
	VPOR(low, empty, empty)
	return s.without(empty)
}

// without selects the lanes whose sign is clear.
func (s avx2Selector) without(dropped reg.VecVirtual) selection {
	bits, order := GP64(), YMM()
	VMOVMSKPS(dropped, bits.As32())
	SHLL(Imm(5), bits.As32())
	VMOVDQU(Mem{Base: s.packings, Index: bits, Scale: 1}, order)
	XORL(U32(0xff<<5), bits.As32())
	POPCNTL(bits.As32(), bits.As32())
	return selection{bits, func(v reg.VecVirtual, to Mem) {
		packed := YMM()
		VPERMD(v, order, packed)
		VMOVDQU(packed, to)
	}}
}
