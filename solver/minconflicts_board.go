package solver

import (
	"context"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
)

const (
	// completionMaxN is the largest board with given queens or blocked squares. The search holds a number for each square.
	completionMaxN = 1000
	// completionMoves is how many queens the search moves before it gives up.
	completionMoves = 300_000
	// One move in this many goes to a random square, so that the search does not go round in a circle.
	randomMoveEvery = 500
)

// A completion is local search on a board with given queens or blocked squares. It puts a queen on an open square
// of every row. Then it keeps moving an attacked queen to the square of its row that the fewest others attack.
type completion struct {
	n      int
	random *rand.PCG
	// open lists, for each row, the columns that are not blocked and that no given queen attacks.
	open    [][]int32
	columns Solution
	// queensOn counts the queens on each column, then on each diagonal, then on each antidiagonal.
	queensOn []int32
}

func completeBoard(ctx context.Context, task Task, opts Options) (Result, error) {
	n, found := task.Problem.N, newCollector(ctx, task, opts)
	c := completion{n: n, random: rand.NewPCG(uint64(task.Seed), uint64(n)), columns: make(Solution, n), queensOn: make([]int32, 5*n+1)}
	if !c.findOpenSquares(task.Problem) {
		return found.result(Result{Examined: bigCount(0)})
	}
	for row := range n {
		c.place(row, c.leastAttacked(row, 0))
	}
	var attacked []int
	for moves := uint64(0); moves < completionMoves && found.keepGoing(); moves++ {
		attacked = attacked[:0]
		for row, col := range c.columns {
			if c.queensThrough(row, col) > 3 { // a queen is on its own three lines
				attacked = append(attacked, row)
			}
		}
		if len(attacked) == 0 {
			found.add(c.columns)
			return found.result(Result{Examined: bigCount(moves)})
		}
		c.move(attacked[randomBelow(c.random, len(attacked))])
	}
	if !found.keepGoing() {
		return found.result(Result{})
	}
	return Result{}, fmt.Errorf("%w after %d moves, so the board may or may not have a solution: try another seed, or backtrack with a timeout", ErrGaveUp, completionMoves)
}

// findOpenSquares returns false if some row or column has none, which proves that there is no solution.
func (c *completion) findOpenSquares(p Problem) bool {
	c.open = make([][]int32, c.n)
	reached := make([]bool, c.n)
	for square, closed := range p.closedSquares() {
		if !closed {
			row, col := square/c.n, square%c.n
			c.open[row] = append(c.open[row], int32(col+1))
			reached[col] = true
		}
	}
	return !slices.Contains(reached, false) && !slices.ContainsFunc(c.open, func(columns []int32) bool { return len(columns) == 0 })
}

func (c *completion) move(row int) {
	from := c.columns[row]
	c.count(row, from, -1)
	if randomBelow(c.random, randomMoveEvery) == 0 {
		c.place(row, c.open[row][randomBelow(c.random, len(c.open[row]))])
	} else {
		c.place(row, c.leastAttacked(row, from))
	}
}

// leastAttacked chooses at random among the row's best open columns. It avoids one column if it can.
func (c *completion) leastAttacked(row int, avoid int32) int32 {
	best, fewest, ties := avoid, int32(math.MaxInt32), 0
	for _, col := range c.open[row] {
		switch queens := c.queensThrough(row, col); {
		case col == avoid || queens > fewest:
		case queens < fewest:
			best, fewest, ties = col, queens, 1
		default:
			ties++
			if randomBelow(c.random, ties) == 0 {
				best = col
			}
		}
	}
	return best
}

func (c *completion) place(row int, col int32) {
	c.columns[row] = col
	c.count(row, col, 1)
}

func (c *completion) linesThrough(row int, col int32) (column, diagonal, antidiagonal int) {
	return int(col), 2*c.n + int(col) - row, 3*c.n + int(col) + row
}

func (c *completion) count(row int, col, change int32) {
	column, diagonal, antidiagonal := c.linesThrough(row, col)
	c.queensOn[column] += change
	c.queensOn[diagonal] += change
	c.queensOn[antidiagonal] += change
}

func (c *completion) queensThrough(row int, col int32) int32 {
	column, diagonal, antidiagonal := c.linesThrough(row, col)
	return c.queensOn[column] + c.queensOn[diagonal] + c.queensOn[antidiagonal]
}
