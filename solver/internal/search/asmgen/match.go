package main

import (
	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// A bitCounter counts, in 16-bit lanes, the bits that are set in all three segments.
type bitCounter struct {
	add   func(segments [3]Mem)
	total func() reg.VecVirtual
}

// match calls setUp to write the set-up for counting bits. What that returns makes a counter that starts at 0.
func (w writer) match(setUp func() func() bitCounter) {
	w.function("match", "func(counts *byte, table *uint64, suffixes *uint64, from int, ends []uint32)")
	counts, table, suffixes, i := argument("counts"), argument("table"), argument("suffixes"), argument("from")
	ends, buckets := Load(Param("ends").Base(), GP64()), Load(Param("ends").Len(), GP64())
	newCounter := setUp()

	Label("bucket")
	end := GP64()
	MOVL(Mem{Base: ends}, end.As32())
	counters := make([]bitCounter, blockBytes/w.size())
	for v := range counters {
		counters[v] = newCounter()
	}

	Label("suffix")
	var segments [3]Mem
	for p := range segments {
		offset := GP64()
		MOVWLZX(Mem{Base: suffixes, Index: i, Scale: 8, Disp: 2 * (p + 1)}, offset.As32())
		segments[p] = Mem{Base: table, Index: offset, Scale: 1}
	}
	for v, counter := range counters {
		skip := v * w.size()
		counter.add([3]Mem{segments[0].Offset(skip), segments[1].Offset(skip), segments[2].Offset(skip)})
	}
	INCQ(i)
	CMPQ(i, end)
	JLT(LabelRef("suffix"))

	for v, counter := range counters {
		w.move(counter.total(), Mem{Base: counts, Disp: v * w.size()})
	}
	ADDQ(Imm(blockBytes), counts)
	ADDQ(Imm(entrySize), ends)
	DECQ(buckets)
	JNE(LabelRef("bucket"))
	returnValues()
}

// countByTable sums the low and high half bytes separately, which allows larger buckets.
func (w writer) countByTable() func() bitCounter {
	halfByte, bitCounts, ones := w.loaded(w.halfByte), w.loaded(w.bitCounts), w.loaded(w.ones)
	return func() bitCounter {
		sums := [2]reg.VecVirtual{w.zero(), w.zero()}
		return bitCounter{
			add: func(segments [3]Mem) {
				halves := [2]reg.VecVirtual{w.loaded(segments[0]), w.vector()}
				w.and(segments[1], halves[0], halves[0])
				w.and(segments[2], halves[0], halves[0])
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
			add: func(segments [3]Mem) {
				shared := w.loaded(segments[0])
				VPTERNLOGD(Imm(inAllThree), segments[2], w.loaded(segments[1]), shared)
				VPOPCNTW(shared, shared)
				VPADDW(shared, sum, sum)
			},
			total: func() reg.VecVirtual { return sum },
		}
	}
}
