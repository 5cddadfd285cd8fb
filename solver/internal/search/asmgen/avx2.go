package main

import (
	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// avx2 packs lanes with a permutation from a table. Its chosenLanes is a general register with a
// bit for each lane.
type avx2 struct {
	constants
	packings Mem
}

func newAVX2(shared constants) avx2 {
	// With one byte for each lane, the table takes little of the cache.
	packings := GLOBL("packings", RODATA|NOPTR)
	for chosen := range 256 {
		var order uint64
		for lane := 7; lane >= 0; lane-- {
			if chosen>>lane&1 == 1 {
				order = order<<8 | uint64(lane)
			}
		}
		DATA(8*chosen, U64(order))
	}
	return avx2{shared, packings}
}

func (avx2) name() string           { return "AVX2" }
func (avx2) size() int              { return 32 }
func (avx2) vector() reg.VecVirtual { return YMM() }
func (avx2) move(from, to Op)       { VMOVDQU(from, to) }
func (avx2) and(a, b, to Op)        { VPAND(a, b, to) }
func (avx2) or(a, b, to Op)         { VPOR(a, b, to) }
func (avx2) xor(a, b, to Op)        { VPXOR(a, b, to) }

func (avx2) without(masks Op, a, b reg.VecVirtual) {
	VPOR(b, a, a)
	VPANDN(masks, a, a)
}

func (avx2) clearIfOverlap(a, b, v reg.VecVirtual) {
	apart := YMM()
	VPANDN(a, b, apart)
	VPCMPEQD(a, apart, apart)
	VPAND(apart, v, v)
}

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
	constants
	zero     reg.VecVirtual
	packings reg.GPVirtual
}

func (set avx2) selector(zero reg.VecVirtual) selector {
	packings := GP64()
	LEAQ(set.packings, packings)
	return avx2Selector{set.constants, zero, packings}
}

func (s avx2Selector) emptyHalves(v reg.VecVirtual) reg.VecVirtual {
	empty := YMM()
	VPCMPEQW(s.zero, v, empty)
	return empty
}

func signs(v reg.VecVirtual) chosenLanes {
	bits := GP64()
	VMOVMSKPS(v, bits.As32())
	return bits
}

func (s avx2Selector) high(v reg.VecVirtual) chosenLanes {
	raised := YMM()
	VPADDUSW(s.belowSign, v, raised)
	return signs(raised)
}

func (s avx2Selector) all(v reg.VecVirtual) chosenLanes {
	whole := s.emptyHalves(v)
	VPCMPEQD(s.zero, whole, whole)
	return signs(whole)
}

func (s avx2Selector) clearUnlessHigh(test, v reg.VecVirtual) { VPANDN(v, s.emptyHalves(test), v) }

func (avx2Selector) copy(from, to chosenLanes) { MOVQ(from, to) }

func (s avx2Selector) pack(chosen chosenLanes, words int, word func(int) (reg.VecVirtual, Mem)) reg.Register {
	order := YMM()
	VPMOVZXBD(Mem{Base: s.packings, Index: chosen, Scale: 8}, order)
	for w := range words {
		v, to := word(w)
		packed := YMM()
		VPERMD(v, order, packed)
		VMOVDQU(packed, to)
	}
	POPCNTQ(chosen, chosen)
	return chosen
}
