package colour

import (
	"iter"
	"math/bits"
)

const (
	laneSeeds    = 16
	lanesPerWord = 64 / laneSeeds
	blockLanes   = 32
	blockWords   = blockLanes / lanesPerWord
	// bandSets is the most sets in a band.
	bandSets = blockLanes
	// noDiagonal follows a colour's sums and diffs in their numbering. No seed holds it.
	noDiagonal = 2 * MaxN
)

// A block has a bit for each of 512 seeds, in lanes of 16.
type block [blockWords]uint64

// A slab is a block's worth of seeds, turned on its side. No lane mixes two sets.
type slab struct {
	// sparing[d] is the seeds that do not hold diagonal d.
	sparing [noDiagonal + 1]block
	shares  []share
}

// A share is up to a word's worth of a slab's lanes, all of one set.
type share struct {
	tag, firstLane, lanes int
}

// lanes is how many lanes the seeds with that tag take up.
func (t *tile) lanes(tag int) int {
	return (t.sets[tag].end - t.start(tag) + laneSeeds - 1) / laneSeeds
}

// bands regroups tiles of seeds as bands: tiles that have slabs in place of
// seeds. A band ends where its last slab is nearly full, and is the caller's to keep.
func bands(tiles iter.Seq[*tile]) iter.Seq[*tile] {
	return func(yield func(*tile) bool) {
		band := &tile{}
		for t := range tiles {
			for tag := range t.sets {
				spare := len(band.slabs)*blockLanes - band.usedLanes
				if len(band.sets) == bandSets || len(band.sets) > 0 && t.lanes(tag) > spare && spare <= 2*len(band.slabs) {
					if !yield(band) {
						return
					}
					band = &tile{}
				}
				band.addSliced(t.sets[tag], t.slice(t.start(tag), t.sets[tag].end))
			}
		}
		if len(band.sets) > 0 {
			yield(band)
		}
	}
}

func (t *tile) addSliced(set seedSet, all seeds) {
	tag := len(t.sets)
	set.end = t.start(tag) + len(all.sums)
	t.sets = append(t.sets, set)
	for from := 0; from < len(all.sums); from += laneSeeds {
		if t.usedLanes%blockLanes == 0 {
			t.slabs = append(t.slabs, &slab{})
		}
		t.slabs[len(t.slabs)-1].fillLane(t.usedLanes%blockLanes, tag, all.slice(from, min(from+laneSeeds, len(all.sums))))
		t.usedLanes++
	}
}

func (s *slab) fillLane(lane, tag int, some seeds) {
	var holding [noDiagonal + 1]uint16
	for i, sums := range some.sums {
		for held := uint64(some.diffs[i])<<MaxN | uint64(sums); held != 0; held &= held - 1 {
			holding[bits.TrailingZeros64(held)] |= 1 << i
		}
	}
	present := uint16(1<<len(some.sums) - 1)
	for d := range holding {
		s.sparing[d][lane/lanesPerWord] |= uint64(present&^holding[d]) << (lane % lanesPerWord * laneSeeds)
	}
	if last := len(s.shares) - 1; last >= 0 && s.shares[last].tag == tag && s.shares[last].lanes < lanesPerWord {
		s.shares[last].lanes++
	} else {
		s.shares = append(s.shares, share{tag, lane, 1})
	}
}
