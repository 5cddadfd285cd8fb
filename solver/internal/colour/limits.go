package colour

import "math"

// limits bound a count's memory, its tallies and its use of matching. Only tests change them.
type limits struct {
	tileSets  int    // sets of rows in a tile
	tileSeeds int    // seeds in a tile
	keptSeeds int    // seeds held at once, give or take a tile
	tally     uint32 // placements of one colour in a pattern
	// matches reports whether to match a colour with that many queens and sets
	// of seeds. A roster cannot serve more than 12 queens.
	matches func(queens, sets int) bool
}

func (b *Board) limits() limits {
	return limits{
		// The table of worths then fits the L2 cache, and a tag the bits that
		// the columns leave in a mask. Small boards have few sets.
		tileSets:  1 << min((maxLines+1-b.odd)/2, b.odd/2),
		tileSeeds: 1 << 20,
		keptSeeds: 1 << 20,
		tally:     math.MaxUint32 / symmetries / entriesPerSum,
		// Fewer queens are quickly searched, and more leave a slab nearly empty.
		// Fewer sets do not repay their rosters.
		matches: func(queens, sets int) bool { return b.n >= 20 && queens >= 8 && queens <= 11 && sets >= 64 },
	}
}
