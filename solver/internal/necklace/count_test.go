package necklace

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/nqueens-batch/queens/solver/internal/search"
	"github.com/nqueens-batch/queens/solver/internal/units"
)

func mustCount(tb testing.TB, kernel search.Kernel, n int, unitRange units.Range) uint64 {
	tb.Helper()
	count, err := OfSize(n).Count(tb.Context(), kernel, unitRange)
	if err != nil {
		tb.Fatal(err)
	}
	return count.Uint64()
}

func TestCountGivesPublishedTotals(t *testing.T) {
	t.Parallel()
	for _, kernel := range search.Kernels() {
		for n, want := range map[int]uint64{12: 14200, 14: 365596} { // OEIS A000170
			if got := mustCount(t, kernel, n, OfSize(n).Units()); got != want {
				t.Errorf("%s: Q(%d) = %d, want %d", kernel.Name, n, got, want)
			}
		}
	}
}

func TestNumberOfUnits(t *testing.T) {
	for n, want := range map[int]int64{8: 19, 12: 163, 18: 5989, 24: 937_566, 28: 29_836_557} {
		if got := OfSize(n).Units().Length(); got != want {
			t.Errorf("N = %d has %d units, want %d", n, got, want)
		}
	}
}

// These subtotals were found by plain search on each cut board.
func TestStoredUnits(t *testing.T) {
	for _, want := range []struct {
		n        int
		number   int64
		masks    unit
		subtotal uint64
	}{
		{8, 0, unit{3, 3, 3}, 16},
		{20, 9001, unit{87, 93, 342}, 3286352},
		{24, 400003, unit{319, 855, 3642}, 269656792},
		{26, 2000003, unit{639, 703, 5045}, 1073595184},
		{28, 15000000, unit{1259, 1707, 9869}, 172463934208},
	} {
		t.Run(fmt.Sprint("N=", want.n), func(t *testing.T) {
			t.Parallel()
			board, unitRange := OfSize(want.n), units.Range{First: want.number, Last: want.number}
			for s := range board.byFamily(unitRange) {
				if got := (unit{s.ce, s.re, board.oddMasks(nil, s.ce)[want.number-s.First]}); got != want.masks {
					t.Errorf("masks %v, want %v", got, want.masks)
				}
			}
			for _, kernel := range search.Kernels() {
				if want.n > 24 && kernel.Name == "portable" {
					continue // too slow; BenchmarkCount checks it
				}
				if got := mustCount(t, kernel, want.n, unitRange); got != want.subtotal {
					t.Errorf("%s counts %d, want %d", kernel.Name, got, want.subtotal)
				}
			}
		})
	}
}

func TestCountIsTheSameWhenNoPrefixesAreKept(t *testing.T) {
	board, tight := OfSize(12), usualLimits
	tight.keptPrefixes = 1
	c := board.newCounter(t.Context(), search.Fastest(), tight)
	if got, err := c.count(board.Units()); err != nil || got.Uint64() != 14200 {
		t.Errorf("Q(12) = %v, %v", got, err)
	}
	c.black.prefixes.setLines(0b1111, 0b1111)
	c.black.prefixes.list(0, 0)
	if sums, _ := c.black.prefixes.list(0, 1); len(c.black.prefixes.sums) != len(sums) {
		t.Error("an earlier list was kept")
	}
}

// The largest board has no room for the extra column, but its own units take too long for a test.
func TestCountIsTheSameWithoutTheExtraColumn(t *testing.T) {
	board := *OfSize(12)
	board.mainWidth = board.half
	for _, kernel := range search.Kernels() {
		if got, err := board.Count(t.Context(), kernel, board.Units()); err != nil || got.Uint64() != 14200 {
			t.Errorf("%s: Q(12) = %v, %v", kernel.Name, got, err)
		}
	}
}

func TestCountRefusesToOverflow(t *testing.T) {
	board, tight := OfSize(12), usualLimits
	tight.lookedUp = 1
	if got, err := board.newCounter(t.Context(), search.Fastest(), tight).count(board.Units()); !errors.Is(err, errOverflow) {
		t.Errorf("with entries of at most 1: %v, %v; want errOverflow", got, err)
	}
}

// wrappingLevels loses a count in each tally, as an entry that wraps round would.
type wrappingLevels struct{ search.Levels }

func (l wrappingLevels) Tally(table []uint32, from, to int) int {
	table[0]--
	return l.Levels.Tally(table, from, to)
}

func faultyKernel(addFault func(search.Levels) search.Levels) search.Kernel {
	return search.Kernel{Name: "faulty", NewLevels: func(maxRows int) search.Levels { return addFault(search.Kernels()[0].NewLevels(maxRows)) }}
}

func TestATallyThatWrappedRoundIsNoticed(t *testing.T) {
	board, checked := OfSize(12), usualLimits
	checked.tallied = 0
	if got, err := board.newCounter(t.Context(), search.Fastest(), checked).count(board.Units()); err != nil || got.Uint64() != 14200 {
		t.Errorf("with sound tallies: %v, %v", got, err)
	}
	kernel := faultyKernel(func(sound search.Levels) search.Levels { return wrappingLevels{sound} })
	if got, err := board.newCounter(t.Context(), kernel, checked).count(board.Units()); !errors.Is(err, errOverflow) {
		t.Errorf("with wrapped tallies: %v, %v; want errOverflow", got, err)
	}
}

// unmovedLevels ignores the change to the prefixes, which colour's self-test would not notice.
type unmovedLevels struct{ search.Levels }

func (l unmovedLevels) Load(s search.Prefixes, _ *search.Change, length int) int {
	return l.Levels.Load(s, nil, length)
}

func TestSelfTestPassesOnlySoundKernels(t *testing.T) {
	for _, kernel := range search.Kernels() {
		if err := selfTest(t.Context(), kernel); err != nil {
			t.Error(err)
		}
	}
	kernel := faultyKernel(func(sound search.Levels) search.Levels { return unmovedLevels{sound} })
	if err := selfTest(t.Context(), kernel); err == nil || !strings.Contains(err.Error(), "kernel faulty counts") {
		t.Errorf("with a fault: %v", err)
	}
}

func selfTest(ctx context.Context, kernel search.Kernel) error {
	return units.Check(ctx, kernel, "necklace", OfSize, SelfTests)
}
