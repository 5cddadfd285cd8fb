package main

import (
	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

func (g generator) match() {
	g.function("match", "func(counts *byte, table *uint64, picks *uint64, from int, ends []uint32)")
	counts, table, picks, i := argument("counts"), argument("table"), argument("picks"), argument("from")
	ends, runs := Load(Param("ends").Base(), GP64()), Load(Param("ends").Len(), GP64())
	halfByte, bitCounts, ones := g.loaded(g.halfByte), g.loaded(g.bitCounts), g.loaded(g.ones)
	size := g.lanes() * wordSize

	Label("run")
	end := GP64()
	MOVL(Mem{Base: ends}, end.As32())
	// The low and the high halves of the bytes are added up apart, for longer runs.
	sums := make([][2]reg.VecVirtual, blockBytes/size)
	for v := range sums {
		sums[v] = [2]reg.VecVirtual{g.zero(), g.zero()}
	}

	Label("pick")
	var parts [3]Mem
	for p := range parts {
		offset := GP64()
		MOVWLZX(Mem{Base: picks, Index: i, Scale: 8, Disp: 2 * (p + 1)}, offset.As32())
		parts[p] = Mem{Base: table, Index: offset, Scale: 1}
	}
	for v, sum := range sums {
		halves := [2]reg.VecVirtual{g.loaded(parts[0].Offset(v * size)), g.vector()}
		g.and(parts[1].Offset(v*size), halves[0], halves[0])
		g.and(parts[2].Offset(v*size), halves[0], halves[0])
		VPSRLW(Imm(4), halves[0], halves[1])
		for h, half := range halves {
			g.and(halfByte, half, half)
			VPSHUFB(half, bitCounts, half)
			VPADDB(half, sum[h], sum[h])
		}
	}
	INCQ(i)
	CMPQ(i, end)
	JLT(LabelRef("pick"))

	for v, sum := range sums {
		VPMADDUBSW(ones, sum[0], sum[0])
		VPMADDUBSW(ones, sum[1], sum[1])
		VPADDW(sum[1], sum[0], sum[0])
		g.move(sum[0], Mem{Base: counts, Disp: v * size})
	}
	ADDQ(Imm(blockBytes), counts)
	ADDQ(Imm(wordSize), ends)
	DECQ(runs)
	JNE(LabelRef("run"))
	finish()
}
