package solver

import (
	"slices"
	"strconv"
	"testing"
)

// No search from the top reaches a solution on the widest boards, so this one
// starts from most of a known solution: the even columns, then the odd ones.
func TestMasksAgreeWithTheTableOnWideBoards(t *testing.T) {
	t.Parallel()
	for _, n := range []int{34, 48, 61, maskBits} {
		t.Run(strconv.Itoa(n), func(t *testing.T) {
			t.Parallel()
			given := n - tailRows - 4
			columns, at := make(Solution, n), emptyMasks(n)
			for row := range given {
				columns[row] = int32(2*row + 2)
				if row >= n/2 {
					columns[row] = int32(2*(row-n/2) + 1)
				}
				at = at.place(1 << (columns[row] - 1))
			}
			keepIn := func(goal Goal, boards *[]Solution) collector {
				keep := func(s Solution) { *boards = append(*boards, slices.Clone(s)) }
				return newCollector(t.Context(), Task{Goal: goal}, Options{Emit: keep})
			}

			var want, got []Solution
			table := backtracking{collector: keepIn(GoalAll, &want), columns: columns}
			table.place(given)
			listing := maskSearch{collector: keepIn(GoalAll, &got), columns: columns}
			listing.place(given, at)
			counting := maskSearch{collector: keepIn(GoalCount, &got), columns: columns}
			counting.place(given, at)
			if len(want) == 0 || !slices.EqualFunc(got, want, slices.Equal) || counting.found != table.found {
				t.Errorf("masks list %d solutions and count %d; the table finds %d", len(got), counting.found, len(want))
			}
		})
	}
}
