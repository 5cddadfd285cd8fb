package necklace

import "github.com/nqueens-batch/queens/solver/internal/units"

// Profile has a piece for each family in the range.
func (b *Board) Profile(unitRange units.Range) (profile units.Profile) {
	for f, subrange := range b.byFamily(unitRange) {
		profile = append(profile, units.Piece{Range: subrange, Cost: f.unitCost * float64(subrange.Length())})
	}
	return profile
}

// evensOut is a length of piece in which the empty units are close to their usual share. They
// alternate with the others within each Ro's rotations.
const evensOut = 256

// Split cuts a range into at most that many pieces of similar cost.
func (b *Board) Split(unitRange units.Range, pieces int) []units.Piece {
	profile := b.Profile(unitRange)
	families := b.families[b.familyOf(unitRange.First):]
	var ros []mask
	return profile.Split(pieces, func(i int, count int64) []units.Piece {
		piece, f := profile[i], &families[i]
		if count == 1 || b.facts[f.re].toLeast.size() == 1 || piece.Length() >= count*evensOut {
			return piece.Divide(count)
		}
		ros = b.oddMasks(ros, f.ce)
		return divideAmong(piece, b.searchedUnits(f, piece.Range, ros), count)
	})
}

// searchedUnits lists a range of a family, without the units that the symmetries of Re leave empty.
// ros is the family's values of Ro.
func (b *Board) searchedUnits(f *family, unitRange units.Range, ros []mask) (list []int64) {
	for number := unitRange.First; number <= unitRange.Last; number++ {
		if !b.hasLesserRo(f.re, ros[number-f.First]) {
			list = append(list, number)
		}
	}
	return list
}

// divideAmong cuts a piece into at most count pieces, with equally many of the searched units in each.
func divideAmong(whole units.Piece, searched []int64, count int64) []units.Piece {
	if len(searched) == 0 {
		return []units.Piece{whole}
	}
	indexes := units.Piece{Range: units.Range{Last: int64(len(searched)) - 1}, Cost: whole.Cost}
	list := indexes.Divide(min(count, indexes.Length()))
	first := whole.First
	for i := range list {
		list[i].Range = units.Range{First: first, Last: searched[list[i].Last]}
		first = list[i].Last + 1
	}
	list[len(list)-1].Last = whole.Last
	return list
}
