package search

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"
)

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

// crowded returns that many rows, and prefixes over that many odd columns. Real units reach the highest
// levels only at great cost. These prefixes take most diagonals instead, but leave those of one known
// placement free.
func crowded(rowCount, columns int) (rows []int, prefixes Prefixes) {
	known := []int{0, 2, 4, 1, 12, 8, 13, 11, 14, 5, 15, 6, 3, 10, 7, 9}
	random := rand.New(rand.NewPCG(1, uint64(rowCount)))
	var openSums, openDiffs uint32
	for _, i := range random.Perm(MaxLines) {
		if row, column := 2*i+rowCount%2, 2*known[i]+1; known[i] < columns && len(rows) < rowCount {
			rows = append(rows, row)
			openSums, openDiffs = openSums|1<<((row+column)/2), openDiffs|1<<((column-row+MaxN-1)/2)
		}
	}
	for range min(21, 1+4*(MaxLines-rowCount)) {
		prefixes.Sums = append(prefixes.Sums, (random.Uint32()|random.Uint32()|random.Uint32())&^openSums)
		prefixes.Diffs = append(prefixes.Diffs, (random.Uint32()|random.Uint32()|random.Uint32())&^openDiffs)
		prefixes.Starts = append(prefixes.Starts, 1<<columns-1)
	}
	return rows, prefixes
}

// checkSearch wants every kernel that can make the search to tally want, and then to look it up.
func checkSearch(t *testing.T, rows []int, prefixes Prefixes, columns int, secondTag uint32, want []uint32) {
	t.Helper()
	var found, squares uint64
	for _, entry := range want {
		found, squares = found+uint64(entry), squares+uint64(entry)*uint64(entry)
	}
	for _, kernel := range Kernels() {
		e := NewExtender(kernel, MaxLines, NewStopCheck(t.Context()))
		if secondTag != 0 && !e.CanFork() {
			continue
		}
		extend := func(use Use, table []uint32) uint64 {
			e.Begin(rows, Columns{columns, columns}, use, table)
			e.Fork(secondTag)
			e.Add(prefixes, nil)
			return e.Finish()
		}
		got := make([]uint32, len(want))
		if n := extend(Tallying, got); n != found || n < uint64(len(prefixes.Starts)) || !slices.Equal(got, want) {
			t.Errorf("%s: the tally of %d placements differs from the plain one of %d", kernel.Name, n, found)
		}
		if extend(LookingUp, want); e.Sum != (Uint128{low: squares}) {
			t.Errorf("%s: looked up %v, want %d", kernel.Name, e.Sum.Big(), squares)
		}
	}
}

func TestEveryLevelAgreesWithPlainSearch(t *testing.T) {
	for m := range MaxLines + 1 {
		t.Run(fmt.Sprint(m, " rows"), func(t *testing.T) {
			t.Parallel()
			rows, prefixes := crowded(m, MaxLines)
			want := make([]uint32, 1<<(MaxLines-1))
			for i, start := range prefixes.Starts {
				plainExtend(rows, prefixes.Sums[i], prefixes.Diffs[i], start, want)
			}
			checkSearch(t, rows, prefixes, MaxLines, 0, want)
		})
	}
}

func TestAForkedSearchAgreesWithTwoPlainOnes(t *testing.T) {
	const columns, secondTag = MaxLines - 1, 1 << (MaxLines - 1)
	for m := ForkLevel; m <= MaxForkedRows; m++ {
		t.Run(fmt.Sprint(m, " rows"), func(t *testing.T) {
			t.Parallel()
			rows, prefixes := crowded(m, columns)
			want := make([]uint32, 1<<(MaxLines-1))
			for i, start := range prefixes.Starts {
				plainExtend(slices.Concat(rows[:1], rows[2:]), prefixes.Sums[i], prefixes.Diffs[i], start, want)
				plainExtend(rows[1:], prefixes.Sums[i], prefixes.Diffs[i], start, want[secondTag/2:])
			}
			checkSearch(t, rows, prefixes, columns, secondTag, want)
		})
	}
}
