package necklace

import (
	"fmt"
	"math"
	"testing"

	"github.com/nqueens-batch/queens/solver/internal/units"
)

func TestSplitCoversItsRange(t *testing.T) {
	for _, n := range []int{2, 8, 20, 26} {
		board := OfSize(n)
		all := board.Units()
		for _, unitRange := range []units.Range{all, {First: all.Last / 3, Last: all.Last / 2}, {First: all.Last, Last: all.Last}} {
			for _, asked := range []int{1, 2, 256, 50_000} {
				t.Run(fmt.Sprintf("N=%d %v in %d", n, unitRange, asked), func(t *testing.T) {
					pieces := board.Split(unitRange, asked)
					if possible := min(int64(asked), unitRange.Length()); len(pieces) > asked || int64(len(pieces)) < possible/3 {
						t.Errorf("%d pieces", len(pieces))
					}
					next, cost := unitRange.First, 0.0
					for _, piece := range pieces {
						if piece.First != next || piece.Last < piece.First || piece.Cost <= 0 {
							t.Fatalf("piece %v after unit %d", piece, next-1)
						}
						next, cost = piece.Last+1, cost+piece.Cost
					}
					if want := board.Profile(unitRange).Cost(); next != unitRange.Last+1 || math.Abs(cost/want-1) > 1e-6 {
						t.Errorf("pieces end at unit %d and cost %g, want %d and %g", next-1, cost, unitRange.Last, want)
					}
				})
			}
		}
	}
}

func TestSplitGivesEachPieceAsManyUnitsWithWeight(t *testing.T) {
	board, tried := OfSize(22), 0
	for _, f := range board.families[:40] {
		if board.facts[f.re].toLeast.size() == 1 || board.key(f.re) == board.key(f.ce) {
			continue
		}
		tried++
		odd, fewest, most := board.oddMasks(nil, f.ce), math.MaxInt, 0
		for _, piece := range board.Split(f.Range, 30) {
			var w weights
			weighted := 0
			for _, ro := range odd[piece.First-f.First : piece.Last-f.First+1] {
				if w.set(board, unit{f.ce, f.re, ro}, odd) {
					weighted++
				}
			}
			fewest, most = min(fewest, weighted), max(most, weighted)
		}
		if most > fewest+1 {
			t.Errorf("Ce %d, Re %d: pieces have from %d to %d units with weight", f.ce, f.re, fewest, most)
		}
	}
	if tried == 0 {
		t.Error("no family has empty units")
	}
}
