package search

import "slices"

// Prefixes is a list of prefixes. A prefix is one colour's queens on the even columns, stored as
// the diagonals that they are on. Each field has its own slice, so that vectors can load it.
type Prefixes struct {
	Sums, Diffs []uint32
	// Starts holds the columns field of each prefix's first state.
	Starts []uint32
}

// Slice returns the prefixes from..to.
func (s Prefixes) Slice(from, to int) Prefixes {
	return Prefixes{s.Sums[from:to], s.Diffs[from:to], s.Starts[from:to]}
}

// A Partial is a prefix or a suffix that is still being built.
type Partial struct {
	Diagonals uint64 // the sums in the low 32 bits, and the diffs in the high 32
	Columns   uint64 // for a prefix the unused columns, and for a suffix the suffix so far
}

// Sums returns the sums that its queens are on.
func (p Partial) Sums() uint32 { return uint32(p.Diagonals) }

// Diffs returns the diffs that its queens are on.
func (p Partial) Diffs() uint32 { return uint32(p.Diagonals >> 32) }

// A PrefixBuilder builds prefixes, and reuses its memory. The zero value is ready to use.
type PrefixBuilder struct {
	partials, spare []Partial
}

// Build passes to keep, some at a time, every prefix on those rows and that mask of even columns.
// It fills the last row of the list first. It returns false if keep or stop ended it early.
func (b *PrefixBuilder) Build(rows []int, columns uint16, stop *StopCheck, keep func([]Partial) bool) bool {
	return b.place(rows, Partial{Columns: uint64(columns)}, stop, keep)
}

// The last breadthRows rows are filled breadth first, which makes at most 7! partials.
const breadthRows = 7

func (b *PrefixBuilder) place(rows []int, from Partial, stop *StopCheck, keep func([]Partial) bool) bool {
	left := len(rows)
	if left > breadthRows {
		var buffer [MaxLines]Partial
		for _, child := range addRow(buffer[:0], []Partial{from}, rows[left-1], left) {
			if !b.place(rows[:left-1], child, stop, keep) {
				return false
			}
		}
		return true
	}
	b.partials = append(b.partials[:0], from)
	for ; left > 0; left-- {
		b.partials, b.spare = addRow(b.spare[:0], b.partials, rows[left-1], left), b.partials
	}
	return keep(b.partials) && stop.KeepGoing()
}

// addRow returns every way to add a queen in the row to one of the partials, which each have that
// many unused columns. It reuses buffer. It tries every column, so that the CPU can predict every
// branch.
func addRow(buffer, partials []Partial, row, unused int) []Partial {
	children, n := slices.Grow(buffer, len(partials)*unused)[:len(partials)*unused], 0
	through := DiagonalsThrough(row, 0)
	for _, parent := range partials {
		for rest := parent.Columns; rest != 0; rest &= rest - 1 {
			bit := rest & -rest
			children[n] = Partial{parent.Diagonals | bit*through, parent.Columns ^ bit}
			n += OneIf(parent.Diagonals&(bit*through) == 0)
		}
	}
	return children[:n]
}
