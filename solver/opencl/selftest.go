package opencl

import (
	"context"
	"fmt"

	"github.com/nqueens-batch/queens/solver/internal/colour"
	"github.com/nqueens-batch/queens/solver/internal/necklace"
	"github.com/nqueens-batch/queens/solver/internal/units"
)

// A selfTest is a unit whose subtotal is known.
type selfTest struct {
	method   string
	n        int
	unit     int64
	subtotal uint64
	// cramped makes a small unit take the paths of the largest boards.
	cramped bool
	// large is for a unit that takes a driver on the CPU some seconds, so that only a GPU is given it.
	large bool
}

var selfTests = []selfTest{
	{method: "necklace", n: 20, unit: 9001, subtotal: 3286352},
	{method: "necklace", n: 20, unit: 10, subtotal: 475288, cramped: true}, // its weights are not whole
	{method: "necklace", n: 22, unit: 92565, subtotal: 584},                // black has eight rows to fill, and white three
	{method: "colour", n: 20, unit: 30749, subtotal: 557020},               // its keys tie
	{method: "colour", n: 20, unit: 30749, subtotal: 557020, cramped: true},
	{method: "necklace", n: 28, unit: 15000000, subtotal: 172463934208, large: true}, // it has a full tally, and passes 2^32
}

func boardOf(method string, n int) units.Board {
	if method == "necklace" {
		return necklace.OfSize(n)
	}
	return colour.OfSize(n)
}

// cramped has the largest work-groups, several batches, sets of prefixes that do not fit, and a tally in several passes.
func (l limits) cramped() limits {
	l.leastLanes, l.tableEntries, l.prefixes, l.localBytes = 128, 4096, 20, 1024
	return l
}

// SelfTest counts some units whose subtotals are known. An error means that the device cannot be trusted.
func (d *Device) SelfTest(ctx context.Context) error {
	for _, test := range selfTests {
		if test.large && !d.info.GPU {
			continue
		}
		limits := d.limits
		if test.cramped {
			limits = limits.cramped()
		}
		counted, err := d.count(ctx, boardOf(test.method, test.n).Offload(units.Range{First: test.unit, Last: test.unit}), limits)
		if err != nil {
			return err
		}
		if got := counted.Total(); !got.IsUint64() || got.Uint64() != test.subtotal {
			return fmt.Errorf("it counts %d for %s's unit %d of N = %d, but the right subtotal is %d: use another device or driver",
				got, test.method, test.unit, test.n, test.subtotal)
		}
	}
	return nil
}
