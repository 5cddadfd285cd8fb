package colour

import (
	"fmt"
	"math/bits"
	"slices"
	"testing"

	"github.com/nqueens-batch/queens/solver/internal/search"
	"github.com/nqueens-batch/queens/solver/internal/units"
)

// The checks here follow the definitions in docs/internals/colour.md square by square,
// and share no code with the counter.

func plainKey(n, m int) int {
	even, mirror := (n+1)/2, 0
	for i := range even {
		mirror |= m >> i & 1 << (even - 1 - i)
	}
	if n%2 == 1 {
		return min(m, mirror)
	}
	all := 1<<even - 1
	return min(m, mirror, all^m, all^mirror)
}

// plainUnits lists each unit's Ce and Re.
func plainUnits(n int) [][2]int {
	var units [][2]int
	masks := 1 << ((n + 1) / 2)
	for ce := range masks {
		for re := range masks {
			size := bits.OnesCount(uint(ce))
			least := ce < (masks-1)^ce
			if n%2 == 1 {
				least = ce == plainKey(n, ce) && re == plainKey(n, re)
			}
			if size == bits.OnesCount(uint(re)) && size >= n%2 && plainKey(n, re) >= plainKey(n, ce) && least {
				units = append(units, [2]int{ce, re})
			}
		}
	}
	return units
}

// eachSolution visits every solution that begins with these columns.
func eachSolution(n int, columns []int, visit func([]int)) {
	if len(columns) == n {
		visit(columns)
		return
	}
	for column := range n {
		safe := true
		for row, other := range columns {
			away := len(columns) - row
			safe = safe && other != column && other != column-away && other != column+away
		}
		if safe {
			eachSolution(n, append(columns, column), visit)
		}
	}
}

// leastImage gives the key, Ce, Re, Ro and Co of a solution's least image.
func leastImage(columns []int) []int {
	n := len(columns)
	var images [][]int
	for symmetry := range 8 {
		var ce, re, ro, co int
		for row, column := range columns {
			if symmetry&1 != 0 {
				row = n - 1 - row
			}
			if symmetry&2 != 0 {
				column = n - 1 - column
			}
			if symmetry&4 != 0 {
				row, column = column, row
			}
			switch {
			case row%2 == 0 && column%2 == 0:
				re, ce = re|1<<(row/2), ce|1<<(column/2)
			case row%2 == 1 && column%2 == 1:
				ro, co = ro|1<<(row/2), co|1<<(column/2)
			}
		}
		images = append(images, []int{plainKey(n, ce), ce, re, ro, co})
	}
	return slices.MinFunc(images, slices.Compare)
}

func TestEachUnitAgreesWithPlainSearch(t *testing.T) {
	for n := 1; n <= 11; n++ {
		t.Run(fmt.Sprint("N=", n), func(t *testing.T) {
			want := map[[2]int]uint64{}
			eachSolution(n, make([]int, 0, n), func(columns []int) { want[[2]int(leastImage(columns)[1:3])]++ })
			for _, kernel := range search.Kernels() {
				t.Run(kernel.Name, func(t *testing.T) {
					t.Parallel()
					for unit, lines := range plainUnits(n) {
						if got := mustCount(t, kernel, n, units.Range{First: int64(unit), Last: int64(unit)}); got != want[lines] {
							t.Errorf("unit %d = %d, want %d", unit, got, want[lines])
						}
					}
				})
			}
		})
	}
}

func TestUnitsAreNumberedAsDefined(t *testing.T) {
	for n := 1; n <= 18; n++ {
		var got [][2]int
		for ce, subrange := range OfSize(n).byCe(OfSize(n).Units()) {
			for _, re := range OfSize(n).unitRows(ce, subrange) {
				got = append(got, [2]int{int(ce), int(re)})
			}
		}
		if want := plainUnits(n); !slices.Equal(got, want) {
			t.Errorf("N = %d: the %d units differ from the %d defined", n, len(got), len(want))
		}
	}
}
