package colour

import "github.com/nqueens-batch/queens/solver/internal/units"

// Profile has a piece for each family in the range: the units with one Ce, which all have the same predicted cost.
func (b *Board) Profile(unitRange units.Range) (profile units.Profile) {
	for ce, subrange := range b.byCe(unitRange) {
		profile = append(profile, units.Piece{Range: subrange, Cost: b.unitCost(ce) * float64(subrange.Length())})
	}
	return profile
}

// Split cuts a range into at most that many pieces of similar cost.
func (b *Board) Split(unitRange units.Range, pieces int) []units.Piece {
	profile := b.Profile(unitRange)
	return profile.Split(pieces, func(i int, count int64) []units.Piece { return profile[i].Divide(count) })
}
