package main

import (
	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// avx512 needs the F and BW extensions. Its chosenLanes is an AVX-512 mask register.
type avx512 struct {
	constants
}

func (avx512) name() string           { return "AVX512" }
func (avx512) size() int              { return 64 }
func (avx512) vector() reg.VecVirtual { return ZMM() }
func (avx512) move(from, to Op)       { VMOVDQU32(from, to) }
func (avx512) and(a, b, to Op)        { VPANDD(a, b, to) }
func (avx512) or(a, b, to Op)         { VPORD(a, b, to) }
func (avx512) xor(a, b, to Op)        { VPXORD(a, b, to) }

func (avx512) without(masks Op, a, b reg.VecVirtual) {
	const onlyInMasks = 0b0000_0010
	VPTERNLOGD(Imm(onlyInMasks), masks, b, a)
}

func (avx512) clearIfOverlap(a, b, v reg.VecVirtual) {
	apart := K()
	VPTESTNMD(a, b, apart)
	VMOVDQU32_Z(v, apart, v)
}

func (set avx512) firstLanes(count reg.GPVirtual) func(Mem) reg.VecVirtual {
	counts, wanted := ZMM(), K()
	VPBROADCASTD(count.As32(), counts)
	VPCMPGTD(set.ascending, counts, wanted)
	return func(from Mem) reg.VecVirtual {
		v := ZMM()
		VMOVDQU32_Z(from, wanted, v)
		return v
	}
}

func (set avx512) selector(reg.VecVirtual) selector { return set }

func (set avx512) high(v reg.VecVirtual) chosenLanes {
	chosen := K()
	VPTESTMD(set.minusOneHigh, v, chosen)
	return chosen
}

func (set avx512) all(v reg.VecVirtual) chosenLanes {
	least := ZMM()
	VPSLLD(Imm(16), v, least)
	VPMINUW(v, least, least)
	return set.high(least)
}

func (set avx512) clearUnlessHigh(test, v reg.VecVirtual) { VMOVDQU32_Z(v, set.high(test), v) }

func (avx512) copy(from, to chosenLanes) { KMOVW(from, to) }

func (avx512) pack(chosen chosenLanes, words int, word func(int) (reg.VecVirtual, Mem)) reg.Register {
	return packByMask(VPCOMPRESSD_Z, KMOVW, chosen, words, word)
}

// packByMask packs with the instructions for one width of lane.
func packByMask(
	compress func(v, mask, to Op), moveMask func(from, to Op), chosen chosenLanes, words int, word func(int) (reg.VecVirtual, Mem),
) reg.Register {
	for w := range words {
		// Compressing straight to memory is very slow on some CPUs.
		v, to := word(w)
		packed := ZMM()
		compress(v, chosen, packed)
		VMOVDQU32(packed, to)
	}
	count := GP64()
	moveMask(chosen, count.As32())
	POPCNTQ(count, count)
	return count
}
