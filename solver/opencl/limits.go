package opencl

import (
	"fmt"
	"math"
	"math/bits"
	"time"

	"github.com/nqueens-batch/queens/solver/opencl/internal/cl"
)

const (
	mebibyte = 1 << 20
	// leastBuffer holds the tables of any one product. A unit of necklace at N = 32 has 51 MiB.
	leastBuffer = 64 * mebibyte
	// smallBuffers is enough for all of a slot's buffers but the tables and the prefixes.
	smallBuffers = 16 * mebibyte
	// leastSlotMemory is what one slot needs on the device.
	leastSlotMemory = 2*leastBuffer + smallBuffers

	// A batch has at most so many searches and weights, and a launch so many slices.
	mostSearches = 1 << 17
	mostWeights  = 1 << 20
	mostSlices   = 1 << 17
)

// limits bound one slot's memory, launches and counters. Only tests and the self-test change them.
type limits struct {
	tableEntries, prefixes int
	localBytes             int
	// leastLanes is the smallest work-group of a search.
	leastLanes int
	// launchTime is what one launch should take.
	launchTime time.Duration
	// tallied is how much a work-group may add to its tally, and largestEntry how large an entry of a table may be.
	tallied, largestEntry uint32
}

// limitsFor shares half of a device's memory among its slots, of which it may allow fewer than are wanted.
func limitsFor(device cl.Device, wantedSlots int) (l limits, slots int, err error) {
	usable := device.Memory / 2
	slots = min(wantedSlots, usable/leastSlotMemory)
	if slots == 0 || device.LargestBuffer < leastBuffer {
		return limits{}, 0, fmt.Errorf("it has %d MiB of memory, in pieces of up to %d, but needs %d, in pieces of %d: choose another with --device, or leave out --kernel gpu",
			device.Memory/mebibyte, device.LargestBuffer/mebibyte, 2*leastSlotMemory/mebibyte, leastBuffer/mebibyte)
	}
	// A device with more processors needs larger batches to keep them busy.
	wanted := min(max(4*mebibyte*device.ComputeUnits, leastBuffer), 512*mebibyte)
	buffer := min(wanted, device.LargestBuffer, (usable/slots-smallBuffers)/2)
	return limits{
		tableEntries: buffer / 4, prefixes: buffer / 8, localBytes: device.LocalMemory,
		launchTime: 50 * time.Millisecond, tallied: math.MaxUint32, largestEntry: 1 << 26,
	}, slots, nil
}

// tallyColumns is how many columns index a tally in local memory. With fewer than width − 1, a search takes several passes.
func (l limits) tallyColumns(width int) int {
	const otherUses = 512 // the kernel's own variables, and what a driver keeps for itself
	entries := (l.localBytes - otherUses) / 4
	return min(width-1, bits.Len(uint(entries))-1)
}

// passes is how many work-groups make one tally.
func (l limits) passes(width int) int { return 1 << (width - 1 - l.tallyColumns(width)) }
