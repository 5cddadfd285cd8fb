package necklace

import (
	"context"
	"math"

	"github.com/nqueens-batch/queens/solver/internal/search"
	"github.com/nqueens-batch/queens/solver/internal/units"
)

// portionSeconds is about the most that one portion of a board should take.
const portionSeconds = 0.02

// A sampler counts small random portions of a board. One unit of a large board takes seconds, so a
// portion is smaller: one row cut of one unit, and perhaps only a share of each colour's prefixes.
type sampler struct {
	units.Sampling
	*counter
}

// Sampler returns a function that estimates a family of the board.
func (b *Board) Sampler(ctx context.Context, kernel search.Kernel, sampling units.Sampling) units.Sampler {
	s := sampler{sampling, b.newCounter(ctx, kernel, usualLimits)}
	return func(family units.Piece) (units.Draw, error) {
		draw := s.drawFrom(&b.families[b.familyOf(family.First)])
		return draw, s.stop.Err()
	}
}

// drawFrom estimates all the units of a family from one portion.
func (s sampler) drawFrom(from *family) units.Draw {
	b := s.board
	if !b.blackFits(from.ce) {
		return units.Draw{}
	}
	s.setColumns(from.ce)
	searched := b.searchedUnits(from, from.Range, s.oddMasks)
	ro := s.oddMasks[searched[s.Random.IntN(len(searched))]-from.First]
	count := float64(len(searched))
	if !s.setUnit(unit{from.ce, from.re, ro}) {
		return units.Draw{}
	}
	searchedShare := count / float64(from.Length())
	unitSeconds := from.unitCost / searchedShare
	shares := int(math.Ceil(unitSeconds / float64(b.half) / portionSeconds))
	// Black's prefixes serve the rest of the family in the shard, and white's the rotations of Ro.
	unitsInShard := min(max(s.ShardSeconds/unitSeconds, 1), count)
	cut := s.Random.IntN(b.n)
	clear(s.arc)
	seconds := s.timeColour(&s.black, cut, shares, unitsInShard, func(rowCut int) {
		s.searchBlack(rowCut)
		s.transfer.read(s.black.pagesFor(rowCut), s.latest, s.arc)
	})
	rotations := min(unitsInShard, max(float64(b.half)*searchedShare, 1))
	seconds += s.timeColour(&s.white, cut, shares, rotations, s.lookUp)
	solutions := s.extender.Sum.Float() * weightFactor / float64(s.weights.denominator) * float64(b.n*shares*shares)
	return units.Draw{Solutions: solutions, Seconds: seconds}.Times(count)
}

// timeColour calls searchAt for a row cut, with a random one of so many shares of the colour's
// prefixes. It returns an estimate of that colour's time in the whole unit, if that many units use the
// same prefixes.
func (s sampler) timeColour(c *colour, rowCut, shares int, unitsPerBuild float64, searchAt func(rowCut int)) float64 {
	rowCut = c.rows.atOrAfter(rowCut)
	c.share = share{s.Random.IntN(shares), shares}
	c.prefixes.forget()
	began := s.Clock()
	firstRow, _ := c.firstPrefixRow(rowCut)
	for column := range s.board.half {
		if c.columns.even.Has(column) {
			c.prefixes.list(firstRow, column)
		}
	}
	built := s.Clock()
	searchAt(rowCut)
	searching := (s.Clock() - built).Seconds() * float64(shares*s.board.n) / float64(c.rows.served(rowCut))
	building := (built - began).Seconds() * float64(c.columns.even.Size()) / unitsPerBuild
	return building + searching
}
