package necklace

import (
	"cmp"
	"fmt"
	"math/bits"
	"slices"
	"testing"

	"github.com/nqueens-batch/queens/solver/internal/search"
	"github.com/nqueens-batch/queens/solver/internal/units"
)

// The checks here follow the definitions in docs/internals/necklace.md square by square, and share no code
// with the counter.

// plainClass lists the rotations of a mask and their reversals.
func plainClass(half, m int) (class []int) {
	for by := range half {
		var rotated, reversed int
		for i := range half {
			rotated |= m >> ((i + by) % half) & 1 << i
			reversed |= m >> ((i + by) % half) & 1 << (half - 1 - i)
		}
		class = append(class, rotated, reversed)
	}
	return class
}

// plainKeys has the key of each mask. A symmetric class adds 1 << half to its representative.
func plainKeys(half int) (keys []int) {
	for m := range 1 << half {
		class := slices.Concat(plainClass(half, m), plainClass(half, 1<<half-1-m))
		slices.Sort(class)
		class = slices.Compact(class)
		key := class[slices.IndexFunc(class, func(m int) bool { return 2*bits.OnesCount(uint(m)) >= half })]
		if len(class) < 4*half {
			key += 1 << half
		}
		keys = append(keys, key)
	}
	return keys
}

func plainUnits(half int) (list [][3]int) {
	keys := plainKeys(half)
	leastRotation := func(m int) int {
		least, class := m, plainClass(half, m)
		for i := 0; i < len(class); i += 2 {
			least = min(least, class[i])
		}
		return least
	}
	for ce, key := range keys {
		fits := func(m int) bool { return bits.OnesCount(uint(m)) == bits.OnesCount(uint(ce)) && keys[m] >= key }
		for re := 0; re < len(keys) && key%len(keys) == ce; re++ {
			for ro := 0; ro < len(keys) && fits(re) && re == slices.Min(plainClass(half, re)); ro++ {
				if fits(ro) {
					list = append(list, [3]int{ce, re, ro})
				}
			}
		}
	}
	slices.SortFunc(list, func(a, b [3]int) int {
		return cmp.Or(a[0]-b[0], a[1]-b[1], leastRotation(a[2])-leastRotation(b[2]), a[2]-b[2])
	})
	return list
}

func eachSolution(n int, columns []int, visit func([]int)) {
	if len(columns) == n {
		visit(columns)
		return
	}
	for column := range n {
		safe := true
		for row, other := range columns {
			rows := len(columns) - row
			safe = safe && column != other && column != other+rows && column != other-rows
		}
		if safe {
			eachSolution(n, append(columns, column), visit)
		}
	}
}

// plainUnitOf moves a solution's queens by every symmetry of the torus, and returns the Ce, Re and Ro
// of the least pattern that they make.
func plainUnitOf(solution, keys []int) [3]int {
	n, least := len(solution), [5]int{1 << 30}
	for symmetry := range 8 * n * n {
		var masks [2][2]int // columns and rows, even and odd
		for row, column := range solution {
			if symmetry&1 != 0 {
				row, column = column, row
			}
			if symmetry&2 != 0 {
				row = n - row
			}
			if symmetry&4 != 0 {
				column = n - column
			}
			if row, column = (row+symmetry/8%n)%n, (column+symmetry/8/n)%n; row%2 == column%2 {
				masks[0][column%2] |= 1 << (column / 2)
				masks[1][row%2] |= 1 << (row / 2)
			}
		}
		ce := masks[0][0]
		if image := [5]int{keys[ce], masks[1][0], masks[1][1], masks[0][1], ce}; keys[ce]%len(keys) == ce && slices.Compare(image[:], least[:]) < 0 {
			least = image
		}
	}
	return [3]int{least[4], least[1], least[2]}
}

func TestEachSubtotalIsTheSolutionsOfItsUnit(t *testing.T) {
	for n := 2; n <= 10; n += 2 {
		t.Run(fmt.Sprint("N=", n), func(t *testing.T) {
			t.Parallel()
			keys, want := plainKeys(n/2), map[[3]int]uint64{}
			eachSolution(n, nil, func(solution []int) { want[plainUnitOf(solution, keys)]++ })
			for number, masks := range plainUnits(n / 2) {
				for _, kernel := range search.Kernels() {
					if got := mustCount(t, kernel, n, units.Range{First: int64(number), Last: int64(number)}); got != want[masks] {
						t.Errorf("unit %d: %s counts %d, want %d", number, kernel.Name, got, want[masks])
					}
				}
				delete(want, masks)
			}
			if len(want) > 0 {
				t.Errorf("solutions that are in no unit: %v", want)
			}
		})
	}
}

func TestUnitsAreNumberedAsDefined(t *testing.T) {
	for n := 2; n <= 16; n += 2 {
		var got [][3]int
		for _, s := range OfSize(n).families {
			for _, ro := range OfSize(n).oddMasks(nil, s.ce) {
				got = append(got, [3]int{int(s.ce), int(s.re), int(ro)})
			}
		}
		if want := plainUnits(n / 2); !slices.Equal(got, want) || OfSize(n).Units().Length() != int64(len(want)) {
			t.Errorf("N = %d: the %d units differ from the %d defined", n, len(got), len(want))
		}
	}
}
