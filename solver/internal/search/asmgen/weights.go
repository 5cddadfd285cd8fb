package main

import (
	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
)

func (w writer) applyWeights() {
	w.function("applyWeights", "func(weighted, tally, weights []uint32) bool")
	weighted := Load(Param("weighted").Base(), GP64())
	tally := Load(Param("tally").Base(), GP64())
	weights := Load(Param("weights").Base(), GP64())
	end, i := Load(Param("weights").Len(), GP64()), GP64()
	XORL(i.As32(), i.As32())
	LEAQ(entry(tally, end), tally)
	zero, seen, descending := w.zero(), w.zero(), w.loaded(w.ascending)
	// A permutation reads only the low bits of each lane's number.
	w.xor(w.minusOneBoth, descending, descending)
	eachVector("loop", w.size()/entrySize, i, end, func() {
		SUBQ(Imm(uint64(w.size())), tally)
		v := w.vector()
		VPERMD(Mem{Base: tally}, descending, v)
		w.move(zero, Mem{Base: tally})
		VPMULLD(entry(weights, i), v, v)
		w.move(v, entry(weighted, i))
		w.or(v, seen, seen)
	})
	// The selector tests only high halves, so merge the low halves into them.
	low := w.vector()
	VPSLLD(Imm(16), seen, low)
	w.or(low, seen, seen)
	lanes := w.selector(zero)
	count, anyAboveZero := lanes.pack(lanes.high(seen), 0, nil), GP8()
	TESTQ(count, count)
	SETNE(anyAboveZero)
	returnValues(anyAboveZero)
}
