package solver

import (
	"context"
	"errors"
	"fmt"

	"github.com/nqueens-batch/queens/solver/internal/colour"
	"github.com/nqueens-batch/queens/solver/internal/necklace"
	"github.com/nqueens-batch/queens/solver/internal/units"
)

// A unitMethod counts empty boards on the vector kernels, in units whose numbers are a stable format.
type unitMethod struct {
	name    Name
	summary string
	// board returns the method's board for a problem, or says why it has none.
	board func(Problem) (units.Board, error)
}

// colourMethod is described in docs/internals/colour.md.
var colourMethod = &unitMethod{
	name:    "colour",
	summary: "counts the queens on black and on white squares separately, and multiplies",
	board: func(p Problem) (units.Board, error) {
		if err := acceptEmptyBoard("colour", colour.MaxN, p); err != nil {
			return nil, err
		}
		return colour.OfSize(p.N), nil
	},
}

// necklaceMethod is described in docs/internals/necklace.md.
var necklaceMethod = &unitMethod{
	name:    "necklace",
	summary: "counts like colour, but shares each search among many boards; for even N",
	board: func(p Problem) (units.Board, error) {
		switch {
		case p.N < 2 || p.N > necklace.MaxN:
			return nil, fmt.Errorf("necklace takes even N from 2 to %d", necklace.MaxN)
		case p.N%2 == 1:
			return nil, errors.New("necklace takes only even N, because it joins the board's opposite edges and their colours must alternate")
		}
		if err := acceptEmptyBoard("necklace", necklace.MaxN, p); err != nil {
			return nil, err
		}
		return necklace.OfSize(p.N), nil
	},
}

func (m *unitMethod) Describe() Description {
	return Description{Name: m.name, Summary: m.summary, Goals: []Goal{GoalCount}, PublicUnits: true}
}

// work returns a task's board and the units that the task asks for, or says why it is not accepted.
func (m *unitMethod) work(task Task) (units.Board, Range, error) {
	board, err := m.board(task.Problem)
	if err != nil {
		return nil, Range{}, err
	}
	all := board.Units()
	if task.Units == nil {
		return board, all, nil
	}
	asked := *task.Units
	if !all.Covers(asked) || asked.First > asked.Last {
		return nil, Range{}, fmt.Errorf("%s has units %d-%d at N = %d, not %d-%d",
			m.name, all.First, all.Last, task.Problem.N, asked.First, asked.Last)
	}
	return board, asked, nil
}

func (m *unitMethod) Accepts(task Task) error {
	_, _, err := m.work(task)
	return err
}

func (m *unitMethod) Cost(task Task) float64 {
	board, asked, err := m.work(task)
	if err != nil {
		return 0
	}
	const setUpSeconds = 150e-6 // on a small board, a plain search takes less than this
	return max(board.Profile(asked).Cost(), setUpSeconds)
}

func (m *unitMethod) Split(task Task, shards int) []Shard {
	board, asked, err := m.work(task)
	if err != nil {
		return nil
	}
	pieces := board.Split(asked, shards)
	plan := make([]Shard, len(pieces))
	for i, piece := range pieces {
		plan[i] = Shard{Range: piece.Range, Cost: piece.Cost}
	}
	return plan
}

func (m *unitMethod) Solve(ctx context.Context, task Task, shard Range, opts Options) (Result, error) {
	task.Units = &shard
	board, asked, err := m.work(task)
	if err != nil {
		return Result{}, err
	}
	if opts.Device != nil {
		return m.solveOn(ctx, opts.Device, task, board.Offload(asked))
	}
	kernel, err := findKernel(opts.Kernel)
	if err != nil {
		return Result{}, err
	}
	count, err := board.Count(ctx, kernel, asked)
	return Result{Solutions: count, Kernel: Kernel(kernel.Name)}, err
}
