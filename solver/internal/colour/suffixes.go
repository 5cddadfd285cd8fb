package colour

import (
	"math/bits"
	"slices"

	"github.com/nqueens-batch/queens/solver/internal/search"
)

const (
	// A suffix is stored as this many segments, each of up to two queens.
	segmentsPerSuffix = 3
	// For each suffix, a kernel adds up to 4 to a one-byte sum that is kept for the whole bucket.
	maxBucketSize = 255 / 4
)

// A suffixList is every placement on the odd columns of some rows, without regard to any prefix.
type suffixList struct {
	// segments has the diagonals of each segment, padded with noDiagonal.
	segments [][4]uint8
	suffixes []search.Suffix
	// The suffixes are sorted into buckets that use the same columns. For each bucket, ends has where
	// it ends in suffixes, and entries has its index in a page of the tally.
	ends, entries []uint32
}

// A suffixLister fills suffix lists, and reuses its memory from one to the next.
type suffixLister struct {
	board *Board
	rows  []int
	// combined is the placements made of the segments so far, and choices those of the next segment.
	combined, spareCombined []search.Partial
	choices, spareChoices   []search.Partial
	starts                  []uint32
}

// list fills r with the suffixes on the given rows, of which there are at most six.
func (l *suffixLister) list(r *suffixList, over rows, t *tables) {
	l.rows = search.CentreLast(l.rows[:0], over, l.board.n)
	r.segments = r.segments[:0]
	l.combined = append(l.combined[:0], search.Partial{})
	for i, rest := 0, l.rows; i < segmentsPerSuffix; i++ {
		keep := len(rest) - (len(rest)+segmentsPerSuffix-1-i)/(segmentsPerSuffix-i)
		l.choose(rest[keep:])
		for c, choice := range l.choices {
			l.choices[c].Columns |= uint64(len(r.segments)*search.BlockBytes) << search.SegmentShift(i)
			r.segments = append(r.segments, diagonalsOf(choice))
		}
		l.combined, l.spareCombined = combine(l.spareCombined, l.combined, l.choices), l.combined
		rest = rest[:keep]
	}
	l.sort(r, t)
}

// choose lists the placements on the rows of one segment.
func (l *suffixLister) choose(over []int) {
	l.choices = append(l.choices[:0], search.Partial{})
	for _, row := range over {
		var squares [search.MaxLines]search.Partial
		for column := range l.board.odd {
			squares[column] = search.Partial{Diagonals: search.DiagonalsThrough(row, 1) << column, Columns: 1 << column}
		}
		l.choices, l.spareChoices = combine(l.spareChoices, l.choices, squares[:l.board.odd]), l.choices
	}
}

// combine joins each of these with each of those that it does not attack. It reuses buffer.
func combine(buffer, these, those []search.Partial) []search.Partial {
	unions, n := buffer[:cap(buffer)], 0
	for _, this := range these {
		if len(unions) < n+len(those) {
			unions = slices.Grow(unions[:n], len(those))
			unions = unions[:cap(unions)]
		}
		for _, that := range those {
			unions[n] = search.Partial{Diagonals: this.Diagonals | that.Diagonals, Columns: this.Columns | that.Columns}
			n += search.OneIf(this.Diagonals&that.Diagonals|this.Columns&that.Columns == 0)
		}
	}
	return unions[:n]
}

func diagonalsOf(segment search.Partial) (list [4]uint8) {
	for i := range list {
		list[i] = uint8(bits.TrailingZeros64(segment.Diagonals))
		segment.Diagonals &= segment.Diagonals - 1
	}
	return list
}

// sort moves the placements into r's buckets. Those with no weight go last, in no bucket.
func (l *suffixLister) sort(r *suffixList, t *tables) {
	starts := slices.Grow(l.starts[:0], t.pageSize)[:t.pageSize]
	clear(starts)
	for _, p := range l.combined {
		starts[search.TableIndex(uint32(mask(p.Columns)))]++
	}
	r.ends, r.entries = r.ends[:0], r.entries[:0]
	front, back := uint32(0), uint32(len(l.combined))
	for used, count := range starts {
		if t.weights[used] == 0 {
			back -= count
			starts[used] = back
			continue
		}
		starts[used] = front
		for end := front + count; front < end; {
			front = min(front+maxBucketSize, end)
			r.ends, r.entries = append(r.ends, front), append(r.entries, uint32(t.pageSize-1-used))
		}
	}
	r.suffixes = slices.Grow(r.suffixes[:0], len(l.combined))[:len(l.combined)]
	for _, p := range l.combined {
		next := &starts[search.TableIndex(uint32(mask(p.Columns)))]
		r.suffixes[*next] = search.Suffix(p.Columns)
		*next++
	}
	l.starts = starts
}
