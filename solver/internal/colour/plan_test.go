package colour

import (
	"fmt"
	"math"
	"testing"

	"github.com/nqueens-batch/queens/solver/internal/units"
)

func TestSplitCoversItsRange(t *testing.T) {
	for _, n := range []int{1, 2, 8, 13, 20, 27, 32} {
		all := OfSize(n).Units()
		for _, unitRange := range []units.Range{all, {First: all.Last / 3, Last: all.Last / 2}, {First: all.Last, Last: all.Last}} {
			for _, asked := range []int{1, 2, 256, 1_000_000} {
				t.Run(fmt.Sprintf("N=%d %v in %d", n, unitRange, asked), func(t *testing.T) {
					pieces := OfSize(n).Split(unitRange, asked)
					if possible := min(int64(asked), unitRange.Length()); len(pieces) > asked || int64(len(pieces)) < possible/2 {
						t.Errorf("%d pieces", len(pieces))
					}
					next, cost := unitRange.First, 0.0
					for _, piece := range pieces {
						if piece.First != next || piece.Last < piece.First || piece.Cost <= 0 {
							t.Fatalf("piece %v after unit %d", piece, next-1)
						}
						next, cost = piece.Last+1, cost+piece.Cost
					}
					if want := OfSize(n).Profile(unitRange).Cost(); next != unitRange.Last+1 || math.Abs(cost/want-1) > 1e-6 {
						t.Errorf("pieces end at unit %d and cost %g, want %d and %g", next-1, cost, unitRange.Last, want)
					}
				})
			}
		}
	}
}

func TestSplitEvensOutCost(t *testing.T) {
	for _, n := range []int{18, 21, 24, 28} {
		for _, asked := range []int{16, 256, 5000} {
			board := OfSize(n)
			mean := board.Profile(board.Units()).Cost() / float64(asked)
			for _, piece := range board.Split(board.Units(), asked) {
				if piece.Cost > 3*mean && piece.Length() > 2 {
					t.Fatalf("N = %d in %d: piece %v, against a mean of %g", n, asked, piece, mean)
				}
			}
		}
	}
}
