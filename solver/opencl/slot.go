package opencl

import (
	"context"
	"math/big"
	"time"

	"github.com/nqueens-batch/queens/solver/internal/offload"
	"github.com/nqueens-batch/queens/solver/internal/search"
	"github.com/nqueens-batch/queens/solver/opencl/internal/cl"
)

// A slot is the memory of one count at a time, on the device and on the host.
type slot struct {
	device *Device
	// transfers is the slot's own queue, so that they overlap with the launches of other slots.
	transfers cl.Queue
	buffers   struct{ cos, slices, prefixes, tables, overflow, products, weights, sums cl.Buffer }

	batch   batch
	store   prefixStore
	pending launch
	// paces has the number of prefixes that one launch may search.
	paces map[shape]int

	// These belong to the current count.
	limits  limits
	stop    *search.StopCheck
	counted *offload.Counted
}

func (d *Device) newSlot() (*slot, error) {
	transfers, err := d.programs.context.NewQueue()
	if err != nil {
		return nil, err
	}
	s := &slot{device: d, transfers: transfers, paces: map[shape]int{}}
	b := &s.buffers
	for buffer, bytes := range map[*cl.Buffer]int{
		&b.cos: 2 << search.MaxLines, &b.slices: sliceBytes * mostSlices, &b.prefixes: 8 * d.limits.prefixes,
		&b.tables: 4 * d.limits.tableEntries, &b.overflow: 4,
		&b.products: productBytes * mostSearches, &b.weights: 4 * mostWeights, &b.sums: sumBytes * mostSearches,
	} {
		*buffer, err = d.programs.context.NewBuffer(bytes)
		if err != nil {
			return nil, err
		}
	}
	return s, nil
}

// count gathers the products into batches, and counts each.
func (s *slot) count(ctx context.Context, work offload.Work, limits limits, counted *offload.Counted) error {
	s.limits, s.stop, s.counted = limits, search.NewStopCheck(ctx), counted
	counted.Subtotals = map[int64]*big.Int{}
	s.batch.reset()
	s.store.reset()
	for p := range work {
		if !s.batch.hasRoomFor(p, limits) {
			if err := s.countBatch(ctx); err != nil {
				return err
			}
		}
		s.batch.add(p)
	}
	return s.countBatch(ctx)
}

func (s *slot) countBatch(ctx context.Context) error {
	if len(s.batch.products) == 0 {
		return nil
	}
	defer s.batch.reset()
	if err := cl.Write(s.transfers, s.buffers.cos, 0, s.batch.family.Cos); err != nil {
		return err
	}
	if err := cl.Write(s.transfers, s.buffers.overflow, 0, []uint32{0}); err != nil {
		return err
	}
	if err := s.charge(s.device.launches.Clear(s.buffers.tables, s.batch.entries)); err != nil {
		return err
	}
	for colour := range s.batch.searches {
		if err := s.tally(ctx, colour); err != nil {
			return err
		}
	}
	if err := s.checkOverflow(); err != nil {
		return err
	}
	return s.multiply()
}

// charge adds the time of a command to the count's, and passes its error on.
func (s *slot) charge(took time.Duration, err error) error {
	s.counted.Time += took
	return err
}
