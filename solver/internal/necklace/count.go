package necklace

import (
	"cmp"
	"context"
	"errors"
	"math"
	"math/big"
	"math/bits"

	"github.com/nqueens-batch/queens/solver/internal/search"
	"github.com/nqueens-batch/queens/solver/internal/units"
)

var errOverflow = errors.New("necklace cannot count these units: one of its 32-bit counters would overflow")

// limits bound a count's memory and its counters. Only tests change them.
type limits struct {
	keptPrefixes int // for each colour
	// tallied is how many placements one row cut may have before black's table must be checked.
	tallied uint64
	// lookedUp is the largest entry of white's table. It is one less than a power of two.
	lookedUp uint64
}

var usualLimits = limits{keptPrefixes: 1 << 23, tallied: math.MaxUint32, lookedUp: math.MaxUint32 / search.EntriesPerSum}

// Count sums the subtotals of a range of the board's units, on the calling goroutine. If ctx ends
// first it returns ctx's error.
func (b *Board) Count(ctx context.Context, kernel search.Kernel, unitRange units.Range) (*big.Int, error) {
	return b.newCounter(ctx, kernel, usualLimits).count(unitRange)
}

// A counter is the working memory of one count. If the context ends or a counter overflows, the error
// is left in stop.
type counter struct {
	board    *Board
	limits   limits
	stop     *search.StopCheck
	extender *search.Extender
	// Black has at least as many queens as white, and so tends to have fewer placements. It is the
	// colour that is tallied, since tallying costs more than looking up.
	black, white colour

	oddMasks []mask // the values of Ro and of Co
	weights  weights
	transfer transfer
	// These are black's tallies at the first row cut, at the latest, and summed over the current arc.
	first, latest, arc totals
	start              int // the first row cut
}

func (b *Board) newCounter(ctx context.Context, kernel search.Kernel, limits limits) *counter {
	c := &counter{board: b, limits: limits, stop: search.NewStopCheck(ctx)}
	c.extender = search.NewExtender(kernel, b.half, c.stop)
	c.black = colour{
		board: b, extender: c.extender, use: search.Tallying, columns: columnCuts{board: b},
		prefixes: prefixLists{board: b, stop: c.stop, limit: limits.keptPrefixes},
	}
	c.white = c.black
	c.white.use = search.LookingUp
	// White gains nothing from forks, because a plain search looks up most of its last row in the sweep before.
	if c.extender.CanFork() && b.mainWidth < search.MaxLines {
		c.black.columns.secondTag = 1 << b.mainWidth
	}
	return c
}

func (c *counter) count(unitRange units.Range) (*big.Int, error) {
	total := new(big.Int)
	for f, subrange := range c.board.byFamily(unitRange) {
		if !c.board.blackFits(f.ce) {
			continue
		}
		c.setColumns(f.ce)
		for _, ro := range c.oddMasks[subrange.First-f.First : subrange.Last-f.First+1] {
			if c.setUnit(unit{f.ce, f.re, ro}) {
				total.Add(total, c.subtotal())
			}
			if !c.stop.KeepGoing() {
				return nil, c.stop.Err()
			}
		}
	}
	return total, nil
}

// setColumns prepares for the units with the columns ce.
func (c *counter) setColumns(ce mask) {
	if ce == c.black.columns.even {
		return
	}
	c.oddMasks = c.board.oddMasks(c.oddMasks, ce)
	c.black.columns.set(ce)
	c.white.columns.set(c.board.all ^ ce)
	c.transfer.setColumns(&c.black.columns, &c.white.columns, c.oddMasks)
	c.first = c.transfer.newTotals(c.first)
	c.latest = c.transfer.newTotals(c.latest)
	c.arc = c.transfer.newTotals(c.arc)
}

// setUnit prepares for a unit with the current columns. It returns false if no pattern has weight.
func (c *counter) setUnit(u unit) bool {
	if !c.weights.set(c.board, u, c.oddMasks) {
		return false
	}
	c.start = c.board.startRow(u)
	c.black.setRows(u.re, u.ro, 0)
	c.black.pairRows(c.start)
	c.white.setRows(c.board.all^u.ro, c.board.all^u.re, 1)
	c.extender.Sum = search.Uint128{}
	return true
}

// startRow returns a black row that follows a white one, so that a count that starts there splits
// no arc of row cuts. It prefers an even one: that is a row of the prefix, so no pair is split either.
func (b *Board) startRow(u unit) int {
	black := u.re.EvenLines() | u.ro.OddLines()
	starts := black &^ b.cutBefore(black, b.n-1)
	return bits.TrailingZeros32(uint32(cmp.Or(starts&b.all.EvenLines(), starts)))
}

// subtotal counts the current unit. It moves the row cut backwards round the torus. A colour's
// placements change only when the cut passes one of its own rows, so it is searched only there.
func (c *counter) subtotal() *big.Int {
	n := c.board.n
	c.tally(c.start)
	copy(c.first, c.latest)
	copy(c.arc, c.latest)
	whiteRow := (c.start + n - 1) % n
	for back := 2; back < n && c.stop.Err() == nil; back++ {
		row := (c.start + n - back) % n
		if c.black.rows.has(row) {
			c.tally(row)
			continue
		}
		c.lookUp(whiteRow)
		whiteRow = row
		copy(c.arc, c.latest)
	}
	for i, total := range c.first {
		c.arc[i] += total
	}
	c.lookUp(whiteRow)

	sum := c.extender.Sum.Big()
	return sum.Quo(sum.Mul(sum, big.NewInt(weightFactor)), big.NewInt(int64(c.weights.denominator)))
}

// tally stores black's tallies at a row cut in latest, and adds them to arc.
func (c *counter) tally(rowCut int) {
	if !c.black.rows.firsts.Has(rowCut) { // which was searched with its second
		c.searchBlack(rowCut)
	}
	c.transfer.read(c.black.pagesFor(rowCut), c.latest, c.arc)
}

func (c *counter) searchBlack(rowCut int) {
	clear(c.black.columns.table)
	found := c.black.search(rowCut)
	if found > c.limits.tallied && !addsUpTo(c.black.columns.table, found) {
		c.stop.Fail(errOverflow)
	}
}

// addsUpTo reports whether the entries have that sum, which shows that none has wrapped round.
func addsUpTo(table []uint32, sum uint64) bool {
	for _, entry := range table {
		sum -= uint64(entry)
	}
	return sum == 0
}

// lookUp multiplies white's placements at a row cut by black's in arc, and by the weights' numerators.
// It adds the products to the extender's sum.
func (c *counter) lookUp(rowCut int) {
	seen := c.transfer.write(c.white.columns.table, c.arc, c.weights.numerators)
	switch {
	case seen > c.limits.lookedUp:
		c.stop.Fail(errOverflow)
	case seen > 0:
		c.white.search(rowCut)
	}
}
