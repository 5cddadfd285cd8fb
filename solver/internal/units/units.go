// Package units has the types in which the methods colour and necklace describe their work to
// package solver.
package units

import (
	"context"
	"math/big"

	"github.com/nqueens-batch/queens/solver/internal/search"
)

// A Span is a range of units, with both ends included.
type Span struct {
	First, Last int64
}

// Length is the number of units in the span.
func (s Span) Length() int64 { return s.Last - s.First + 1 }

// A Piece is a span of units with its predicted CPU time in seconds.
type Piece struct {
	Span
	Cost float64
}

// A Board is an empty board with one method's numbering of its units.
type Board interface {
	// Units returns the span of all the units.
	Units() Span
	// Profile says how the predicted cost of a span is spread.
	Profile(span Span) Profile
	// Cost predicts the CPU time of a span in seconds, with a vector kernel.
	Cost(span Span) float64
	// Split cuts a span into at most that many pieces of similar cost.
	Split(span Span, pieces int) []Piece
	// Count sums the subtotals of a span, on the calling goroutine. If ctx ends first it returns ctx's
	// error.
	Count(ctx context.Context, kernel search.Kernel, span Span) (*big.Int, error)
	// Sampler returns a function that counts one more random portion of the board.
	Sampler(ctx context.Context, kernel search.Kernel, sampling Sampling) func() (Draw, error)
}
