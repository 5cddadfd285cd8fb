package colour

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"testing"
	"time"

	"github.com/nqueens-batch/queens/solver/internal/search"
	"github.com/nqueens-batch/queens/solver/internal/units"
)

type knownRange struct {
	n         int
	unitRange units.Range
	subtotal  uint64
}

func mustCount(tb testing.TB, kernel search.Kernel, n int, unitRange units.Range) uint64 {
	tb.Helper()
	count, err := OfSize(n).Count(tb.Context(), kernel, unitRange)
	if err != nil {
		tb.Fatal(err)
	}
	return count.Uint64()
}

// published is OEIS A000170, from N = 1.
var published = []uint64{1, 0, 0, 2, 10, 4, 40, 92, 352, 724, 2680, 14200, 73712, 365596, 2279184}

func TestCountGivesPublishedTotals(t *testing.T) {
	for _, kernel := range search.Kernels() {
		t.Run(kernel.Name, func(t *testing.T) {
			t.Parallel()
			for i, want := range published {
				if got := mustCount(t, kernel, i+1, OfSize(i+1).Units()); got != want {
					t.Errorf("Q(%d) = %d, want %d", i+1, got, want)
				}
			}
		})
	}
}

func TestUnitsOfTheEightBoard(t *testing.T) {
	if got := OfSize(8).Units(); got != (units.Range{First: 0, Last: 24}) {
		t.Fatalf("units %v, want 0 to 24", got)
	}
	want := map[int64]uint64{8: 36, 10: 8, 11: 16, 16: 32}
	for _, kernel := range search.Kernels() {
		t.Run(kernel.Name, func(t *testing.T) {
			t.Parallel()
			for unit := range int64(25) {
				if got := mustCount(t, kernel, 8, units.Range{First: unit, Last: unit}); got != want[unit] {
					t.Errorf("unit %d = %d, want %d", unit, got, want[unit])
				}
			}
		})
	}
}

// These subtotals were found by plain search on the whole board.
func TestUnitsOfLargeBoards(t *testing.T) {
	for _, want := range []struct {
		knownRange
		ce, re mask
	}{
		{knownRange{23, units.Range{First: 31337, Last: 31337}, 121592}, 172, 705},
		{knownRange{24, units.Range{First: 300001, Last: 300001}, 189175744}, 687, 1262},
		{knownRange{28, units.Range{First: 6000011, Last: 6000011}, 30755612720}, 3801, 11566},
	} {
		t.Run(fmt.Sprint("N=", want.n), func(t *testing.T) {
			board := OfSize(want.n)
			for ce, subrange := range board.byCe(want.unitRange) {
				if res := board.unitRows(ce, subrange); ce != want.ce || !slices.Equal(res, []mask{want.re}) {
					t.Errorf("Ce %d and Re %d, want %d and %d", ce, res, want.ce, want.re)
				}
			}
			for _, kernel := range search.Kernels() {
				t.Run(kernel.Name, func(t *testing.T) {
					t.Parallel()
					if want.n > 24 && (testing.Short() || kernel.Name == "portable") {
						t.Skip("too slow; BenchmarkCount checks it")
					}
					if got := mustCount(t, kernel, want.n, want.unitRange); got != want.subtotal {
						t.Errorf("subtotal %d, want %d", got, want.subtotal)
					}
				})
			}
		})
	}
}

func TestKernelsAgreeUnitByUnit(t *testing.T) {
	for n, stride := range map[int]int64{12: 1, 13: 1, 14: 1, 16: 31, 17: 97, 19: 997, 20: 4999} {
		t.Run(fmt.Sprint("N=", n), func(t *testing.T) {
			t.Parallel()
			portable, others := search.Kernels()[0], search.Kernels()[1:]
			if len(others) == 0 {
				t.Skip("this CPU has only one kernel")
			}
			for unit := int64(0); unit <= OfSize(n).Units().Last; unit += stride {
				want := mustCount(t, portable, n, units.Range{First: unit, Last: unit})
				for _, kernel := range others {
					if got := mustCount(t, kernel, n, units.Range{First: unit, Last: unit}); got != want {
						t.Errorf("unit %d: %s counts %d and portable %d", unit, kernel.Name, got, want)
					}
				}
			}
		})
	}
}

func TestCountIsTheSameWithinAnyMemoryLimits(t *testing.T) {
	for name, tight := range map[string]limits{
		"one prefix at a time":     {groupSets: 1, groupPrefixes: 1, storedPrefixes: 1, matches: never},
		"sets split over groups":   {groupSets: 4, groupPrefixes: 7, storedPrefixes: 20, matches: never},
		"few groups stored":        {groupSets: 3, groupPrefixes: 1000, storedPrefixes: 5, matches: never},
		"sets split over matrices": {groupSets: 4, groupPrefixes: 1, storedPrefixes: 1000, matches: wherePossible},
		"few matrices stored":      {groupSets: 3, groupPrefixes: 1000, storedPrefixes: 5, matches: wherePossible},
	} {
		t.Run(name, func(t *testing.T) {
			tight.tally = OfSize(12).limits().tally
			for _, kernel := range search.Kernels() {
				t.Run(kernel.Name, func(t *testing.T) {
					t.Parallel()
					for _, n := range []int{11, 12} {
						got, err := OfSize(n).count(t.Context(), kernel, OfSize(n).Units(), tight)
						if err != nil || got.Uint64() != published[n-1] {
							t.Errorf("Q(%d) = %v, %v; want %d", n, got, err, published[n-1])
						}
					}
				})
			}
		})
	}
}

func TestCountRefusesToOverflowATally(t *testing.T) {
	board := OfSize(14)
	for _, kernel := range search.Kernels() {
		t.Run(kernel.Name, func(t *testing.T) {
			t.Parallel()
			limits := board.limits()
			limits.tally = 1
			if got, err := board.count(t.Context(), kernel, board.Units(), limits); !errors.Is(err, errOverflow) {
				t.Errorf("with tallies of at most 1: %v, %v; want errOverflow", got, err)
			}
			// Whole extensions pass this limit, though no single tally does.
			limits.tally = 60
			if got, err := board.count(t.Context(), kernel, board.Units(), limits); err != nil || got.Uint64() != published[13] {
				t.Errorf("with tallies of at most 60: %v, %v; want %d", got, err, published[13])
			}
		})
	}
}

func TestTallyThatWrappedRoundDoesNotFit(t *testing.T) {
	tables := tables{tally: []uint32{3, 4}}
	if !tables.fits(7, 4) || tables.fits(7+1<<32, 4) {
		t.Error("want 7 placements to fit tallies of 3 and 4, and 2^32 more not to")
	}
}

// Each of these ranges is far too long to finish, and spends its start in a
// different subrange of the count.
func TestCountStopsWhenCancelled(t *testing.T) {
	for _, n := range []int{20, 27, 31, 32} {
		all := OfSize(n).Units()
		for _, first := range []int64{0, all.Last / 2, all.Last - all.Last/10} {
			t.Run(fmt.Sprintf("N=%d from %d", n, first), func(t *testing.T) {
				for _, kernel := range search.Kernels() {
					t.Run(kernel.Name, func(t *testing.T) {
						t.Parallel()
						ctx, cancel := context.WithTimeout(t.Context(), 10*time.Millisecond)
						defer cancel()
						if got, err := OfSize(n).Count(ctx, kernel, units.Range{First: first, Last: all.Last}); !errors.Is(err, context.DeadlineExceeded) {
							t.Errorf("got %v, %v; want the context's error", got, err)
						}
					})
				}
			})
		}
	}
}
