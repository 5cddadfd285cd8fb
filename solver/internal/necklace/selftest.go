package necklace

import (
	"context"

	"github.com/nqueens-batch/queens/solver/internal/search"
	"github.com/nqueens-batch/queens/solver/internal/units"
)

// selfTests are quick to count. They exercise what colour's do not: prefixes that are moved as they
// are loaded, with and without an added queen, and searches over fewer columns than the board has.
var selfTests = []units.Known{
	{N: 8, Span: units.Span{First: 0, Last: 18}, Subtotal: 92},
	{N: 20, Span: units.Span{First: 9001, Last: 9001}, Subtotal: 3286352},
}

// SelfTest checks the kernel on a few units whose subtotals are known.
func SelfTest(ctx context.Context, kernel search.Kernel) error {
	for _, known := range selfTests {
		if err := known.Check(ctx, "necklace", OfSize(known.N), kernel); err != nil {
			return err
		}
	}
	return nil
}
