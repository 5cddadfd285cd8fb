package units

import (
	"context"
	"fmt"

	"github.com/nqueens-batch/queens/solver/internal/search"
)

// Known is a range of units whose subtotal is known. It only checks a kernel: no answer is ever
// taken from it.
type Known struct {
	N        int
	Range    Range
	Subtotal uint64
}

// Check counts each range on the named method's board of its size, and returns an error unless it gets the subtotal.
func Check[B Board](ctx context.Context, kernel search.Kernel, method string, ofSize func(n int) B, known []Known) error {
	for _, k := range known {
		got, err := ofSize(k.N).Count(ctx, kernel, k.Range)
		if err != nil {
			return fmt.Errorf("self-test of kernel %s: %w", kernel.Name, err)
		}
		if !got.IsUint64() || got.Uint64() != k.Subtotal {
			return fmt.Errorf("kernel %s counts %d for %s's units %d-%d of N = %d, but the right subtotal is %d: use another kernel or machine",
				kernel.Name, got, method, k.Range.First, k.Range.Last, k.N, k.Subtotal)
		}
	}
	return nil
}
