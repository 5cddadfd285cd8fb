package colour

import (
	"math/bits"
	"slices"

	"github.com/nqueens-batch/queens/solver/internal/search"
)

const (
	// A suffix is stored as this many parts, each of up to two queens.
	partsPerSuffix = 3
	// For each suffix, a kernel adds up to 4 to a one-byte sum that is kept for the whole bucket.
	maxBucketSize = 255 / 4
)

// A suffixList is every placement on the odd columns of some rows, without regard to any prefix.
type suffixList struct {
	// parts has the diagonals of each part, padded with noDiagonal.
	parts    [][4]uint8
	suffixes []search.Suffix
	// The suffixes are sorted into buckets that use the same columns. For each bucket, ends has where
	// it ends in suffixes, and entries has its index in a page of the tally.
	ends, entries []uint32
}

// A suffixLister fills suffix lists, and reuses its memory from one to the next.
type suffixLister struct {
	board *Board
	rows  []int
	// combined is the placements made of the parts so far, and choices those of the next part.
	combined, spareCombined []search.Partial
	choices, spareChoices   []search.Partial
	starts                  []uint32
}

// list fills r with the suffixes on the given rows, of which there are at most six.
func (l *suffixLister) list(r *suffixList, over rows, t *tables) {
	l.rows = l.board.centreLast(l.rows[:0], over)
	r.parts, l.combined = r.parts[:0], append(l.combined[:0], search.Partial{})
	for i, rest := 0, l.rows; i < partsPerSuffix; i++ {
		keep := len(rest) - (len(rest)+partsPerSuffix-1-i)/(partsPerSuffix-i)
		l.choose(rest[keep:])
		for c, choice := range l.choices {
			l.choices[c].Columns |= uint64(len(r.parts)*search.BlockBytes) << search.PartShift(i)
			r.parts = append(r.parts, diagonalsOf(choice))
		}
		l.combined, l.spareCombined, rest = combine(l.spareCombined, l.combined, l.choices), l.combined, rest[:keep]
	}
	l.sort(r, t)
}

// choose lists the placements on the rows of one part.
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

func diagonalsOf(part search.Partial) (list [4]uint8) {
	for i := range list {
		list[i] = uint8(bits.TrailingZeros64(part.Diagonals))
		part.Diagonals &= part.Diagonals - 1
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
