package colour

import (
	"fmt"
	"math/bits"
	"math/rand/v2"
	"slices"
	"testing"
)

// The checks here follow the definitions in docs/colour.md square by square,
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
			for _, kernel := range Kernels() {
				t.Run(kernel.Name, func(t *testing.T) {
					t.Parallel()
					for unit, lines := range plainUnits(n) {
						if got := mustCount(t, kernel, n, Span{int64(unit), int64(unit)}); got != want[lines] {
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
		for ce, part := range OfSize(n).byCe(OfSize(n).Units()) {
			for _, re := range OfSize(n).unitRows(ce, part) {
				got = append(got, [2]int{int(ce), int(re)})
			}
		}
		if want := plainUnits(n); !slices.Equal(got, want) {
			t.Errorf("N = %d: the %d units differ from the %d defined", n, len(got), len(want))
		}
	}
}

// plainExtend tallies the placements on the rows' odd columns of the largest
// board that avoid the diagonals, by unused columns.
func plainExtend(over []int, sums, diffs, unused uint32, tally []uint32) {
	if len(over) == 0 {
		tally[unused/2]++
		return
	}
	for column := 1; column < MaxN; column += 2 {
		sum, diff, bit := uint32(1)<<((over[0]+column)/2), uint32(1)<<((column-over[0]+MaxN-1)/2), uint32(1)<<(column/2)
		if unused&bit != 0 && sums&sum == 0 && diffs&diff == 0 {
			plainExtend(over[1:], sums|sum, diffs|diff, unused^bit, tally)
		}
	}
}

// Real units reach the highest levels only at great cost. These prefixes take most diagonals
// instead, but leave those of one known placement free.
func TestEveryLevelAgreesWithPlainSearch(t *testing.T) {
	known := []int{0, 2, 4, 1, 12, 8, 13, 11, 14, 5, 15, 6, 3, 10, 7, 9}
	board := OfSize(MaxN)
	for m := range maxLines + 1 {
		t.Run(fmt.Sprint(m, " rows"), func(t *testing.T) {
			random := rand.New(rand.NewPCG(1, uint64(m)))
			var over []int
			var set rows
			var openSums, openDiffs uint32
			for _, i := range random.Perm(maxLines)[:m] {
				row, column := 2*i+m%2, 2*known[i]+1
				over, set = append(over, row), set|1<<row
				openSums, openDiffs = openSums|1<<((row+column)/2), openDiffs|1<<((column-row+MaxN-1)/2)
			}
			count := min(21, 1+4*(maxLines-m))
			prefixGroup, want := &group{sets: []prefixSet{{end: count}}}, make([]uint32, 1<<(maxLines-1))
			for range count {
				sums := (random.Uint32() | random.Uint32() | random.Uint32()) &^ openSums
				diffs := (random.Uint32() | random.Uint32() | random.Uint32()) &^ openDiffs
				prefixGroup.sums, prefixGroup.diffs, prefixGroup.starts = append(prefixGroup.sums, sums), append(prefixGroup.diffs, diffs), append(prefixGroup.starts, 0xffff)
				plainExtend(over, sums, diffs, 0xffff, want)
			}
			var found, squares uint64
			for _, entry := range want {
				found, squares = found+uint64(entry), squares+uint64(entry)*uint64(entry)
			}
			for _, kernel := range Kernels() {
				t.Run(kernel.Name, func(t *testing.T) {
					t.Parallel()
					s := search{board: board, stopCheck: &stopCheck{ctx: t.Context()}, levels: kernel.newLevels(board)}
					got := make([]uint32, len(want))
					if n := s.tally(prefixGroup, set, got); n != found || n < uint64(count) || !slices.Equal(got, want) {
						t.Errorf("the tally of %d placements differs from the plain one of %d", n, found)
					}
					if s.lookUp(prefixGroup, 1, set, want); s.sum != (uint128{low: squares}) {
						t.Errorf("looked up %v, want %d", s.sum.big(), squares)
					}
				})
			}
		})
	}
}
