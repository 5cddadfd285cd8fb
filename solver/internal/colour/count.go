package colour

import (
	"context"
	"iter"
	"math/big"

	"github.com/nqueens-batch/queens/solver/internal/search"
	"github.com/nqueens-batch/queens/solver/internal/units"
)

// Count sums the subtotals of a range of the board's units, on the calling
// goroutine. If ctx ends first it returns ctx's error.
func (b *Board) Count(ctx context.Context, kernel search.Kernel, unitRange units.Range) (*big.Int, error) {
	return b.count(ctx, kernel, unitRange, b.limits())
}

func (b *Board) count(ctx context.Context, kernel search.Kernel, unitRange units.Range, limits limits) (*big.Int, error) {
	c := b.newCounter(ctx, kernel, limits)
	for ce, subrange := range b.byCe(unitRange) {
		res := b.unitRows(ce, subrange)
		c.countSets(ce, res, c.prepare(ce, len(res)), func(stage) {})
		if c.stopCheck.Err() != nil {
			return nil, c.stopCheck.Err()
		}
	}
	return c.extender.Sum.Big(), nil
}

// A counter is the working memory of one count. If the context ends or a tally overflows, the error
// is left in stopCheck.
type counter struct {
	board        *Board
	limits       limits
	stopCheck    *search.StopCheck
	black, white prefixBuilder
	extender     *search.Extender
	rows         []int // that the extender is filling
	tables       tables

	// matching is set while tallies are made by the matcher, not by the search.
	matching     bool
	matcher      matcher
	suffixLister suffixLister
	suffixLists  []suffixList // for each set of the streamed group
}

func (b *Board) newCounter(ctx context.Context, kernel search.Kernel, limits limits) *counter {
	c := &counter{board: b, limits: limits, stopCheck: search.NewStopCheck(ctx)}
	c.black = prefixBuilder{board: b, limits: &c.limits, stopCheck: c.stopCheck}
	c.white = c.black
	c.extender = search.NewExtender(kernel, b.even, c.stopCheck)
	c.tables = b.newTables(max(limits.groupSets, maxMatrixSets), limits.groupSets)
	c.matcher.stopCheck, c.matcher.levels = c.stopCheck, c.extender.Levels
	c.suffixLister.board, c.suffixLists = b, make([]suffixList, limits.groupSets)
	return c
}

// prepare sets the counter up for that many units with the columns ce. It returns their Ro.
func (c *counter) prepare(ce mask, units int) []mask {
	b := c.board
	ros, black := b.oddMasks(b.oddQueens(ce)), b.blackQueens(ce)
	white := b.n - black
	c.matching = black < white && c.limits.matches(black, units) || white < black && c.limits.matches(white, int(b.roCount(ce)))
	// Tallying by search costs more than looking up, so tally the colour with more queens, which has
	// fewer placements. Matching works only for the colour with fewer queens.
	blackFirst := black > white
	if c.matching {
		blackFirst = black < white
	}
	c.tables.prepare(ce, ros, blackFirst)
	return ros
}

// storesWhite reports whether countSets stores white's prefixes, which it does if white is matched.
func (c *counter) storesWhite() bool { return c.matching && !c.tables.blackFirst }

// A stage is some of the work of countSets.
type stage int

const (
	buildingStored stage = iota
	buildingStreamed
	joining
	stages
)

// countSets adds up the patterns that have the columns ce, an Re from res and an Ro from ros. It
// stores as many prefixes of one colour as the limit allows, streams the other colour's past them,
// and repeats. It calls after at the end of each stage, and returns how many it stored in all.
func (c *counter) countSets(ce mask, res, ros []mask, after func(stage)) (storedInAll int) {
	b := c.board
	stored, streamed := c.black.groups(ce, b.blackSets(ce, res)), c.white.groups(b.allEven^ce, b.whiteSets(ce, ros))
	if c.storesWhite() {
		stored, streamed = streamed, stored
	}
	store := clones
	if c.matching {
		store = asMatrices
	}
	var kept []*group
	storedPrefixes := 0
	for t := range store(stored) {
		kept = append(kept, t)
		storedInAll += t.start(len(t.sets))
		storedPrefixes += t.start(len(t.sets))
		if storedPrefixes >= c.limits.storedPrefixes {
			c.joinAll(kept, streamed, after)
			kept, storedPrefixes = nil, 0
		}
	}
	c.joinAll(kept, streamed, after)
	return storedInAll
}

func (c *counter) joinAll(kept []*group, streamed iter.Seq[*group], after func(stage)) {
	after(buildingStored)
	if len(kept) == 0 {
		return
	}
	for other := range streamed {
		for j := 0; c.matching && j < len(other.sets); j++ {
			c.suffixLister.list(&c.suffixLists[j], other.sets[j].rest, &c.tables)
		}
		after(buildingStreamed)
		for _, t := range kept {
			c.join(t, other)
		}
		after(joining)
		if !c.stopCheck.KeepGoing() {
			break
		}
	}
	after(buildingStreamed)
}

// blackSets yields the set for each Re, and the rows that its black prefixes fill.
func (b *Board) blackSets(ce mask, res []mask) iter.Seq2[prefixSet, rows] {
	return func(yield func(prefixSet, rows) bool) {
		for _, re := range res {
			set := prefixSet{lines: re, rest: (b.allEven ^ re).EvenLines(), ties: b.unitTies(ce, re)}
			if !yield(set, re.EvenLines()) {
				return
			}
		}
	}
}

// whiteSets yields the set for each Ro that can have weight, and the rows that its prefixes fill.
func (b *Board) whiteSets(ce mask, ros []mask) iter.Seq2[prefixSet, rows] {
	return func(yield func(prefixSet, rows) bool) {
		for _, ro := range ros {
			set := prefixSet{lines: ro, rest: ro.OddLines(), ties: b.oddTies(ce, ro)}
			if !b.neverLeast(ce, ro) && !yield(set, (b.allOdd^ro).OddLines()) {
				return
			}
		}
	}
}
