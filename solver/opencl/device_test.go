package opencl

import (
	"context"
	"errors"
	"fmt"
	"math/big"
	"os"
	"strings"
	"sync"
	"testing"
	"time"
	"unsafe"

	"github.com/nqueens-batch/queens/solver"
	"github.com/nqueens-batch/queens/solver/internal/offload"
	"github.com/nqueens-batch/queens/solver/internal/search"
	"github.com/nqueens-batch/queens/solver/internal/units"
)

// skipUnlessRequired ends a test that lacks a tool. CI has them all.
func skipUnlessRequired(tb testing.TB, lack error) {
	tb.Helper()
	if os.Getenv("QUEENS_TEST_REQUIRE_OPENCL") != "" {
		tb.Fatal(lack)
	}
	tb.Skip(lack)
}

// openBest opens the first GPU, or else the first device.
var openBest = sync.OnceValues(func() (*Device, error) {
	found, err := List()
	if err != nil {
		return nil, err
	}
	const slots = 4
	for _, info := range found {
		if info.GPU {
			return Open(info, slots)
		}
	}
	return Open(found[0], slots)
})

func testDevice(tb testing.TB) *Device {
	tb.Helper()
	d, err := openBest()
	if err != nil {
		skipUnlessRequired(tb, err)
	}
	return d
}

func only(unit int64) units.Range { return units.Range{First: unit, Last: unit} }

// checkUnits compares each unit of the range with the CPU's count of it, and returns their total.
func checkUnits(t *testing.T, d *Device, l limits, board units.Board, unitRange units.Range) *big.Int {
	t.Helper()
	counted, err := d.count(t.Context(), board.Offload(unitRange), l)
	if err != nil {
		t.Fatal(err)
	}
	for unit := unitRange.First; unit <= unitRange.Last; unit++ {
		want, err := board.Count(t.Context(), search.Fastest(), only(unit))
		if err != nil {
			t.Fatal(err)
		}
		got := counted.Subtotals[unit]
		if got == nil {
			got = new(big.Int)
		}
		if got.Cmp(want) != 0 {
			t.Errorf("unit %d: the device counts %d, and the CPU %d", unit, got, want)
		}
	}
	return counted.Total()
}

func TestWholeCountsUnitByUnit(t *testing.T) {
	d := testDevice(t)
	for _, count := range []struct {
		method string
		n      int
		want   int64 // OEIS A000170
	}{{"necklace", 14, 365596}, {"colour", 14, 365596}, {"colour", 15, 2279184}} {
		t.Run(fmt.Sprint(count.method, count.n), func(t *testing.T) {
			board := boardOf(count.method, count.n)
			if got := checkUnits(t, d, d.limits, board, board.Units()); got.Int64() != count.want {
				t.Errorf("counted %d, want %d", got, count.want)
			}
		})
	}
}

// lastOfEachSize finds, for each size of Ce, the unit with the fewest values of Co. Those units are the
// quickest, and their masks tie or are symmetric.
func lastOfEachSize(board units.Board) map[int]int64 {
	found, fewest := map[int]int64{}, map[int]int{}
	for _, family := range board.Profile(board.Units()) {
		for p := range board.Offload(family.Range) {
			size := p.Family.Ce.Size()
			if fewest[size] == 0 || len(p.Family.Cos) < fewest[size] {
				found[size], fewest[size] = p.Unit, len(p.Family.Cos)
			}
			break
		}
	}
	return found
}

func TestLopsidedAndSymmetricUnits(t *testing.T) {
	d := testDevice(t)
	for method, n := range map[string]int{"necklace": 18, "colour": 19} {
		board := boardOf(method, n)
		for size, unit := range lastOfEachSize(board) {
			t.Run(fmt.Sprintf("%s/size=%d", method, size), func(t *testing.T) {
				checkUnits(t, d, d.limits, board, units.Range{First: max(unit-3, 0), Last: min(unit+3, board.Units().Last)})
			})
		}
	}
}

func TestLargeBoardsInTheLocalMemoryOfAGPU(t *testing.T) {
	d := testDevice(t)
	for _, test := range []struct {
		method            string
		n                 int
		unit              int64
		kilobytes, passes int
	}{
		{"colour", 28, 9974459, 48, 1},
		{"colour", 28, 9974459, 32, 2},
		{"colour", 32, 149886126, 48, 4},
		{"colour", 32, 149228405, 32, 8},
	} {
		t.Run(fmt.Sprintf("%s%d/%dKB", test.method, test.n, test.kilobytes), func(t *testing.T) {
			l := d.limits
			l.localBytes = min(l.localBytes, test.kilobytes<<10)
			if passes := l.passes(test.n / 2); passes < test.passes {
				t.Errorf("the tally takes %d passes, want %d", passes, test.passes)
			}
			if checkUnits(t, d, l, boardOf(test.method, test.n), only(test.unit)).Sign() == 0 {
				t.Error("the unit is empty, and so tests little")
			}
		})
	}
}

