package colour

import "encoding/binary"

// runsAtOnce keeps a kernel's counts in the cache beside its table.
const runsAtOnce = 128

// laneCounts is a 16-bit count for each lane of a block, low byte first.
type laneCounts [blockBytes]byte

// A matcher tallies without a search: it tries each placement of a roster
// against all the seeds of a slab at once. That pays only for a colour with few
// queens, where about one such pair in a hundred, or more, is free of attacks.
type matcher struct {
	pulse  *pulse
	levels levels
	// table has the seeds that spare each of a roster's parts.
	table  []block
	counts [runsAtOnce]laneCounts
}

// tally is [search.tally] for a band, over the roster's rows.
func (m *matcher) tally(band *tile, r *roster, t *tables) {
	for _, s := range band.slabs {
		m.fillTable(s, r)
		for first, from := 0, 0; first < len(r.ends) && m.pulse.beat(); first += runsAtOnce {
			ends := r.ends[first:min(first+runsAtOnce, len(r.ends))]
			counts := m.counts[:len(ends)]
			m.levels.match(counts, m.table, r.picks, from, ends)
			for _, share := range s.shares {
				share.collect(counts, r.places[first:], t.page(t.tally, share.tag))
			}
			from = int(ends[len(ends)-1])
		}
	}
}

func (m *matcher) fillTable(s *slab, r *roster) {
	if len(m.table) < len(r.parts) {
		m.table = make([]block, len(r.parts))
	}
	for i, part := range r.parts {
		to, a, b, c, d := &m.table[i], &s.sparing[part[0]], &s.sparing[part[1]], &s.sparing[part[2]], &s.sparing[part[3]]
		for w := range to {
			to[w] = a[w] & b[w] & c[w] & d[w]
		}
	}
}

// collect adds the share's lanes of each run to the run's place in the page.
// Inlined, it would run short of registers.
//
//go:noinline
func (s share) collect(counts []laneCounts, places, page []uint32) {
	// The word that is read must end within the block.
	first := min(uint(s.firstLane), blockLanes-lanesPerWord)
	after := lanesPerWord - s.lanes - (s.firstLane - int(first))
	// A product with this has the sum of the share's lanes in its highest lane.
	// None carries, since four lanes count at most 4 * laneSeeds * longestRun.
	adder := uint64(lowBits) >> (64 - s.lanes*laneSeeds) << (after * laneSeeds)
	for i, place := range places[:len(counts)] {
		page[place] += uint32(binary.LittleEndian.Uint64(counts[i][2*first:]) * adder >> (64 - laneSeeds))
	}
}
