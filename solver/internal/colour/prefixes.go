package colour

import (
	"iter"
	"slices"
)

// sumShift and diffShift number the diagonals. A colour has at most 32 "sums", on which row +
// column is constant, and 32 "diffs", on which column − row is. The bit of the diagonal through a
// square is the bit of its column, shifted by these amounts. odd is 1 for an odd column, else 0.
func sumShift(row, odd int) int  { return (row + odd) / 2 }
func diffShift(row, odd int) int { return (MaxN - 1 - row + odd) / 2 }

// diagonalsThrough returns the two diagonals through a row's first even or odd square: the sum in
// the low 32 bits, and the diff in the high 32.
func diagonalsThrough(row, odd int) uint64 {
	return 1<<sumShift(row, odd) | 1<<(MaxN+diffShift(row, odd))
}

// prefixes is a list of prefixes. A prefix is one colour's queens on the even columns, stored as
// the diagonals that they are on. Each field has its own slice, so that vectors can load it.
type prefixes struct {
	sums, diffs []uint32
	// starts holds the columns field of each prefix's first state.
	starts []uint32
}

func (s prefixes) slice(from, to int) prefixes {
	return prefixes{s.sums[from:to], s.diffs[from:to], s.starts[from:to]}
}

// A group is the prefixes of a few sets, which are extended together. A prefix's tag is the index
// of its set in the group.
type group struct {
	prefixes
	sets []prefixSet
	// A group made by asMatrices has its prefixes here instead.
	matrices  []*bitMatrix
	usedLanes int
}

// A prefixSet describes the prefixes in a group that belong to one Re or one Ro.
type prefixSet struct {
	lines mask // the Re or the Ro
	end   int  // the index after its last prefix
	// rest is the rows that the other colour's prefixes are extended over.
	rest rows
	// ties is set if keys tie, so that each pattern with these lines needs its own weight worked out.
	ties bool
}

func (t *group) clone() *group {
	return &group{prefixes: prefixes{slices.Clone(t.sums), slices.Clone(t.diffs), slices.Clone(t.starts)}, sets: slices.Clone(t.sets)}
}

func clones(groups iter.Seq[*group]) iter.Seq[*group] {
	return func(yield func(*group) bool) {
		groups(func(t *group) bool { return yield(t.clone()) })
	}
}

// A prefixBuilder builds one colour's prefixes a group at a time, and reuses its memory.
type prefixBuilder struct {
	board           *Board
	limits          *limits
	stopCheck       *stopCheck
	group           group
	yield           func(*group) bool
	set             prefixSet
	rows            []int
	partials, spare []partial
}

// groups yields the prefixes on the given columns and each set's rows. It leaves out a set that has
// none, and spreads a set that has too many over several groups. A group is valid until the next is
// yielded.
func (s *prefixBuilder) groups(columns mask, sets iter.Seq2[prefixSet, rows]) iter.Seq[*group] {
	return func(yield func(*group) bool) {
		s.yield = yield
		for set, prefixRows := range sets {
			s.set, s.rows = set, s.board.centreLast(s.rows[:0], prefixRows)
			if !s.place(len(s.rows), partial{columns: uint64(columns)}) {
				return
			}
			s.closeSet()
			if len(s.group.sets) == s.limits.groupSets && !s.flush() {
				return
			}
		}
		s.flush()
	}
}

// A partial is a prefix or a suffix that is still being built.
type partial struct {
	diagonals uint64 // the sums in the low 32 bits, and the diffs in the high 32
	columns   uint64 // for a prefix the unused columns, and for a suffix the suffix so far
}

// The last breadthRows rows are filled breadth first, which makes at most 7! partials.
const breadthRows = 7

// place puts queens on the rows that are left. It returns false to stop.
func (s *prefixBuilder) place(left int, from partial) bool {
	if left > breadthRows {
		var buffer [maxLines]partial
		for _, child := range addRow(buffer[:0], []partial{from}, s.rows[left-1], left) {
			if !s.place(left-1, child) {
				return false
			}
		}
		return true
	}
	s.partials = append(s.partials[:0], from)
	for ; left > 0; left-- {
		s.partials, s.spare = addRow(s.spare[:0], s.partials, s.rows[left-1], left), s.partials
	}
	for _, prefix := range s.partials {
		if !s.keep(uint32(prefix.diagonals), uint32(prefix.diagonals>>32)) {
			return false
		}
	}
	return s.stopCheck.keepGoing()
}

// addRow returns every way to add a queen in the row to one of the partials, which each have that
// many unused columns. It reuses buffer. It tries every column, so that the CPU can predict every
// branch.
func addRow(buffer, partials []partial, row, unused int) []partial {
	children, n := slices.Grow(buffer, len(partials)*unused)[:len(partials)*unused], 0
	through := diagonalsThrough(row, 0)
	for _, parent := range partials {
		for rest := parent.columns; rest != 0; rest &= rest - 1 {
			bit := rest & -rest
			children[n] = partial{parent.diagonals | bit*through, parent.columns ^ bit}
			n += oneIf(parent.diagonals&(bit*through) == 0)
		}
	}
	return children[:n]
}

func (s *prefixBuilder) keep(sums, diffs uint32) bool {
	t := &s.group
	t.sums, t.diffs = append(t.sums, sums), append(t.diffs, diffs)
	t.starts = append(t.starts, uint32(len(t.sets))<<s.board.odd|uint32(s.board.allOdd))
	if len(t.sums) < s.limits.groupPrefixes {
		return true
	}
	s.closeSet()
	return s.flush()
}

// closeSet ends the current set after the last prefix so far, unless the set would be empty.
func (s *prefixBuilder) closeSet() {
	t := &s.group
	s.set.end = len(t.sums)
	if s.set.end > t.start(len(t.sets)) {
		t.sets = append(t.sets, s.set)
	}
}

// start is the index of the first prefix with that tag.
func (t *group) start(tag int) int {
	if tag == 0 {
		return 0
	}
	return t.sets[tag-1].end
}

func (s *prefixBuilder) flush() bool {
	more := len(s.group.sets) == 0 || s.yield(&s.group)
	s.group = group{prefixes: s.group.slice(0, 0), sets: s.group.sets[:0]}
	return more
}
