package colour

import (
	"math"

	"github.com/nqueens-batch/queens/solver/internal/search"
)

// limits bound a count's memory, its tallies and its use of matching. Only tests change them.
type limits struct {
	groupSets      int    // sets in a group
	groupPrefixes  int    // prefixes in a group
	storedPrefixes int    // prefixes stored at once; the last group may go over
	tally          uint32 // placements of one colour in a pattern
	// matches reports whether to use matching for a colour with that many queens and sets of prefixes.
	// Matching cannot handle more than 12 queens.
	matches func(queens, sets int) bool
}

func (b *Board) limits() limits {
	return limits{
		// With this many sets the weighted table fits in the L2 cache, and a tag fits in the bits of a
		// mask that the odd columns leave free. Small boards need fewer.
		groupSets:      1 << min((search.MaxLines+1-b.odd)/2, b.odd/2),
		groupPrefixes:  1 << 20,
		storedPrefixes: 1 << 20,
		tally:          math.MaxUint32 / symmetries / search.EntriesPerSum,
		// With fewer queens a search is quick anyway, and with more almost no pair matches. With fewer
		// sets, listing the suffixes costs more than it saves.
		matches: func(queens, sets int) bool { return b.n >= 20 && queens >= 8 && queens <= 11 && sets >= 64 },
	}
}
