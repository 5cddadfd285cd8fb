package program

import (
	"bytes"
	"cmp"
	"context"
	"fmt"
	"math/big"
	"regexp"
	"strings"

	"github.com/nqueens-batch/queens/internal/boardfile"
	"github.com/nqueens-batch/queens/internal/input"
	"github.com/nqueens-batch/queens/solver"
)

// outputName stands for a program's output in messages.
const outputName = "its output"

// readAnswer finds a task's answer in what a program printed. Every board in it must be a solution, and none may be repeated.
func readAnswer(ctx context.Context, printed []byte, task solver.Task, emit func(solver.Solution)) (solutions *big.Int, cutShort bool, err error) {
	output, err := input.ReadText(bytes.NewReader(printed), outputName, maxOutputBytes)
	if err != nil {
		return nil, false, err
	}
	finder := newCountFinder(task.Problem.N)
	stated, rest, err := finder.cut(output)
	if err != nil {
		return nil, false, err
	}
	if task.Problem.N == 1 && task.Goal != solver.GoalCount && len(strings.TrimSpace(output)) == 1 { // that is the board, not a count
		stated, rest = nil, output
	}
	wanted := map[solver.Goal]int64{solver.GoalFirst: 1, solver.GoalAll: task.Limit}[task.Goal]
	boards, err := readBoards(ctx, rest, task.Problem, func(number int64, s solver.Solution) {
		if task.Goal != solver.GoalCount && (wanted == 0 || number <= wanted) {
			emit(s)
		}
	})
	switch {
	case err != nil:
		return nil, false, err
	case stated != nil && task.Goal == solver.GoalCount:
		return stated, false, nil
	case wanted > 0 && boards >= wanted:
		return big.NewInt(wanted), task.Goal == solver.GoalAll, nil
	case stated != nil && stated.Cmp(big.NewInt(boards)) != 0:
		return nil, false, fmt.Errorf("it counted %s solutions but printed %d, and the goal %s needs the boards", stated, boards, task.Goal)
	case stated == nil && boards == 0 && !saysNoSolution(finder, rest, task.Problem.N):
		return nil, false, fmt.Errorf("it printed no count or board that can be read, but %s: print a number alone, or boards such as 2 4 1 3", input.Quote(strings.TrimSpace(rest)))
	default:
		return big.NewInt(boards), false, nil
	}
}

var noSolution = regexp.MustCompile(`(?i)^\W*$|\b(no|none|not|impossible|unsat\w*|false)\b`)

// saysNoSolution reports whether output with no count and no board means that there is none. On the
// two boards that are too small to have one, a title with nothing under it means that too.
func saysNoSolution(finder countFinder, text string, n int) bool {
	return len(finder.numbersIn(text)) == 0 && (n == 2 || n == 3 || noSolution.MatchString(text))
}

// readBoards passes on each different solution with its number from 1, and returns how many there were.
func readBoards(ctx context.Context, text string, problem solver.Problem, visit func(int64, solver.Solution)) (int64, error) {
	var (
		different         int64
		invalid, repeated flaws
	)
	checker, reader := boardfile.NewChecker(&problem), boardfile.NewSolutionReader(strings.NewReader(text), outputName)
	reader.N = problem.N
	for board, err := range reader.All() {
		if err := cmp.Or(ctx.Err(), err); err != nil {
			return 0, err
		}
		switch verdict := checker.Check(board); {
		case verdict.Invalid != nil:
			invalid.add("on line %d, where %w", board.Line, verdict.Invalid)
		case verdict.Repeat:
			repeated.add("on line %d, which repeats line %d", board.Line, verdict.FirstLine)
		case verdict.FirstLine == 0:
			different++
			visit(different, board.Columns)
		}
	}
	printed := different + invalid.count + repeated.count
	return different, cmp.Or(invalid.err("invalid", printed), repeated.err("repeated", printed))
}

// flaws counts the boards with one kind of flaw, and describes the first.
type flaws struct {
	count int64
	first error
}

func (f *flaws) add(format string, args ...any) {
	if f.count++; f.count == 1 {
		f.first = fmt.Errorf(format, args...)
	}
}

func (f flaws) err(kind string, printed int64) error {
	if f.count == 0 {
		return nil
	}
	return fmt.Errorf("it printed %s boards, %d of %d: the first is %w", kind, f.count, printed, f.first)
}
