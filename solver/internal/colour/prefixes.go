package colour

import (
	"iter"
	"slices"

	"github.com/nqueens-batch/queens/solver/internal/search"
)

// A group is the prefixes of a few sets, which are extended together. A prefix's tag is the index
// of its set in the group.
type group struct {
	search.Prefixes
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

// clones copies the groups, so that the caller may keep them.
func clones(groups iter.Seq[*group]) iter.Seq[*group] {
	return func(yield func(*group) bool) {
		groups(func(t *group) bool {
			prefixes := search.Prefixes{Sums: slices.Clone(t.Sums), Diffs: slices.Clone(t.Diffs), Starts: slices.Clone(t.Starts)}
			return yield(&group{Prefixes: prefixes, sets: slices.Clone(t.sets)})
		})
	}
}

// A prefixBuilder builds one colour's prefixes a group at a time, and reuses its memory.
type prefixBuilder struct {
	board     *Board
	limits    *limits
	stopCheck *search.StopCheck
	group     group
	yield     func(*group) bool
	set       prefixSet
	shapes    search.ShapeCache
}

// groups yields the prefixes on the given columns and each set's rows. It leaves out a set that has
// none, and spreads a set that has too many over several groups. A group is valid until the next is
// yielded.
func (s *prefixBuilder) groups(columns mask, sets iter.Seq2[prefixSet, rows]) iter.Seq[*group] {
	return func(yield func(*group) bool) {
		s.yield = yield
		for set, prefixRows := range sets {
			s.set = set
			if !s.shapes.Each(prefixRows, columns, s.limits.groupPrefixes/2, s.stopCheck, s.keep) {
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

// keep adds prefixes to the current set. It returns false to stop.
func (s *prefixBuilder) keep(diagonals []uint64) bool {
	for len(diagonals) > 0 {
		count := min(len(diagonals), s.limits.groupPrefixes-len(s.group.Sums))
		s.group.Append(diagonals[:count], uint32(len(s.group.sets))<<s.board.odd|uint32(s.board.allOdd))
		diagonals = diagonals[count:]
		if len(s.group.Sums) < s.limits.groupPrefixes {
			continue
		}
		s.closeSet()
		if !s.flush() {
			return false
		}
	}
	return true
}

// closeSet ends the current set after the last prefix so far, unless the set would be empty.
func (s *prefixBuilder) closeSet() {
	t := &s.group
	s.set.end = len(t.Sums)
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
	s.group = group{Prefixes: s.group.Slice(0, 0), sets: s.group.sets[:0]}
	return more
}
