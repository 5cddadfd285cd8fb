package colour

import (
	"encoding/binary"

	"github.com/nqueens-batch/queens/solver/internal/search"
)

// bucketsAtOnce is small enough for the counts to stay in the cache together with the table.
const bucketsAtOnce = 128

// A matcher tallies without a search: it tests each suffix of a list against all the prefixes of a
// bit matrix at once. That is faster only for a colour with few queens, where at least about one
// such pair in a hundred is free of attacks.
type matcher struct {
	stopCheck *search.StopCheck
	levels    search.Levels
	// table[i] marks the prefixes that do not attack segment i of the suffix list.
	table  []search.Block
	counts [bucketsAtOnce]search.LaneCounts
}

// tally is [counter.tally] for a group that is stored as bit matrices.
func (m *matcher) tally(stored *group, r *suffixList, t *tables) {
	for _, s := range stored.matrices {
		m.fillTable(s, r)
		for first, from := 0, 0; first < len(r.ends) && m.stopCheck.KeepGoing(); first += bucketsAtOnce {
			ends := r.ends[first:min(first+bucketsAtOnce, len(r.ends))]
			counts := m.counts[:len(ends)]
			m.levels.Match(counts, m.table, r.suffixes, from, ends)
			for _, lanes := range s.laneRanges {
				lanes.addCounts(counts, r.entries[first:], t.page(t.tally, lanes.tag))
			}
			from = int(ends[len(ends)-1])
		}
	}
}

func (m *matcher) fillTable(s *bitMatrix, r *suffixList) {
	if len(m.table) < len(r.segments) {
		m.table = make([]search.Block, len(r.segments))
	}
	for i, segment := range r.segments {
		to := &m.table[i]
		a, b, c, d := &s.avoiding[segment[0]], &s.avoiding[segment[1]], &s.avoiding[segment[2]], &s.avoiding[segment[3]]
		for w := range to {
			to[w] = a[w] & b[w] & c[w] & d[w]
		}
	}
}

// addCounts adds the counts in these lanes to each bucket's entry in the page. If it were inlined,
// the compiler would run out of registers.
//
//go:noinline
func (s laneRange) addCounts(counts []search.LaneCounts, entries, page []uint32) {
	// The word that is read must end within the block.
	first := min(uint(s.firstLane), blockLanes-lanesPerWord)
	after := lanesPerWord - s.lanes - (s.firstLane - int(first))
	// Multiplying by adder puts the sum of the lanes in the product's highest lane. No lane overflows,
	// because four lanes count at most 4 * prefixesPerLane * maxBucketSize.
	adder := uint64(0x0001_0001_0001_0001) >> (64 - s.lanes*prefixesPerLane) << (after * prefixesPerLane)
	for i, entry := range entries[:len(counts)] {
		page[entry] += uint32(binary.LittleEndian.Uint64(counts[i][2*first:]) * adder >> (64 - prefixesPerLane))
	}
}
