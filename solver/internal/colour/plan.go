package colour

import "github.com/nqueens-batch/queens/solver/internal/units"

// Profile has a run for each Ce in the span. Its units all have the same predicted cost.
func (b *Board) Profile(span units.Span) (runs units.Profile) {
	for ce, part := range b.byCe(span) {
		runs = append(runs, units.Piece{Span: part, Cost: b.unitCost(ce) * float64(part.Length())})
	}
	return runs
}

// Cost predicts the CPU time of a span in seconds, with a vector kernel.
func (b *Board) Cost(span units.Span) float64 { return b.Profile(span).Cost() }

// Split cuts a span into at most that many pieces of similar cost.
func (b *Board) Split(span units.Span, pieces int) []units.Piece {
	runs := b.Profile(span)
	return runs.Split(pieces, func(i int, parts int64) []units.Piece { return runs[i].Divide(parts) })
}
