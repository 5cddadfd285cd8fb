package main

import (
	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// vbmi2 is AVX-512 with the extension that packs 16-bit lanes. Each lane holds one mask.
type vbmi2 struct {
	avx512
}

func (vbmi2) name() string { return "VBMI2" }

func (set vbmi2) selector(reg.VecVirtual) selector { return set }

func (vbmi2) high(v reg.VecVirtual) chosenLanes {
	chosen := K()
	VPTESTMW(v, v, chosen)
	return chosen
}

func (set vbmi2) all(v reg.VecVirtual) chosenLanes { return set.high(v) }

func (set vbmi2) clearUnlessHigh(test, v reg.VecVirtual) { VMOVDQU16_Z(v, set.high(test), v) }

// copy replaces the inherited one, which would drop half of the lanes.
func (vbmi2) copy(from, to chosenLanes) { KMOVD(from, to) }

func (vbmi2) pack(chosen chosenLanes, words int, word func(int) (reg.VecVirtual, Mem)) reg.Register {
	return packByMask(VPCOMPRESSW_Z, KMOVD, chosen, words, word)
}
