package colour

import (
	"context"

	"github.com/nqueens-batch/queens/solver/internal/search"
	"github.com/nqueens-batch/queens/solver/internal/units"
)

// selfTests are quick to count, but together they exercise full steps, matching, and the levels
// where a count spends its time.
var selfTests = []units.Known{
	{N: 8, Span: units.Span{First: 8, Last: 8}, Subtotal: 36},
	{N: 19, Span: units.Span{First: 3000, Last: 3007}, Subtotal: 168024},
	{N: 20, Span: units.Span{First: 12000, Last: 12000}, Subtotal: 443472},
	{N: 21, Span: units.Span{First: 30000, Last: 30000}, Subtotal: 8305584},
	{N: 21, Span: units.Span{First: 40000, Last: 40000}, Subtotal: 21856},
}

// SelfTest checks the kernel on a few units whose subtotals are known.
func SelfTest(ctx context.Context, kernel search.Kernel) error {
	for _, known := range selfTests {
		if err := known.Check(ctx, "colour", OfSize(known.N), kernel); err != nil {
			return err
		}
	}
	return nil
}
