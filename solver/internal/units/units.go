// Package units has the types in which the methods colour and necklace describe their work to
// package solver.
package units

import (
	"context"
	"math/big"
	"sync"

	"github.com/nqueens-batch/queens/solver/internal/offload"
	"github.com/nqueens-batch/queens/solver/internal/search"
)

// A Piece is a range of units with its predicted CPU time in seconds.
type Piece struct {
	Range
	Cost float64
}

// OncePerSize makes a function build the board of each size only once.
func OncePerSize[B Board](build func(n int) B) func(n int) B {
	var boards [search.MaxN + 1]func() B
	for n := range boards {
		boards[n] = sync.OnceValue(func() B { return build(n) })
	}
	return func(n int) B { return boards[n]() }
}

// A Board is an empty board with one method's numbering of its units.
type Board interface {
	// Units returns the range of all the units.
	Units() Range
	// Profile says how the predicted cost of a range is spread.
	Profile(unitRange Range) Profile
	// Split cuts a range into at most that many pieces of similar cost.
	Split(unitRange Range, pieces int) []Piece
	// Count sums the subtotals of a range, on the calling goroutine. If ctx ends first it returns ctx's
	// error.
	Count(ctx context.Context, kernel search.Kernel, unitRange Range) (*big.Int, error)
	// Offload describes a range for a device to count.
	Offload(unitRange Range) offload.Work
	// Sampler returns a function that estimates a family of the board.
	Sampler(ctx context.Context, kernel search.Kernel, sampling Sampling) Sampler
}
