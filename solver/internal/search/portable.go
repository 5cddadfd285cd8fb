package search

import "encoding/binary"

const (
	masksPerWord = 4
	maxWords     = MaxLines/masksPerWord + 1
	lowBits      = 0x0001_0001_0001_0001 // of each mask in a word
	highBits     = lowBits << 15
)

// portableLevels is the kernel in plain Go. It packs a state's masks four to a word. The columns
// field is the highest mask of word 0, and the row to fill next is the lowest mask of the last
// word. No branch in its loops depends on a state.
type portableLevels struct {
	columns int
	rows    []int
	levels  []portableLevel
}

type portableLevel struct {
	words [][levelCapacity]uint64
	// unattacked[w][bitNumber(bit)] is the bits of a child's word w that a queen on bit does not
	// attack.
	unattacked [maxWords][MaxLines]uint64
}

func newPortableLevels(maxRows int) Levels {
	p := &portableLevels{levels: make([]portableLevel, maxRows+1)}
	for m := 1; m <= maxRows; m++ {
		p.levels[m].words = make([][levelCapacity]uint64, m/masksPerWord+1)
	}
	return p
}

// bitNumber gives each of a mask's 16 bits a different number below 16, by a de Bruijn sequence.
// Counting trailing zeros is slower on some CPUs, unless the build targets newer ones only.
func bitNumber(bit uint64) uint16 { return uint16(bit) * 0x09af >> 12 }

// emptyMasks is not 0 if one of the word's masks is empty. It tests those whose top bit is in tops.
func emptyMasks(word, tops uint64) uint64 { return (word - lowBits) &^ word & tops }

// tops has the top bit of each mask in the last word of a state of level m.
func tops(m int) uint64 { return highBits >> (MaxLines * (masksPerWord - 1 - m%masksPerWord)) }

// OneIf is 1 if the condition holds, else 0. It compiles to no branch.
func OneIf(condition bool) int {
	if condition {
		return 1
	}
	return 0
}

func (p *portableLevels) SetRows(rows []int, columns Columns) {
	p.rows, p.columns = rows, columns.Count
	for m := 2; m <= len(rows); m++ {
		for column := range columns.Count {
			bit := uint64(1) << column
			attacked, tooFar := bit, ^(bit<<columns.MaxWidth-1)|(2*bit-1)>>columns.MaxWidth
			for f := 1; f < m; f++ {
				if f%masksPerWord == 0 {
					p.levels[m].unattacked[f/masksPerWord-1][bitNumber(bit)], attacked = ^attacked, 0
				}
				d := distance(rows[m-1], rows[f-1]) & 15
				attacked = attacked<<MaxLines | (bit|bit<<d|bit>>d|tooFar)&0xffff
			}
			p.levels[m].unattacked[(m-1)/masksPerWord][bitNumber(bit)] = ^attacked
		}
	}
}

func (p *portableLevels) Load(s Prefixes, change *Change, length int) int {
	m := len(p.rows)
	words, all := p.levels[m].words, uint32(1)<<p.columns-1
	for i, start := range s.Starts {
		sums, diffs, safe := change.apply(s.Sums[i], s.Diffs[i])
		if !safe {
			continue
		}
		word, alive := uint64(start), 1
		for f, row := range p.rows {
			if (f+1)%masksPerWord == 0 {
				words[f/masksPerWord][length], word = word, 0
			}
			open := all &^ (sums>>(sumShift(row, 1)&31) | diffs>>(diffShift(row, 1)&31))
			word = word<<MaxLines | uint64(open)
			alive &= OneIf(open != 0)
		}
		words[m/masksPerWord][length] = word
		length += alive
	}
	return length
}

func (p *portableLevels) Sweep(m, from, to, below int) (int, int) {
	in, out := &p.levels[m], &p.levels[m-1]
	var stay int
	switch {
	case m < masksPerWord:
		stay, below = sweepOneWord(in.words[0][from:to], &out.words[0], &in.unattacked[0], tops(m-1), below)
	case m == masksPerWord:
		stay, below = sweepToOneWord(in, out, from, to, below)
	case m < 2*masksPerWord:
		stay, below = sweepTwoWords(in, out, tops(m-1), from, to, below)
	default:
		stay, below = sweepManyWords(in, out, tops(m-1), from, to, below)
	}
	return from + stay, below
}

func sweepOneWord(states []uint64, out *[levelCapacity]uint64, unattacked *[MaxLines]uint64, tops uint64, below int) (int, int) {
	stay := 0
	for _, state := range states {
		bit := state & -state
		child := state >> MaxLines & unattacked[bitNumber(bit)]
		out[below] = child
		below += OneIf(emptyMasks(child, tops) == 0)
		states[stay] = state ^ bit
		stay += OneIf(uint16(state^bit) != 0)
	}
	return stay, below
}

