package colour

import (
	"context"
	"errors"
	"iter"
	"math"
	"math/big"
)

// errOverflow says that one pattern has more placements than a tally can hold.
var errOverflow = errors.New("a pattern has too many placements for its 32-bit tally, so the count was abandoned")

// limits bound a count's memory and its tallies. Only tests change them.
type limits struct {
	tileSets  int    // sets of rows in a tile
	tileSeeds int    // seeds in a tile
	keptSeeds int    // black seeds held at once, give or take a tile
	tally     uint32 // placements of one colour in a pattern
}

func (b *Board) limits() limits {
	return limits{
		// The table of worths then fits the L2 cache, and a tag the bits that
		// the columns leave in a mask. Small boards have few sets.
		tileSets:  1 << min((maxLines+1-b.odd)/2, b.odd/2),
		tileSeeds: 1 << 20,
		keptSeeds: 1 << 20,
		tally:     math.MaxUint32 / symmetries / entriesPerSum,
	}
}

// Count sums the subtotals of a span of the board's units, on the calling
// goroutine. If ctx ends first it returns ctx's error.
func (b *Board) Count(ctx context.Context, kernel Kernel, span Span) (*big.Int, error) {
	return b.count(ctx, kernel, span, b.limits())
}

func (b *Board) count(ctx context.Context, kernel Kernel, span Span, limits limits) (*big.Int, error) {
	c := b.newCounter(ctx, kernel, limits)
	for ce, part := range b.byCe(span) {
		if c.countUnits(ce, b.unitRows(ce, part)); c.pulse.err != nil {
			return nil, c.pulse.err
		}
	}
	return c.search.sum.big(), nil
}

// A counter is the working memory of one count. Whatever stops it, the context
// or an overflow, is left in its pulse.
type counter struct {
	board        *Board
	limits       limits
	pulse        pulse
	black, white sower
	search       search
	tables       tables
}

func (b *Board) newCounter(ctx context.Context, kernel Kernel, limits limits) *counter {
	c := &counter{board: b, limits: limits, pulse: pulse{ctx: ctx}}
	c.black = sower{board: b, limits: &c.limits, pulse: &c.pulse}
	c.white = c.black
	c.search = search{board: b, pulse: &c.pulse, levels: kernel.newLevels(b)}
	c.tables = b.newTables(limits.tileSets)
	return c
}

// countUnits adds up the units (ce, re) for each of the sets Re. It holds as
// many black seeds as it may, and builds the white ones once for all of those.
func (c *counter) countUnits(ce mask, res []mask) {
	odds := c.board.oddMasks(c.board.oddQueens(ce))
	c.tables.prepare(ce, odds)
	var kept []*tile
	keptSeeds := 0
	joinKept := func() {
		for white := range c.white.tiles(c.board.allEven^ce, c.board.whiteSets(ce, odds)) {
			for _, black := range kept {
				c.join(black, white)
			}
			if !c.pulse.beat() {
				break
			}
		}
		kept, keptSeeds = nil, 0
	}
	for black := range c.black.tiles(ce, c.board.blackSets(ce, res)) {
		kept = append(kept, black.clone())
		if keptSeeds += len(black.sums); keptSeeds >= c.limits.keptSeeds {
			joinKept()
		}
	}
	if len(kept) > 0 {
		joinKept()
	}
}

// blackSets yields each Re with the rows of its black seeds.
func (b *Board) blackSets(ce mask, res []mask) iter.Seq2[seedSet, rows] {
	return func(yield func(seedSet, rows) bool) {
		for _, re := range res {
			set := seedSet{lines: re, rest: (b.allEven ^ re).evenRows(), ties: b.unitTies(ce, re)}
			if !yield(set, re.evenRows()) {
				return
			}
		}
	}
}

// whiteSets yields each Ro that can have weight, with the rows of its white seeds.
func (b *Board) whiteSets(ce mask, ros []mask) iter.Seq2[seedSet, rows] {
	return func(yield func(seedSet, rows) bool) {
		for _, ro := range ros {
			set := seedSet{lines: ro, rest: ro.oddRows(), ties: b.oddTies(ce, ro)}
			if !b.outranked(ce, ro) && !yield(set, (b.allOdd^ro).oddRows()) {
				return
			}
		}
	}
}

// join adds up the patterns of every Re in one tile and every Ro in the other.
// One colour's placements are tallied, and the other's look those tallies up.
func (c *counter) join(black, white *tile) {
	first, second := black, white
	if !c.tables.chooseFirst(black.sets[0].lines, white.sets[0].lines) {
		first, second = white, black
	}
	// wanted[i] has the second colour's tags that are worth anything to the first's set i.
	var wanted [64]uint64
	for j, secondSet := range second.sets {
		found := c.search.tally(first, secondSet.rest, c.tables.tally)
		if found > uint64(c.limits.tally) && c.pulse.err == nil && !c.tables.fits(found, c.limits.tally) {
			c.pulse.err = errOverflow
		}
		if c.pulse.err != nil {
			return
		}
		if found == 0 {
			continue
		}
		for i, firstSet := range first.sets {
			if c.tables.weigh(c.search.levels, i, j, firstSet, secondSet) {
				wanted[i] |= 1 << j
			}
		}
	}
	for i, firstSet := range first.sets {
		if wanted[i] != 0 {
			c.search.lookUp(second, wanted[i], firstSet.rest, c.tables.worthOf(i))
		}
	}
}
