package colour

import (
	"iter"
	"math/bits"

	"github.com/nqueens-batch/queens/solver/internal/search"
)

const (
	prefixesPerLane = 16
	lanesPerWord    = 64 / prefixesPerLane
	blockLanes      = 8 * search.BlockBytes / prefixesPerLane
	// maxMatrixSets is the most sets in a group that is stored as bit matrices.
	maxMatrixSets = blockLanes
	// noDiagonal is the number after the last real diagonal. No prefix has a queen on it.
	noDiagonal = 2 * MaxN
)

// A bitMatrix stores up to 512 prefixes by diagonal: it has a block for each diagonal. The prefixes
// in one lane all belong to the same set.
type bitMatrix struct {
	// avoiding[d] marks the prefixes that have no queen on diagonal d.
	avoiding   [noDiagonal + 1]search.Block
	laneRanges []laneRange
}

// A laneRange is up to four neighbouring lanes of a matrix that belong to the same set.
type laneRange struct {
	tag, firstLane, lanes int
}

// lanes is how many lanes the prefixes with that tag take up.
func (t *group) lanes(tag int) int {
	return (t.sets[tag].end - t.start(tag) + prefixesPerLane - 1) / prefixesPerLane
}

// asMatrices regroups the prefixes into groups that store them as bit matrices. It ends a group
// where the last matrix is nearly full. The caller may keep the groups.
func asMatrices(groups iter.Seq[*group]) iter.Seq[*group] {
	return func(yield func(*group) bool) {
		current := &group{}
		for t := range groups {
			for tag := range t.sets {
				spare := len(current.matrices)*blockLanes - current.usedLanes
				if len(current.sets) == maxMatrixSets || len(current.sets) > 0 && t.lanes(tag) > spare && spare <= 2*len(current.matrices) {
					if !yield(current) {
						return
					}
					current = &group{}
				}
				current.addToMatrices(t.sets[tag], t.Slice(t.start(tag), t.sets[tag].end))
			}
		}
		if len(current.sets) > 0 {
			yield(current)
		}
	}
}

func (t *group) addToMatrices(set prefixSet, all search.Prefixes) {
	tag := len(t.sets)
	set.end = t.start(tag) + len(all.Sums)
	t.sets = append(t.sets, set)
	for from := 0; from < len(all.Sums); from += prefixesPerLane {
		if t.usedLanes%blockLanes == 0 {
			t.matrices = append(t.matrices, &bitMatrix{})
		}
		t.matrices[len(t.matrices)-1].fillLane(t.usedLanes%blockLanes, tag, all.Slice(from, min(from+prefixesPerLane, len(all.Sums))))
		t.usedLanes++
	}
}

func (s *bitMatrix) fillLane(lane, tag int, some search.Prefixes) {
	var holding [noDiagonal + 1]uint16
	for i, sums := range some.Sums {
		for held := uint64(some.Diffs[i])<<MaxN | uint64(sums); held != 0; held &= held - 1 {
			holding[bits.TrailingZeros64(held)] |= 1 << i
		}
	}
	present := uint16(1<<len(some.Sums) - 1)
	for d := range holding {
		s.avoiding[d][lane/lanesPerWord] |= uint64(present&^holding[d]) << (lane % lanesPerWord * prefixesPerLane)
	}
	if last := len(s.laneRanges) - 1; last >= 0 && s.laneRanges[last].tag == tag && s.laneRanges[last].lanes < lanesPerWord {
		s.laneRanges[last].lanes++
	} else {
		s.laneRanges = append(s.laneRanges, laneRange{tag, lane, 1})
	}
}