func TestSelfTest(t *testing.T) {
	d := testDevice(t)
	d.info.GPU = true // so that it is given the large unit too
	if err := d.SelfTest(t.Context()); err != nil {
		t.Fatal(err)
	}
	selfTests[0].subtotal++
	defer func() { selfTests[0].subtotal-- }()
	if err := d.SelfTest(t.Context()); err == nil || !strings.Contains(err.Error(), "counts 3286352") {
		t.Errorf("with a wrong subtotal, the self-test gave %v", err)
	}
}

func TestNoCounterWrapsUnnoticed(t *testing.T) {
	d := testDevice(t)
	smallTally, smallTable := d.limits, d.limits
	smallTally.tallied, smallTable.largestEntry = 1000, 3
	board := boardOf("necklace", 20)
	for _, l := range []limits{smallTally, smallTable} {
		if _, err := d.count(t.Context(), board.Offload(only(9001)), l); !errors.Is(err, errOverflow) {
			t.Errorf("with %+v, the count gave %v", l, err)
		}
	}
	checkUnits(t, d, d.limits, board, only(9001))
}

func TestSumsPass64Bits(t *testing.T) {
	subtotals := map[int64]*big.Int{}
	addToSubtotals(subtotals, []owner{{unit: 7, divisor: 2}, {unit: 7, divisor: 1}}, []sum{{1 << 63, 1}, {1 << 63, 2}, {5, 0}, {0, 0}})
	if got := subtotals[7].String(); got != "36893488147419103237" { // 2^65 + 5
		t.Errorf("the subtotal is %s", got)
	}
}

func TestCancelStopsTheDevice(t *testing.T) {
	d, board := testDevice(t), boardOf("necklace", 20)
	ctx, cancel := context.WithCancel(t.Context())
	ended := make(chan struct{})
	endless := func(yield func(*offload.Product) bool) {
		defer close(ended)
		for p := range board.Offload(only(9001)) {
			cancel()
			for more := true; more; {
				more = yield(p)
			}
		}
	}
	if _, err := d.Count(ctx, endless); !errors.Is(err, context.Canceled) {
		t.Errorf("the count gave %v", err)
	}
	<-ended
}

func TestPaceFollowsTheTimeOfLaunches(t *testing.T) {
	const target = 50 * time.Millisecond
	for _, test := range []struct {
		prefixes int
		took     time.Duration
		want     int
	}{{1000, 0, 4001}, {1000, target / 2, 2001}, {1000, 4 * target, 251}, {10, target / 2, 1000}, {10, 100 * target, 1}} {
		if got := nextPace(1000, test.prefixes, test.took, target); got != test.want {
			t.Errorf("after %d prefixes in %v, the pace is %d, want %d", test.prefixes, test.took, got, test.want)
		}
	}
}

func TestMemoryFollowsTheDevice(t *testing.T) {
	const largestProduct = 32 * 32 * 12870
	for mebibytes, wantSlots := range map[int]int{256: 0, 512: 1, 2048: 7, 80_000: 8} {
		info := Info{Memory: mebibytes << 20, LargestBuffer: mebibytes << 18, ComputeUnits: 132}
		l, slots, err := limitsFor(info, 8)
		switch {
		case slots != wantSlots:
			t.Errorf("%d MiB has %d slots, want %d", mebibytes, slots, wantSlots)
		case slots == 0 && !strings.Contains(fmt.Sprint(err), "it has 256 MiB of memory"):
			t.Errorf("%d MiB gave %v", mebibytes, err)
		case slots > 0 && (l.tableEntries < largestProduct || slots*(4*l.tableEntries+8*l.prefixes+smallBuffers) > info.Memory/2):
			t.Errorf("%d MiB has the limits %+v", mebibytes, l)
		}
	}
}

func TestRecordsHaveTheirSizesInOpenCL(t *testing.T) {
	got := [...]uintptr{unsafe.Sizeof(slice{}), unsafe.Sizeof(product{}), unsafe.Sizeof(sum{})}
	if want := [...]uintptr{sliceBytes, productBytes, sumBytes}; got != want {
		t.Errorf("the sizes are %v, want %v", got, want)
	}
}

func TestEstimateOnADevice(t *testing.T) {
	opts := solver.Options{Device: testDevice(t)}
	for name, n := range map[solver.Name]int{"necklace": 14, "colour": 15} {
		method, _ := solver.Find(solver.Methods(), name)
		published, _ := solver.Published(solver.Problem{N: n})
		want, _ := published.Float64()
		got, err := solver.EstimateCount(t.Context(), method, n, time.Millisecond, 1, opts)
		if err != nil || got.Draws == 0 || got.Solutions.Low > want || got.Solutions.High < want || got.CoreSeconds.Value <= 0 {
			t.Errorf("%s estimates %+v, %v, for %v solutions", name, got, err, want)
		}
	}
}
