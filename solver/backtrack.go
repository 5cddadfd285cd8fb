package solver

import "context"

const (
	backtrackMaxN      = 1000
	backtrackMaxQuickN = 29
	// backtrackSquareNanoseconds is the time to try one square.
	backtrackSquareNanoseconds = 10
	// backtrackPollRows is how many rows are begun between checks of the context. At the largest N,
	// one row is a million comparisons.
	backtrackPollRows = 16
)

// backtrack is the textbook recursion: it tries each square of a row against
// the queens in the rows above.
type backtrack struct{}

func (backtrack) Describe() Description {
	return Description{
		Name:     "backtrack",
		Summary:  "textbook recursion: each square is checked against the rows above",
		Goals:    []Goal{GoalCount, GoalAll, GoalFirst},
		Examines: "squares tried",
	}
}

func (m backtrack) Accepts(task Task) error {
	return acceptSize(m.Describe().Name, backtrackMaxN, task.Problem)
}

func (backtrack) Cost(task Task) float64 {
	squares := searchNodes(task, backtrackMaxQuickN) * float64(task.Problem.N)
	return cpuSeconds(squares, backtrackSquareNanoseconds)
}

func (m backtrack) Split(task Task, shards int) []Shard {
	return splitPrefixes(task.Problem, prefixUnits(task.Problem.N).Last, shards, m.Cost(task))
}

func (backtrack) Solve(ctx context.Context, task Task, units Range, opts Options) (Result, error) {
	n := task.Problem.N
	search := backtracking{
		collector: newCollector(ctx, task, opts), units: units,
		closed: task.Problem.closedSquares(), columns: make(Solution, n),
	}
	if search.keepGoing() {
		search.placeWithin(0, prefixUnits(n))
	}
	return search.result(Result{Examined: bigCount(search.tried)})
}

// backtracking is the state of one search. Its place methods return false to stop the search.
type backtracking struct {
	collector
	units Range
	// closed is nil on an empty board.
	closed []bool
	// columns has the column of the queen in each row.
	columns   Solution
	tried     uint64
	rowsBegun uint64
}

// place tries every way to fill the board from that row down.
func (b *backtracking) place(row int) bool {
	if row == len(b.columns) {
		return b.add(b.columns)
	}
	b.rowsBegun++
	if b.rowsBegun%backtrackPollRows == 0 && !b.keepGoing() {
		return false
	}
	for col := 1; col <= len(b.columns); col++ {
		b.tried++
		if b.safe(row, col) {
			b.columns[row] = int32(col)
			if !b.place(row + 1) {
				return false
			}
		}
	}
	return true
}

// placeWithin is like place, but searches only the shard's units. below is the range of units that
// start with the queens already placed.
func (b *backtracking) placeWithin(row int, below Range) bool {
	if b.units.Covers(below) {
		return b.place(row)
	}
	for col := 1; col <= len(b.columns); col++ {
		subrange := below.Subrange(col-1, len(b.columns))
		if !b.units.Overlaps(subrange) {
			continue
		}
		// Of the shards that share this square, the first one counts it.
		if subrange.First >= b.units.First {
			b.tried++
		}
		if b.safe(row, col) {
			b.columns[row] = int32(col)
			if !b.placeWithin(row+1, subrange) {
				return false
			}
		}
	}
	return true
}

func (b *backtracking) safe(row, col int) bool {
	for otherRow, column := range b.columns[:row] {
		otherCol := int(column)
		if otherCol == col || otherCol-otherRow == col-row || otherCol+otherRow == col+row {
			return false
		}
	}
	return b.closed == nil || !b.closed[row*len(b.columns)+col-1]
}
