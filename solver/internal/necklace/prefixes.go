package necklace

import (
	"github.com/nqueens-batch/queens/solver/internal/search"
)

// prefixLists builds and keeps one colour's lists of prefixes. A list depends only on which of the
// prefix's rows and which of its columns come first after the cut. It is stored with both as line 0.
type prefixLists struct {
	board *Board
	stop  *search.StopCheck
	limit int // prefixes that are kept; the last list may go over

	// rows is the least rotation of the prefix's rows, so that all rotations share the lists.
	rows, columns mask
	rotation      int
	// places says where each list is in sums and diffs, by the bits of its first row and first column.
	places      [search.MaxLines][search.MaxLines]listPlace
	sums, diffs []uint32

	builder search.PrefixBuilder
	order   []int
}

type listPlace struct {
	from, to int
	built    bool
}

// setLines sets the prefix's rows and columns. It keeps the lists if they are still of use.
func (p *prefixLists) setLines(rows, columns mask) {
	rows, p.rotation = p.board.leastRotation(rows)
	if rows != p.rows || columns != p.columns {
		p.rows, p.columns = rows, columns
		p.forget()
	}
}

func (p *prefixLists) forget() {
	clear(p.places[:])
	p.sums, p.diffs = p.sums[:0], p.diffs[:0]
}

// list returns the diagonals of the prefixes whose first row and first column are those bits of the
// masks. They are valid until the next call.
func (p *prefixLists) list(firstRow, firstColumn int) (sums, diffs []uint32) {
	b := p.board
	firstRow = (firstRow - p.rotation + b.half) % b.half
	place := &p.places[firstRow][firstColumn]
	if !place.built {
		if len(p.sums) >= p.limit {
			p.forget()
		}
		from := len(p.sums)
		p.order = search.CentreLast(p.order[:0], b.rotate(p.rows, firstRow).EvenLines(), b.n)
		p.builder.Build(p.order, uint16(b.rotate(p.columns, firstColumn)), p.stop, p.keep)
		*place = listPlace{from, len(p.sums), true}
	}
	return p.sums[place.from:place.to], p.diffs[place.from:place.to]
}

func (p *prefixLists) keep(some []search.Partial) bool {
	for _, prefix := range some {
		p.sums, p.diffs = append(p.sums, prefix.Sums()), append(p.diffs, prefix.Diffs())
	}
	return true
}