func sweepToOneWord(in, out *portableLevel, from, to, below int) (int, int) {
	states, children, stay := (*[2][levelCapacity]uint64)(in.words), &out.words[0], from
	for i := from; i < to; i++ {
		first, last := states[0][i], states[1][i]
		bit := last & -last
		child := first & in.unattacked[0][bitNumber(bit)]
		children[below] = child
		below += OneIf(emptyMasks(child, highBits) == 0)
		states[0][stay], states[1][stay] = first, last^bit
		stay += OneIf(last != bit)
	}
	return stay - from, below
}

func sweepTwoWords(in, out *portableLevel, tops uint64, from, to, below int) (int, int) {
	states, children, stay := (*[2][levelCapacity]uint64)(in.words), (*[2][levelCapacity]uint64)(out.words), from
	for i := from; i < to; i++ {
		first, last := states[0][i], states[1][i]
		bit := last & -last
		states[0][stay], states[1][stay] = first, last^bit
		stay += OneIf(uint16(last^bit) != 0)
		first, last = first&in.unattacked[0][bitNumber(bit)], last>>MaxLines&in.unattacked[1][bitNumber(bit)]
		children[0][below], children[1][below] = first, last
		below += OneIf(emptyMasks(first, highBits)|emptyMasks(last, tops) == 0)
	}
	return stay - from, below
}

func sweepManyWords(in, out *portableLevel, tops uint64, from, to, below int) (int, int) {
	top, stay := len(in.words)-1, from
	for i := from; i < to; i++ {
		last := in.words[top][i]
		bit := last & -last
		var empty uint64
		for w := range top {
			word := in.words[w][i]
			child := word & in.unattacked[w][bitNumber(bit)]
			in.words[w][stay], out.words[w][below] = word, child
			empty |= emptyMasks(child, highBits)
		}
		if top < len(out.words) {
			child := last >> MaxLines & in.unattacked[top][bitNumber(bit)]
			out.words[top][below] = child
			empty |= emptyMasks(child, tops)
		}
		in.words[top][stay] = last ^ bit
		below += OneIf(empty == 0)
		stay += OneIf(uint16(last^bit) != 0)
	}
	return stay - from, below
}

func (p *portableLevels) Tally(table []uint32, from, to int) int {
	states, stay := p.levels[1].words[0][from:to], 0
	for _, state := range states {
		rest := state & (state - 1)
		table[TableIndex(uint32(uint16(state>>MaxLines^state^rest)))]++
		states[stay] = rest
		stay += OneIf(uint16(rest) != 0)
	}
	return from + stay
}

func (p *portableLevels) LookUp(table []uint32, from, to int) (length int, sum uint64) {
	states, stay := p.levels[1].words[0][from:to], 0
	for _, state := range states {
		rest := state & (state - 1)
		sum += uint64(table[TableIndex(uint32(uint16(state>>MaxLines^state^rest)))])
		states[stay] = rest
		stay += OneIf(uint16(rest) != 0)
	}
	return from + stay, sum
}

func (p *portableLevels) SweepAndLookUp(_ []uint32, from, to, below int) (int, int, uint64) {
	length, below := p.Sweep(2, from, to, below)
	return length, below, 0
}

func (*portableLevels) ApplyWeights(weighted, tally, weights []uint32) bool {
	return applyWeightsPortably(weighted, tally, weights)
}

func applyWeightsPortably(weighted, tally, weights []uint32) bool {
	var seen uint32
	for i, weight := range weights {
		weighted[i] = tally[len(tally)-1-i] * weight
		seen |= weighted[i]
	}
	clear(tally)
	return seen != 0
}

func (*portableLevels) Match(counts []LaneCounts, table []Block, suffixes []Suffix, from int, ends []uint32) {
	for bucket, end := range ends {
		var sums Block
		for _, p := range suffixes[from:end] {
			a, b, c := &table[p.segment(0)], &table[p.segment(1)], &table[p.segment(2)]
			for w := range sums {
				sums[w] += bitsByLane(a[w] & b[w] & c[w])
			}
		}
		for w, sum := range sums {
			binary.LittleEndian.PutUint64(counts[bucket][8*w:], sum)
		}
		from = int(end)
	}
}

// bitsByLane counts the bits in each 16-bit lane of a word.
func bitsByLane(x uint64) uint64 {
	x -= x >> 1 & (0x5555 * lowBits)
	x = x&(0x3333*lowBits) + x>>2&(0x3333*lowBits)
	x = (x + x>>4) & (0x0f0f * lowBits)
	return (x + x>>8) & (0x00ff * lowBits)
}
