package search

import "golang.org/x/sys/cpu"

//go:generate go run -C asmgen . -out ../loops_amd64.s -stubs ../loops_amd64.go -pkg search

// loops are the generated functions of one instruction set. Each does the work of the [Levels] or
// [ForkingLevels] method of the same name, and takes a level as a pointer to its first wordArray.
type loops struct {
	load, loadForked   func(m int, level *wordArray, sums, diffs, starts []uint32, change *[5]uint32, shifts *[MaxLines][2]uint32, all uint32, length int) int
	sweep, sweepForked func(m int, level, lower *wordArray, factors *[maxPairs][2]uint32, from, to, below int) (int, int)
	fork               func(level, lower *wordArray, factors *[maxPairs][2]uint32, secondTag uint32, from, to, below int) (int, int)
	tally              func(level *wordArray, table *uint32, from, to int) int
	lookUp             func(level *wordArray, table *uint32, from, to int) (int, uint64)
	sweepAndLookUp     func(level, lower *wordArray, factors *[maxPairs][2]uint32, table *uint32, from, to, below int) (int, int, uint64)
	applyWeights       func(weighted, tally, weights []uint32) bool
	match              func(counts *byte, table, suffixes *uint64, from int, ends []uint32)
}

func vectorKernels() []Kernel {
	var kernels []Kernel
	if cpu.X86.HasAVX2 && cpu.X86.HasPOPCNT {
		kernels = append(kernels, loops{
			loadAVX2, loadForkedAVX2, sweepAVX2, sweepForkedAVX2, forkAVX2,
			tallyAVX2, lookUpAVX2, sweepAndLookUpAVX2, applyWeightsAVX2, matchAVX2,
		}.kernel("avx2"))
	}
	hasAVX512 := cpu.X86.HasAVX512F && cpu.X86.HasAVX512BW && cpu.X86.HasPOPCNT
	if hasAVX512 {
		kernels = append(kernels, loops{
			loadAVX512, loadForkedAVX512, sweepAVX512, sweepForkedAVX512, forkAVX512,
			tallyAVX512, lookUpAVX512, sweepAndLookUpAVX512, applyWeightsAVX512, matchAVX512,
		}.kernel("avx512"))
	}
	if hasAVX512 && cpu.X86.HasAVX512VBMI2 && cpu.X86.HasAVX512BITALG {
		kernels = append(kernels, loops{
			loadVBMI2, loadForkedVBMI2, sweepVBMI2, sweepForkedVBMI2, forkVBMI2,
			tallyVBMI2, lookUpVBMI2, sweepAndLookUpVBMI2, applyWeightsAVX512, matchVBMI2,
		}.kernel("vbmi2"))
	}
	return kernels
}

func (l loops) kernel(name string) Kernel {
	return Kernel{Name: name, NewLevels: func(maxRows int) Levels {
		v := &vectorLevels{loops: l}
		for m := 1; m <= maxRows; m++ {
			v.arrays[m] = make([]wordArray, m/2+1)
		}
		return v
	}}
}

// A wordArray has room for two masks of each of a level's states.
type wordArray = [levelCapacity]uint32

// maxPairs is the most pairs of masks in a child.
const maxPairs = MaxLines / 2

// vectorLevels is a kernel that keeps one state in each lane of a vector. Only the generated loops
// know how the masks are laid out in a level's arrays.
type vectorLevels struct {
	loops  loops
	all    uint32
	top    int
	arrays [MaxLines + 1][]wordArray
	// shifts[f] is how far to shift a prefix's sums and diffs to get the attacked squares of mask f+1.
	shifts [MaxLines][2]uint32
	// Multiplying a queen's bit by factors[m][w] gives the squares that it attacks in a child's masks
	// 2w and 2w+1: take the low 16 bits of the first product and the high 16 bits of the second. If
	// the last mask has no partner, its factors are stored twice.
	factors [MaxLines + 1][maxPairs][2]uint32
}

func (v *vectorLevels) SetRows(rows []int, columns Columns) {
	v.top, v.all = len(rows), 1<<columns.Count-1
	// A queen also closes every square that is at least MaxWidth columns away.
	farLeft, farRight := uint32(uint16(0xffff)<<columns.MaxWidth), uint32(0xffff)>>max(columns.MaxWidth-1, 0)
	for i, row := range rows {
		v.shifts[i] = [2]uint32{uint32(sumShift(row, 1)), uint32(diffShift(row, 1))}
		// The queen takes only its own column from the columns field.
		left, right := uint32(1), uint32(0)
		for f := 1; f <= i; f++ {
			d := distance(row, rows[f-1]) & 15
			l, r := uint32(1+1<<d)|farLeft, uint32(1<<MaxLines>>d)|farRight
			if f%2 == 0 {
				left, right = l, r
			}
			v.factors[i+1][f/2] = [2]uint32{left | l<<MaxLines, right | r<<MaxLines}
		}
	}
}

func (v *vectorLevels) Load(s Prefixes, change *Change, length int) int {
	return v.loops.load(v.top, &v.arrays[v.top][0], s.Sums, s.Diffs, s.Starts, (*[5]uint32)(change), &v.shifts, v.all, length)
}

func (v *vectorLevels) Sweep(m, from, to, below int) (int, int) {
	return v.loops.sweep(m, &v.arrays[m][0], &v.arrays[m-1][0], &v.factors[m], from, to, below)
}

func (v *vectorLevels) LoadForked(s Prefixes, change *Change, length int) int {
	return v.loops.loadForked(v.top, &v.arrays[v.top][0], s.Sums, s.Diffs, s.Starts, (*[5]uint32)(change), &v.shifts, v.all, length)
}

func (v *vectorLevels) SweepForked(m, from, to, below int) (int, int) {
	return v.loops.sweepForked(m, &v.arrays[m][0], &v.arrays[m-1][0], &v.factors[m], from, to, below)
}

func (v *vectorLevels) Fork(secondTag uint32, from, to, below int) (int, int) {
	return v.loops.fork(&v.arrays[ForkLevel][0], &v.arrays[1][0], &v.factors[ForkLevel], secondTag, from, to, below)
}

func (v *vectorLevels) Tally(table []uint32, from, to int) int {
	return v.loops.tally(&v.arrays[1][0], &table[0], from, to)
}

func (v *vectorLevels) LookUp(table []uint32, from, to int) (int, uint64) {
	return v.loops.lookUp(&v.arrays[1][0], &table[0], from, to)
}

func (v *vectorLevels) SweepAndLookUp(table []uint32, from, to, below int) (int, int, uint64) {
	// The loop looks up entry 0 for children with no open square, so that entry must be 0. It is,
	// unless the colour takes all the odd columns, or all but one.
	if table[0] != 0 {
		length, below := v.Sweep(2, from, to, below)
		return length, below, 0
	}
	return v.loops.sweepAndLookUp(&v.arrays[2][0], &v.arrays[1][0], &v.factors[2], &table[0], from, to, below)
}

func (v *vectorLevels) ApplyWeights(weighted, tally, weights []uint32) bool {
	if len(weights) < maxLanes {
		return applyWeightsPortably(weighted, tally, weights)
	}
	return v.loops.applyWeights(weighted, tally, weights)
}

func (v *vectorLevels) Match(counts []LaneCounts, table []Block, suffixes []Suffix, from int, ends []uint32) {
	v.loops.match(&counts[0][0], &table[0][0], (*uint64)(&suffixes[0]), from, ends)
}
