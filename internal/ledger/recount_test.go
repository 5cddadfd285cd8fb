package ledger

import (
	"slices"
	"testing"
)

func TestALineThatHoldsMostOfTheWorkIsSampled(t *testing.T) {
	t.Parallel()
	costs := append(slices.Repeat([]float64{1}, 99), 1e15)
	for range 100 {
		if chosen, share := sampleByCost(costs, 2); len(chosen) != 2 || chosen[0] == 99 || chosen[1] != 99 || share < 0.99 {
			t.Fatalf("chose %v, with %v of the work", chosen, share)
		}
	}
}
