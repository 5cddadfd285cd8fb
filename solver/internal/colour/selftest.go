package colour

import (
	"context"
	"fmt"
)

// A knownSpan is a span of units whose subtotal is known.
type knownSpan struct {
	n        int
	span     Span
	subtotal uint64
}

// selfTests are quick to count, but together they exercise full steps, matching, and the levels
// where a count spends its time. They only check a kernel: no answer is ever taken from them.
var selfTests = []knownSpan{
	{8, Span{8, 8}, 36},
	{19, Span{3000, 3007}, 168024},
	{20, Span{12000, 12000}, 443472},
	{21, Span{30000, 30000}, 8305584},
	{21, Span{40000, 40000}, 21856},
}

// SelfTest checks the kernel on a few units whose subtotals are known.
func (k Kernel) SelfTest(ctx context.Context) error {
	for _, known := range selfTests {
		got, err := OfSize(known.n).Count(ctx, k, known.span)
		if err != nil {
			return fmt.Errorf("self-test of kernel %s: %w", k.Name, err)
		}
		if !got.IsUint64() || got.Uint64() != known.subtotal {
			return fmt.Errorf("kernel %s counts %d for units %d-%d of N = %d, but the right subtotal is %d: use another kernel or machine",
				k.Name, got, known.span.First, known.span.Last, known.n, known.subtotal)
		}
	}
	return nil
}
