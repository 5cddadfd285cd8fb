package colour

import (
	"math/bits"
	"slices"
)

const (
	// A placement is listed as this many parts, of up to two queens each.
	partsPerPick = 3
	blockBytes   = 8 * blockWords
	// A kernel counts seeds four at a time, in bytes that must last for a run.
	longestRun = 255 / 4
)

// A roster lists every placement on some rows' odd columns, whatever the seeds.
type roster struct {
	// parts has the diagonals of each part, filled up with noDiagonal.
	parts [][4]uint8
	picks []pick
	// The picks come in runs that have the same columns. Each run has its end,
	// and its place in a page of the tally.
	ends, places []uint32
}

// A pick is a placement. Its lowest 16 bits are its columns, and each 16 after
// those the offset of one of its parts, in a table with a block for each.
// That is room for 1,024 parts, and three pairs of rows have at most 720.
type pick uint64

func partShift(i int) int { return 16 * (i + 1) }

func (p pick) part(i int) int { return int(uint16(p>>partShift(i))) / blockBytes }

// A lister draws up rosters, in memory that it reuses.
type lister struct {
	board *Board
	rows  []int
	// wholes are unions of the parts so far, and choices those of the next part.
	wholes, spareWholes   []sprout
	choices, spareChoices []sprout
	starts                []uint32
}

// list fills the roster for up to six rows.
func (l *lister) list(r *roster, over rows, t *tables) {
	l.rows = l.board.centreLast(l.rows[:0], over)
	r.parts, l.wholes = r.parts[:0], append(l.wholes[:0], sprout{})
	for i, rest := 0, l.rows; i < partsPerPick; i++ {
		keep := len(rest) - (len(rest)+partsPerPick-1-i)/(partsPerPick-i)
		l.choose(rest[keep:])
		for c, choice := range l.choices {
			l.choices[c].columns |= uint64(len(r.parts)*blockBytes) << partShift(i)
			r.parts = append(r.parts, diagonalsOf(choice))
		}
		l.wholes, l.spareWholes, rest = combine(l.spareWholes, l.wholes, l.choices), l.wholes, rest[:keep]
	}
	l.sort(r, t)
}

// choose lists the placements on the rows of one part.
func (l *lister) choose(over []int) {
	l.choices = append(l.choices[:0], sprout{})
	for _, row := range over {
		var squares [maxLines]sprout
		for column := range l.board.odd {
			squares[column] = sprout{diagonalsThrough(row, 1) << column, 1 << column}
		}
		l.choices, l.spareChoices = combine(l.spareChoices, l.choices, squares[:l.board.odd]), l.choices
	}
}

// combine puts in room every union of two placements that leave each other alone.
func combine(room, these, those []sprout) []sprout {
	unions, n := room[:cap(room)], 0
	for _, this := range these {
		if len(unions) < n+len(those) {
			unions = slices.Grow(unions[:n], len(those))
			unions = unions[:cap(unions)]
		}
		for _, that := range those {
			unions[n] = sprout{this.diagonals | that.diagonals, this.columns | that.columns}
			n += oneIf(this.diagonals&that.diagonals|this.columns&that.columns == 0)
		}
	}
	return unions[:n]
}

func diagonalsOf(part sprout) (list [4]uint8) {
	for i := range list {
		list[i] = uint8(bits.TrailingZeros64(part.diagonals))
		part.diagonals &= part.diagonals - 1
	}
	return list
}

// sort moves the placements to the roster, in runs. Those whose columns have no
// weight go last, in no run.
func (l *lister) sort(r *roster, t *tables) {
	starts := slices.Grow(l.starts[:0], t.pageSize)[:t.pageSize]
	clear(starts)
	for _, p := range l.wholes {
		starts[tableIndex(uint32(mask(p.columns)))]++
	}
	r.ends, r.places = r.ends[:0], r.places[:0]
	weighty, weightless := uint32(0), uint32(len(l.wholes))
	for used, count := range starts {
		if t.weights[used] == 0 {
			weightless -= count
			starts[used] = weightless
			continue
		}
		starts[used] = weighty
		for end := weighty + count; weighty < end; {
			weighty = min(weighty+longestRun, end)
			r.ends, r.places = append(r.ends, weighty), append(r.places, uint32(t.pageSize-1-used))
		}
	}
	r.picks = slices.Grow(r.picks[:0], len(l.wholes))[:len(l.wholes)]
	for _, p := range l.wholes {
		next := &starts[tableIndex(uint32(mask(p.columns)))]
		r.picks[*next] = pick(p.columns)
		*next++
	}
	l.starts = starts
}
