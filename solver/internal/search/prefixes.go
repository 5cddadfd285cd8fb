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

// Append adds prefixes that have those diagonals, each as in a [Partial], and all the same start.
func (s *Prefixes) Append(diagonals []uint64, start uint32) {
	sums, diffs, starts := s.Sums, s.Diffs, s.Starts
	for _, both := range diagonals {
		sums, diffs, starts = append(sums, uint32(both)), append(diffs, uint32(both>>32)), append(starts, start)
	}
	s.Sums, s.Diffs, s.Starts = sums, diffs, starts
}

// A Partial is a prefix or a suffix that is still being built.
type Partial struct {
	Diagonals uint64 // the sums in the low 32 bits, and the diffs in the high 32
	// For a suffix, Columns is the suffix so far. For a prefix it has the unused columns in the high 32
	// bits, and in the low 32 the open squares of the next row that are still to be tried.
	Columns uint64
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
	return b.place(rows, Partial{Columns: uint64(columns)<<32 | uint64(columns)}, stop, keep)
}

// The last breadthRows rows are filled breadth first, which makes at most 8! partials.
const breadthRows = 8

func (b *PrefixBuilder) place(rows []int, from Partial, stop *StopCheck, keep func([]Partial) bool) bool {
	left := len(rows)
	if left > breadthRows {
		var buffer [MaxLines]Partial
		for _, child := range addRow(buffer[:0], []Partial{from}, rows[left-1], rows[left-2]) {
			if !b.place(rows[:left-1], child, stop, keep) {
				return false
			}
		}
		return true
	}
	b.partials = append(b.partials[:0], from)
	for ; left > 1; left-- {
		b.partials, b.spare = addRow(b.spare[:0], b.partials, rows[left-1], rows[left-2]), b.partials
	}
	if left == 1 {
		addLastRow(b.partials, rows[0])
	}
	return keep(b.partials) && stop.KeepGoing()
}

// addRow appends to children every way to add a queen in the row to one of the parents, that leaves an
// open square in the next row. It overwrites the parents.
func addRow(children, parents []Partial, row, next int) []Partial {
	for len(parents) > 0 {
		children = slices.Grow(children, len(parents))
		born, stay := sweepPrefixes(children[len(children):cap(children)], parents, row, next)
		children, parents = children[:len(children)+born], parents[:stay]
	}
	return children
}

// sweepPrefixes makes one child of each parent, on its lowest open square. It moves together the children
// that have an open square, and the parents that have another, and counts both. No branch depends on a partial.
func sweepPrefixes(children, parents []Partial, row, next int) (born, stay int) {
	through := DiagonalsThrough(row, 0)
	// The bit for the next row's first square is this far up the sums, and 15 less this up the diffs.
	down := uint(sumShift(next, 0))
	for _, parent := range parents {
		square := parent.Columns & -parent.Columns
		diagonals := parent.Diagonals | square*through
		unused := parent.Columns>>32 ^ square
		open := unused &^ (diagonals>>(down&63) | diagonals>>((MaxN+MaxLines-1-down)&63))
		children[born] = Partial{diagonals, unused<<32 | open}
		born += OneIf(open != 0)

		parent.Columns ^= square
		parents[stay] = parent
		stay += OneIf(uint32(parent.Columns) != 0)
	}
	return born, stay
}

// addLastRow completes the partials, which each have one square left.
func addLastRow(partials []Partial, row int) {
	through := DiagonalsThrough(row, 0)
	for i, partial := range partials {
		partials[i] = Partial{Diagonals: partial.Diagonals | partial.Columns>>32*through}
	}
}
