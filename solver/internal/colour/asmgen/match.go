package main

import (
	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// A bitCounter sums, in 16-bit lanes, the bits that three parts all have.
type bitCounter struct {
	add   func(parts [3]Mem)
	total func() reg.VecVirtual
}

// A counting readies a function to count bits, and returns a source of counters that start at 0.
type counting func() func() bitCounter

func (w writer) match(ready counting) {
	w.function("match", "func(counts *byte, table *uint64, picks *uint64, from int, ends []uint32)")
	counts, table, picks, i := argument("counts"), argument("table"), argument("picks"), argument("from")
	ends, runs := Load(Param("ends").Base(), GP64()), Load(Param("ends").Len(), GP64())
	newCounter := ready()

	Label("run")
	end := GP64()
	MOVL(Mem{Base: ends}, end.As32())
	counters := make([]bitCounter, blockBytes/w.size())
	for v := range counters {
		counters[v] = newCounter()
	}

	Label("pick")
	var parts [3]Mem
	for p := range parts {
		offset := GP64()
		MOVWLZX(Mem{Base: picks, Index: i, Scale: 8, Disp: 2 * (p + 1)}, offset.As32())
		parts[p] = Mem{Base: table, Index: offset, Scale: 1}
	}
	for v, counter := range counters {
		skip := v * w.size()
		counter.add([3]Mem{parts[0].Offset(skip), parts[1].Offset(skip), parts[2].Offset(skip)})
	}
	INCQ(i)
	CMPQ(i, end)
	JLT(LabelRef("pick"))

	for v, counter := range counters {
		w.move(counter.total(), Mem{Base: counts, Disp: v * w.size()})
	}
	ADDQ(Imm(blockBytes), counts)
	ADDQ(Imm(entrySize), ends)
	DECQ(runs)
	JNE(LabelRef("run"))
	finish()
}

// countByTable adds up the low and the high halves of the bytes apart, for longer runs.
func (w writer) countByTable() func() bitCounter {
	halfByte, bitCounts, ones := w.loaded(w.halfByte), w.loaded(w.bitCounts), w.loaded(w.ones)
	return func() bitCounter {
		sums := [2]reg.VecVirtual{w.zero(), w.zero()}
		return bitCounter{
			add: func(parts [3]Mem) {
				halves := [2]reg.VecVirtual{w.loaded(parts[0]), w.vector()}
				w.and(parts[1], halves[0], halves[0])
				w.and(parts[2], halves[0], halves[0])
				VPSRLW(Imm(4), halves[0], halves[1])
				for h, half := range halves {
					w.and(halfByte, half, half)
					VPSHUFB(half, bitCounts, half)
					VPADDB(half, sums[h], sums[h])
				}
			},
			total: func() reg.VecVirtual {
				VPMADDUBSW(ones, sums[0], sums[0])
				VPMADDUBSW(ones, sums[1], sums[1])
				VPADDW(sums[1], sums[0], sums[0])
				return sums[0]
			},
		}
	}
}

// countByInstruction needs AVX-512 BITALG.
func (w writer) countByInstruction() func() bitCounter {
	const inAllThree = 0b1000_0000
	return func() bitCounter {
		sum := w.zero()
		return bitCounter{
			add: func(parts [3]Mem) {
				shared := w.loaded(parts[0])
				VPTERNLOGD(Imm(inAllThree), parts[2], w.loaded(parts[1]), shared)
				VPOPCNTW(shared, shared)
				VPADDW(shared, sum, sum)
			},
			total: func() reg.VecVirtual { return sum },
		}
	}
}
