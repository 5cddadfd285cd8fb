package solver_test

import (
	"context"
	"errors"
	"testing"

	"github.com/nqueens-batch/queens/solver"
)

func TestCountRefusesAndStops(t *testing.T) {
	t.Parallel()
	for _, n := range []int{-1, 0, 33} {
		if count, err := solver.Count(t.Context(), n); err == nil {
			t.Errorf("N = %d gave %v", n, count)
		}
	}
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if count, err := solver.Count(ctx, 22); count != nil || !errors.Is(err, context.Canceled) {
		t.Errorf("a cancelled count gave %v, %v", count, err)
	}
}
