package colour

import (
	"encoding/binary"
	"fmt"
	"testing"

	"github.com/nqueens-batch/queens/solver/internal/search"
	"github.com/nqueens-batch/queens/solver/internal/units"
)

func never(_, _ int) bool              { return false }
func wherePossible(queens, _ int) bool { return queens <= 12 }

func TestMatchingAgreesWithSearch(t *testing.T) {
	for n, unitRanges := range map[int][]units.Range{
		3:  {OfSize(3).Units()},
		6:  {OfSize(6).Units()},
		13: {OfSize(13).Units()},
		14: {OfSize(14).Units()},
		19: {{First: 3000, Last: 3040}, {First: 7000, Last: 7040}},
		21: {{First: 20000, Last: 20003}},
	} {
		t.Run(fmt.Sprint("N=", n), func(t *testing.T) {
			t.Parallel()
			count := func(kernel search.Kernel, unitRange units.Range, matches func(queens, sets int) bool) uint64 {
				limits := OfSize(n).limits()
				limits.matches = matches
				got, err := OfSize(n).count(t.Context(), kernel, unitRange, limits)
				if err != nil {
					t.Fatal(err)
				}
				return got.Uint64()
			}
			for _, unitRange := range unitRanges {
				want := count(search.Fastest(), unitRange, never)
				for _, kernel := range search.Kernels() {
					if got := count(kernel, unitRange, wherePossible); got != want {
						t.Errorf("units %v: %s matches %d, and a search finds %d", unitRange, kernel.Name, got, want)
					}
				}
			}
		})
	}
}

func TestTheLargestBucketCanMatchEveryPrefix(t *testing.T) {
	var everyPrefix search.Block
	for w := range everyPrefix {
		everyPrefix[w] = ^uint64(0)
	}
	for _, kernel := range search.Kernels() {
		t.Run(kernel.Name, func(t *testing.T) {
			counts, page := make([]search.LaneCounts, 1), make([]uint32, 1)
			kernel.NewLevels(4).Match(counts, []search.Block{everyPrefix}, make([]search.Suffix, maxBucketSize), 0, []uint32{maxBucketSize})
			for lane := range blockLanes {
				if got := binary.LittleEndian.Uint16(counts[0][2*lane:]); got != maxBucketSize*prefixesPerLane {
					t.Errorf("lane %d counts %d, want %d", lane, got, maxBucketSize*prefixesPerLane)
				}
			}
			laneRange{firstLane: blockLanes - lanesPerWord, lanes: lanesPerWord}.addCounts(counts, []uint32{0}, page)
			if want := uint32(maxBucketSize * prefixesPerLane * lanesPerWord); page[0] != want {
				t.Errorf("the widest range of lanes adds %d, want %d", page[0], want)
			}
		})
	}
}
