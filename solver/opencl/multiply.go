package opencl

import (
	"math/big"
	"slices"

	"github.com/nqueens-batch/queens/solver/opencl/internal/cl"
)

// A sum has 128 bits, the low half first. It matches Sum in multiply.cl.
type sum [2]uint64

const sumBytes = 16

// multiply finds the value of each of the batch's products, and adds it to its unit's subtotal.
func (s *slot) multiply() error {
	kernel, err := s.device.programs.multiply()
	if err != nil {
		return err
	}
	b, products, family := &s.buffers, s.batch.products, s.batch.family
	if err := cl.Write(s.transfers, b.products, 0, products); err != nil {
		return err
	}
	if err := cl.Write(s.transfers, b.weights, 0, s.batch.weights); err != nil {
		return err
	}
	// Where products are few, several work-groups share each.
	const wantedGroups = 4096
	shares := 1 + min(wantedGroups/len(products), (len(family.Cos)-1)/multiplyLanes)
	torusSize := 0
	if family.Torus {
		torusSize = 2 * family.Width
	}
	took, err := s.device.launches.Run(kernel, cl.Grid{Groups: [2]int{len(products), shares}, Lanes: multiplyLanes},
		b.products, b.weights, b.cos, uint32(len(family.Cos)), uint32(family.Ce), uint32(torusSize), b.tables, b.sums)
	if err := s.charge(took, err); err != nil {
		return err
	}
	sums := make([]sum, len(products)*shares)
	if err := cl.Read(s.transfers, b.sums, sums); err != nil {
		return err
	}
	addToSubtotals(s.counted.Subtotals, s.batch.owners, sums)
	return nil
}

// addToSubtotals takes equally many of the sums for each owner.
func addToSubtotals(subtotals map[int64]*big.Int, owners []owner, sums []sum) {
	var value, term big.Int
	for shares := range slices.Chunk(sums, len(sums)/len(owners)) {
		owner := owners[0]
		owners = owners[1:]
		value.SetUint64(0)
		for _, share := range shares {
			value.Add(&value, term.SetUint64(share[0]))
			value.Add(&value, term.Lsh(term.SetUint64(share[1]), 64))
		}
		value.Quo(&value, term.SetUint64(uint64(owner.divisor)))
		if subtotals[owner.unit] == nil {
			subtotals[owner.unit] = new(big.Int)
		}
		subtotals[owner.unit].Add(subtotals[owner.unit], &value)
	}
}
