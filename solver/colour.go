package solver

import (
	"context"
	"fmt"

	"github.com/nqueens-batch/queens/solver/internal/colour"
)

// colourMethod counts the queens on black and on white squares separately. See docs/colour.md.
type colourMethod struct{}

func (colourMethod) Describe() Description {
	return Description{
		Name:        "colour",
		Summary:     "counts the queens on black and on white squares separately, and multiplies",
		Goals:       []Goal{GoalCount},
		PublicUnits: true,
	}
}

func (colourMethod) Accepts(task Task) error {
	if err := acceptEmptyBoard("colour", colour.MaxN, task.Problem); err != nil || task.Units == nil {
		return err
	}
	n, units := task.Problem.N, *task.Units
	all := colour.OfSize(n).Units()
	if units.First < all.First || units.Last > all.Last || units.First > units.Last {
		return fmt.Errorf("colour has units %d-%d at N = %d, not %d-%d", all.First, all.Last, n, units.First, units.Last)
	}
	return nil
}

// colourSpan returns the board of an accepted task, and the units that the task asks for.
func colourSpan(task Task) (*colour.Board, colour.Span) {
	board := colour.OfSize(task.Problem.N)
	if task.Units != nil {
		return board, colour.Span(*task.Units)
	}
	return board, board.Units()
}

func (m colourMethod) Cost(task Task) float64 {
	if m.Accepts(task) != nil {
		return 0
	}
	board, span := colourSpan(task)
	const setUpSeconds = 150e-6 // on a small board, a plain search takes less than this
	return max(board.Cost(span), setUpSeconds)
}

func (colourMethod) Split(task Task, shards int) []Shard {
	board, span := colourSpan(task)
	pieces := board.Split(span, shards)
	plan := make([]Shard, len(pieces))
	for i, piece := range pieces {
		plan[i] = Shard{Range: Range(piece.Span), Cost: piece.Cost}
	}
	return plan
}

func (m colourMethod) Solve(ctx context.Context, task Task, units Range, opts Options) (Result, error) {
	task.Units = &units
	if err := m.Accepts(task); err != nil {
		return Result{}, err
	}
	kernel, err := findKernel(opts.Kernel)
	if err != nil {
		return Result{}, err
	}
	board, span := colourSpan(task)
	count, err := board.Count(ctx, kernel, span)
	return Result{Solutions: count, Kernel: Kernel(kernel.Name)}, err
}
