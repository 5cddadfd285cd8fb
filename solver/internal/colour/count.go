package colour

import (
	"context"
	"iter"
	"math/big"
)

// Count sums the subtotals of a span of the board's units, on the calling
// goroutine. If ctx ends first it returns ctx's error.
func (b *Board) Count(ctx context.Context, kernel Kernel, span Span) (*big.Int, error) {
	return b.count(ctx, kernel, span, b.limits())
}

func (b *Board) count(ctx context.Context, kernel Kernel, span Span, limits limits) (*big.Int, error) {
	c := b.newCounter(ctx, kernel, limits)
	for ce, part := range b.byCe(span) {
		res := b.unitRows(ce, part)
		if c.countSets(ce, res, c.prepare(ce, len(res)), func(stage) {}); c.pulse.err != nil {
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

	// matching is set while the matcher tallies in place of the search.
	matching bool
	matcher  matcher
	lister   lister
	rosters  []roster // for each set of the passing tile
}

func (b *Board) newCounter(ctx context.Context, kernel Kernel, limits limits) *counter {
	c := &counter{board: b, limits: limits, pulse: pulse{ctx: ctx}}
	c.black = sower{board: b, limits: &c.limits, pulse: &c.pulse}
	c.white = c.black
	c.search = search{board: b, pulse: &c.pulse, levels: kernel.newLevels(b)}
	c.tables = b.newTables(max(limits.tileSets, bandSets), limits.tileSets)
	c.matcher.pulse, c.matcher.levels = &c.pulse, c.search.levels
	c.lister.board, c.rosters = b, make([]roster, limits.tileSets)
	return c
}

// prepare turns to that many units with the columns ce, and returns their sets Ro.
func (c *counter) prepare(ce mask, units int) []mask {
	b := c.board
	ros, black := b.oddMasks(b.oddQueens(ce)), b.blackQueens(ce)
	white := b.n - black
	c.matching = black < white && c.limits.matches(black, units) || white < black && c.limits.matches(white, int(b.roCount(ce)))
	// A search's tally costs more than its look-up, so it goes to the colour
	// with more queens, which has fewer placements. Matching suits the other.
	blackFirst := black > white
	if c.matching {
		blackFirst = black < white
	}
	c.tables.prepare(ce, ros, blackFirst)
	return ros
}

// holdsWhite reports which colour countSets holds: the one matched, or else black.
func (c *counter) holdsWhite() bool { return c.matching && !c.tables.blackFirst }

// A stage is a part of the work of countSets.
type stage int

const (
	sowingHeld stage = iota
	sowingPassing
	joining
	stages
)

// countSets adds up the patterns with the columns ce and any of the sets Re and
// Ro. It holds as many of one colour's seeds as it may, and builds the other's
// once for all of those. It returns how many it held in all.
func (c *counter) countSets(ce mask, res, ros []mask, after func(stage)) (heldSeeds int) {
	b := c.board
	held, passing := c.black.tiles(ce, b.blackSets(ce, res)), c.white.tiles(b.allEven^ce, b.whiteSets(ce, ros))
	if c.holdsWhite() {
		held, passing = passing, held
	}
	hold := clones
	if c.matching {
		hold = bands
	}
	var kept []*tile
	keptSeeds := 0
	for t := range hold(held) {
		kept = append(kept, t)
		heldSeeds += t.start(len(t.sets))
		if keptSeeds += t.start(len(t.sets)); keptSeeds >= c.limits.keptSeeds {
			c.joinAll(kept, passing, after)
			kept, keptSeeds = nil, 0
		}
	}
	c.joinAll(kept, passing, after)
	return heldSeeds
}

func (c *counter) joinAll(kept []*tile, passing iter.Seq[*tile], after func(stage)) {
	after(sowingHeld)
	if len(kept) == 0 {
		return
	}
	for other := range passing {
		for j := 0; c.matching && j < len(other.sets); j++ {
			c.lister.list(&c.rosters[j], other.sets[j].rest, &c.tables)
		}
		after(sowingPassing)
		for _, t := range kept {
			c.join(t, other)
		}
		if after(joining); !c.pulse.beat() {
			break
		}
	}
	after(sowingPassing)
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
