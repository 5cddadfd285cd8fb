package necklace

import "github.com/nqueens-batch/queens/solver/internal/units"

// profile has a run for each series in the span. It returns those series too.
func (b *Board) profile(span units.Span) (runs units.Profile, all []*series) {
	for s, part := range b.bySeries(span) {
		runs, all = append(runs, units.Piece{Span: part, Cost: s.unitCost * float64(part.Length())}), append(all, s)
	}
	return runs, all
}

// Profile has a run for each series in the span.
func (b *Board) Profile(span units.Span) units.Profile {
	runs, _ := b.profile(span)
	return runs
}

// Cost predicts the CPU time of a span in seconds, with a vector kernel.
func (b *Board) Cost(span units.Span) float64 { return b.Profile(span).Cost() }

// evensOut is a length of piece in which the empty units are close to their usual share. They
// alternate with the others within each Ro's rotations.
const evensOut = 256

// Split cuts a span into at most that many pieces of similar cost.
func (b *Board) Split(span units.Span, pieces int) []units.Piece {
	runs, all := b.profile(span)
	var ros []mask
	return runs.Split(pieces, func(i int, parts int64) []units.Piece {
		run, s := runs[i], all[i]
		if parts == 1 || b.facts[s.re].toLeast.size() == 1 || run.Length() >= parts*evensOut {
			return run.Divide(parts)
		}
		ros = b.oddMasks(ros, s.ce)
		return divideAmong(run, b.searchedUnits(s, run.Span, ros), parts)
	})
}

// searchedUnits lists a span of a series, without the units that the symmetries of Re leave empty.
// ros is the series' values of Ro.
func (b *Board) searchedUnits(s *series, span units.Span, ros []mask) (list []int64) {
	for number := span.First; number <= span.Last; number++ {
		if !b.hasLesserRo(s.re, ros[number-s.First]) {
			list = append(list, number)
		}
	}
	return list
}

// divideAmong cuts a run into at most that many parts, with equally many of the searched units in each.
func divideAmong(run units.Piece, searched []int64, parts int64) []units.Piece {
	if len(searched) == 0 {
		return []units.Piece{run}
	}
	indexes := units.Piece{Span: units.Span{Last: int64(len(searched)) - 1}, Cost: run.Cost}
	list, first := indexes.Divide(min(parts, indexes.Length())), run.First
	for i := range list {
		list[i].Span = units.Span{First: first, Last: searched[list[i].Last]}
		first = list[i].Last + 1
	}
	list[len(list)-1].Last = run.Last
	return list
}
