package necklace

import (
	"iter"
	"slices"
	"sort"

	"github.com/nqueens-batch/queens/solver/internal/units"
)

// A unit is the patterns that share these three masks.
type unit struct {
	ce, re, ro mask
}

// A series is the units that have one Ce and one Re. There is one for each of [Board.oddMasks].
type series struct {
	units.Span
	ce, re mask
	// unitCost is the predicted seconds for a unit, as a mean over the series.
	unitCost float64
}

// Units returns the span of all the board's units.
func (b *Board) Units() units.Span { return units.Span{Last: b.series[len(b.series)-1].Last} }

func (b *Board) numberUnits() {
	for m := range b.facts {
		if least, _ := b.leastRotation(mask(m)); least != mask(m) {
			continue
		}
		var rotations []mask
		for by := range b.half {
			rotations = append(rotations, b.rotate(mask(m), by))
		}
		slices.Sort(rotations)
		b.bySize[mask(m).size()] = append(b.bySize[mask(m).size()], slices.Compact(rotations)...)
	}
	var next int64
	var odd []mask
	for m, facts := range b.facts {
		ce := mask(m)
		if mask(facts.key) != ce {
			continue
		}
		odd = b.oddMasks(odd, ce)
		for _, re := range odd {
			if b.facts[re].least == re {
				span := units.Span{First: next, Last: next + int64(len(odd)) - 1}
				b.series, next = append(b.series, series{span, ce, re, b.unitCost(ce, re)}), span.Last+1
			}
		}
	}
}

// oddMasks lists the values that Ro and Co can have in a least image with the columns ce, in the
// order of the units. It reuses buffer.
func (b *Board) oddMasks(buffer []mask, ce mask) []mask {
	list, own := buffer[:0], b.key(ce)
	for _, m := range b.bySize[ce.size()] {
		if b.key(m) >= own {
			list = append(list, m)
		}
	}
	return list
}

// bySeries cuts a span where the series changes. It yields each series, and the part of the span in it.
func (b *Board) bySeries(span units.Span) iter.Seq2[*series, units.Span] {
	return func(yield func(*series, units.Span) bool) {
		i := sort.Search(len(b.series), func(i int) bool { return b.series[i].Last >= span.First })
		for ; i < len(b.series) && b.series[i].First <= span.Last; i++ {
			s := &b.series[i]
			if !yield(s, units.Span{First: max(span.First, s.First), Last: min(span.Last, s.Last)}) {
				return
			}
		}
	}
}

// blackFits returns false if no placement can have as many queens as black has with the columns ce.
//
// Take each queen's row, column, sum and diff, and measure each as a distance from its mean. The
// squares of the sums and diffs then add up to twice those of the rows and columns. The first total
// is least when the queens are on neighbouring diagonals, and the second is greatest when they are on
// the outermost lines. With more than about 0.79 N queens, the two cannot be equal.
func (b *Board) blackFits(ce mask) bool {
	// squares(k) is 12 times the total for k neighbouring whole numbers.
	squares := func(k int) int { return k * (k*k - 1) }
	queens := 2 * ce.size()
	return 2*squares(queens) <= squares(b.n)-squares(b.n-queens)
}
