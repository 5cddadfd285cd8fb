package necklace

import (
	"iter"
	"slices"
	"sort"

	"github.com/nqueens-batch/queens/solver/internal/search"
	"github.com/nqueens-batch/queens/solver/internal/units"
)

// A unit is the patterns that share these three masks.
type unit struct {
	ce, re, ro mask
}

// A family is the units that have one Ce and one Re. There is one for each of [Board.oddMasks].
type family struct {
	units.Range
	ce, re mask
	// unitCost is the predicted seconds for a unit, as a mean over the family.
	unitCost float64
}

// Units returns the range of all the board's units.
func (b *Board) Units() units.Range { return units.Range{Last: b.families[len(b.families)-1].Last} }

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
		b.bySize[mask(m).Size()] = append(b.bySize[mask(m).Size()], slices.Compact(rotations)...)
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
				numbers := units.Range{First: next, Last: next + int64(len(odd)) - 1}
				b.families = append(b.families, family{numbers, ce, re, b.unitCost(ce, re)})
				next = numbers.Last + 1
			}
		}
	}
}

// oddMasks lists the values that Ro and Co can have in a least image with the columns ce, in the
// order of the units. It reuses buffer.
func (b *Board) oddMasks(buffer []mask, ce mask) []mask {
	list, own := buffer[:0], b.key(ce)
	for _, m := range b.bySize[ce.Size()] {
		if b.key(m) >= own {
			list = append(list, m)
		}
	}
	return list
}

// familyOf returns the index of a unit's family.
func (b *Board) familyOf(number int64) int {
	return sort.Search(len(b.families), func(i int) bool { return b.families[i].Last >= number })
}

// byFamily cuts a range where the family changes. It yields each family, and the subrange in it.
func (b *Board) byFamily(unitRange units.Range) iter.Seq2[*family, units.Range] {
	return func(yield func(*family, units.Range) bool) {
		for i := b.familyOf(unitRange.First); i < len(b.families) && b.families[i].First <= unitRange.Last; i++ {
			f := &b.families[i]
			if !yield(f, units.Range{First: max(unitRange.First, f.First), Last: min(unitRange.Last, f.Last)}) {
				return
			}
		}
	}
}

// blackFits returns false if no placement can have as many queens as black has with the columns ce.
func (b *Board) blackFits(ce mask) bool { return search.FitOnOneColour(2*ce.Size(), b.n) }
