package colour

import (
	"encoding/binary"
	"fmt"
	"testing"
)

func never(_, _ int) bool              { return false }
func wherePossible(queens, _ int) bool { return queens <= 12 }

func TestMatchingAgreesWithSearch(t *testing.T) {
	for n, spans := range map[int][]Span{
		3:  {OfSize(3).Units()},
		6:  {OfSize(6).Units()},
		13: {OfSize(13).Units()},
		14: {OfSize(14).Units()},
		19: {{3000, 3040}, {7000, 7040}},
		21: {{20000, 20003}},
	} {
		t.Run(fmt.Sprint("N=", n), func(t *testing.T) {
			t.Parallel()
			count := func(kernel Kernel, span Span, matches func(queens, sets int) bool) uint64 {
				limits := OfSize(n).limits()
				limits.matches = matches
				got, err := OfSize(n).count(t.Context(), kernel, span, limits)
				if err != nil {
					t.Fatal(err)
				}
				return got.Uint64()
			}
			for _, span := range spans {
				want := count(Fastest(), span, never)
				for _, kernel := range Kernels() {
					if got := count(kernel, span, wherePossible); got != want {
						t.Errorf("units %v: %s matches %d, and a search finds %d", span, kernel.Name, got, want)
					}
				}
			}
		})
	}
}

func TestTheLargestBucketCanMatchEveryPrefix(t *testing.T) {
	var everyPrefix block
	for w := range everyPrefix {
		everyPrefix[w] = ^uint64(0)
	}
	for _, kernel := range Kernels() {
		t.Run(kernel.Name, func(t *testing.T) {
			counts, page := make([]laneCounts, 1), make([]uint32, 1)
			kernel.newLevels(OfSize(8)).match(counts, []block{everyPrefix}, make([]suffix, maxBucketSize), 0, []uint32{maxBucketSize})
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
