package opencl

import (
	"context"
	"errors"
	"time"

	"github.com/nqueens-batch/queens/solver/internal/offload"
	"github.com/nqueens-batch/queens/solver/internal/search"
	"github.com/nqueens-batch/queens/solver/opencl/internal/cl"
)

var errOverflow = errors.New("it cannot count these units: one of its 32-bit counters could overflow")

// A slice is some of the prefixes of one search, for one work-group. It matches Slice in search.cl.
type slice struct {
	firstPrefix, prefixes, table uint32
	rows                         search.Mask
	// The diagonals are shifted left by 32, and then right by this much.
	sumsShift, diffsShift uint8
	firstOdd              uint8
	edge, white           bool
	middle                int8
}

const sliceBytes = 20

// A launch is slices of one colour that are waiting for the device.
type launch struct {
	shape    shape
	white    bool
	slices   []slice
	prefixes int // in all the slices
	// pace is the most prefixes for one launch. It follows the times of the launches so far.
	pace int
}

// firstPace is few enough prefixes for the slowest device and the largest board.
const firstPace = 16

// tally fills one colour's tables.
func (s *slot) tally(ctx context.Context, colour int) error {
	searches := s.batch.searches[colour]
	shape := shape{rows: searches[0].Rows.Size(), width: s.batch.family.Width}
	s.pending = launch{shape: shape, white: colour == offload.White, slices: s.pending.slices[:0], pace: max(s.paces[shape], firstPace)}
	unbuilt := map[offload.PrefixSet][]batchSearch{}
	for i, one := range searches {
		prefixes, built := s.store.sets[one.Prefixes]
		if !built {
			unbuilt[one.Prefixes] = append(unbuilt[one.Prefixes], one)
			continue
		}
		if err := s.addSearches(ctx, prefixes, searches[i:i+1]); err != nil {
			return err
		}
	}
	for set, searches := range unbuilt {
		if err := s.buildAndSearch(ctx, set, searches); err != nil {
			return err
		}
	}
	return s.launchPending(ctx)
}

// addSearches cuts searches of those prefixes into slices, and launches them whenever there are enough.
func (s *slot) addSearches(ctx context.Context, prefixes span, searches []batchSearch) error {
	// With several slices for each processor, none is left with a long one at the end.
	const slicesPerProcessor = 8
	l := &s.pending
	for _, one := range searches {
		for first := prefixes.first; first < prefixes.end; {
			length := min(prefixes.end-first, 1+l.pace/(slicesPerProcessor*s.device.info.ComputeUnits))
			l.slices = append(l.slices, slice{
				firstPrefix: uint32(first), prefixes: uint32(length), table: one.firstEntry, rows: one.Rows,
				sumsShift: uint8(32 + one.Right + one.Down + 1), diffsShift: uint8(32 + one.Right - one.Down),
				firstOdd: one.FirstOdd, edge: one.Edge, white: l.white, middle: one.Middle,
			})
			l.prefixes += length
			first += length
			if l.prefixes < l.pace && len(l.slices) < mostSlices {
				continue
			}
			if err := s.launchPending(ctx); err != nil {
				return err
			}
		}
	}
	return nil
}

func (s *slot) launchPending(ctx context.Context) error {
	l, b := &s.pending, &s.buffers
	if ctx.Err() != nil || len(l.slices) == 0 {
		return ctx.Err()
	}
	tallyColumns, passes := s.limits.tallyColumns(l.shape.width), s.limits.passes(l.shape.width)
	kernel, err := s.device.programs.search(l.shape, passes > 1)
	if err != nil {
		return err
	}
	if err := s.sendPrefixes(); err != nil {
		return err
	}
	if err := cl.Write(s.transfers, b.slices, 0, l.slices); err != nil {
		return err
	}
	ticks, _ := l.shape.stageRates()
	lanes := min(max(l.shape.lanes(), s.limits.leastLanes), s.device.info.GroupSize)
	grid := cl.Grid{Groups: [2]int{len(l.slices), passes}, Lanes: lanes}
	took, err := s.device.launches.Run(kernel, grid,
		b.slices, b.prefixes, b.cos, uint32(len(s.batch.family.Cos)),
		uint32(l.shape.width), uint32(tallyColumns), uint32(l.shape.mostShareBits()), s.limits.tallied/uint32(ticks), s.limits.largestEntry,
		cl.LocalBytes(4<<tallyColumns), b.tables, b.overflow)
	l.pace = nextPace(l.pace, l.prefixes, took, s.limits.launchTime)
	s.paces[l.shape] = l.pace
	l.slices, l.prefixes = l.slices[:0], 0
	return s.charge(took, err)
}

// nextPace aims the next launch at the target time, given that the last took so long for so many prefixes.
func nextPace(pace, prefixes int, took, target time.Duration) int {
	if prefixes < pace && took <= target {
		return pace // a launch that was not full says little
	}
	const mostGrowth = 4
	return 1 + int(float64(prefixes)*min(target.Seconds()/max(took, 1).Seconds(), mostGrowth))
}

func (s *slot) checkOverflow() error {
	overflow := []uint32{0}
	if err := cl.Read(s.transfers, s.buffers.overflow, overflow); err != nil {
		return err
	}
	if overflow[0] != 0 {
		return errOverflow
	}
	return nil
}
