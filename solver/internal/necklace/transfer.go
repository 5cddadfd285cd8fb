package necklace

import (
	"math/bits"
	"slices"
)

// A transfer turns black's tallies into the table that white looks up.
//
// White has the same placements at every cut from just after one of its columns to just before the
// next. So one placement is worth the sum of black's tallies over that arc of cuts, and over the like
// arc of row cuts. To make those sums quickly, black's tallies are kept as running totals.
type transfer struct {
	// blackEntries has, for each Co in turn, the entry of black's table for each of black's columns.
	// They are in order round the torus, and the first is repeated at the end.
	blackEntries []uint32
	// arcs has, for each Co in turn, an arc for each of white's columns.
	arcs []arc
}

// An arc says that an entry of white's table is the sum of the tallies at blackEntries[from:to].
type arc struct {
	whiteEntry, from, to uint32
}

// totals are running totals of black's tallies: element i is the sum of those at blackEntries[:i].
type totals []uint64

// setColumns prepares for the colours' even columns and those values of Co.
func (t *transfer) setColumns(black, white *columnCuts, cos []mask) {
	b := black.board
	t.blackEntries, t.arcs = t.blackEntries[:0], t.arcs[:0]
	// Ending on one of white's columns ends the last arc.
	last := 2 * bits.TrailingZeros16(uint16(white.even))
	for _, co := range cos {
		blackColumns, first := black.even.EvenLines()|co.OddLines(), uint32(len(t.blackEntries))
		from := first
		for i := 1; i <= b.n; i++ {
			column := (last + i) % b.n
			if blackColumns.Has(column) {
				t.blackEntries = append(t.blackEntries, black.entry(co, column))
				continue
			}
			// At the cut before white's column, black has the tally of its own next column.
			next := uint32(len(t.blackEntries))
			t.arcs = append(t.arcs, arc{white.entry(b.all^co, column), from, next + 1})
			from = next
		}
		t.blackEntries = append(t.blackEntries, t.blackEntries[first])
	}
}

// newTotals returns totals of 0. It reuses buffer.
func (t *transfer) newTotals(buffer totals) totals {
	buffer = slices.Grow(buffer[:0], len(t.blackEntries)+1)[:len(t.blackEntries)+1]
	clear(buffer)
	return buffer
}

// read sets row to the totals of black's table, and adds them to sum.
func (t *transfer) read(table []uint32, row, sum totals) {
	total := uint64(0)
	row, sum = row[1:][:len(t.blackEntries)], sum[1:][:len(t.blackEntries)]
	for i, entry := range t.blackEntries {
		total += uint64(table[entry])
		row[i] = total
		sum[i] += total
	}
}

// write fills white's table with the sum of each arc times the numerator of its Co. It returns the OR
// of those products, which is 0 if all are, and shows whether one was too large for the table.
func (t *transfer) write(table []uint32, sum totals, numerators []uint32) (seen uint64) {
	perCo := len(t.arcs) / len(numerators)
	for i, numerator := range numerators {
		for _, a := range t.arcs[i*perCo:][:perCo] {
			product := (sum[a.to] - sum[a.from]) * uint64(numerator)
			table[a.whiteEntry] = uint32(product)
			seen |= product
		}
	}
	return seen
}
