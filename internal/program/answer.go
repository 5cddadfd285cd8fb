package program

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math/big"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/nqueens-batch/queens/internal/input"
	"github.com/nqueens-batch/queens/internal/verify"
	"github.com/nqueens-batch/queens/solver"
)

// outputName stands for a program's output in messages.
const outputName = "its output"

// errWayOut is what to do about output that the rules in docs/programs.md do not settle.
var errWayOut = errors.New(`have it print only the count or only plain boards, as with sh -c "./solve {n} | tail -1", ` +
	"or give it a pattern as `count` in --solvers")

var saysNone = regexp.MustCompile(`(?i)\A[\s\[\]]*\z|\bno\b.*solu|\b(none|impossible|unsat|false|not exist|not possible)|solution.*not found`)

// A printout is what a program printed, sorted by its form.
type printout struct {
	text string
	// lone is a count that is alone on the last line, and picked one that the program's own pattern found.
	lone, picked *big.Int
	shape        verify.Shape
	// boards is the number of different solutions.
	boards int64
	// wrong describes the first board that is invalid or repeated, and unread the first line that may be a broken one.
	wrong, unread error
}

// readAnswer finds a task's answer in what a program printed. It passes the solutions that the task keeps to emit.
func (m *method) readAnswer(ctx context.Context, output string, task solver.Task, emit func(solver.Solution)) (solver.Result, error) {
	n := task.Problem.N
	output = terminalColour.ReplaceAllString(strings.ReplaceAll(strings.ToValidUTF8(output, "?"), "\r\n", "\n"), "")
	p := printout{text: output, shape: m.shape}
	pattern, _ := m.countPattern(n) // it was checked when it was read
	if pattern != nil {
		p.picked, p.text = cutPickedCount(output, pattern)
	}
	p.text = withoutPrompts(p.text, n)
	if pattern == nil && (n > 1 || task.Goal == solver.GoalCount) { // one number is the whole board of N = 1
		p.lone, p.text = cutLoneCount(p.text, n)
	}
	if err := p.readBoards(ctx, task, emit); err != nil {
		return solver.Result{}, err
	}
	switch {
	case task.Goal == solver.GoalFirst && p.boards > 0:
		return solver.Result{Solutions: big.NewInt(1)}, nil
	case p.wrong != nil:
		return solver.Result{}, p.wrong
	case pattern != nil && p.picked == nil && p.boards == 0 && (task.Goal == solver.GoalCount || n > 3):
		return solver.Result{}, fmt.Errorf("its count pattern %s finds no whole number in its output", input.Quote(m.count))
	case p.unread != nil && p.picked == nil:
		return solver.Result{}, fmt.Errorf("%w; %w", p.unread, errWayOut)
	case task.Goal == solver.GoalAll && task.Limit > 0 && p.boards >= task.Limit:
		return solver.Result{Solutions: big.NewInt(task.Limit), CutShort: true}, nil
	}
	count, err := p.count(n)
	switch {
	case err != nil:
		return solver.Result{}, err
	case task.Goal != solver.GoalCount && count.Cmp(big.NewInt(p.boards)) != 0:
		return solver.Result{}, fmt.Errorf("it counted %s solutions but printed %d, and the goal %s needs the boards",
			count, p.boards, task.Goal)
	case task.Goal == solver.GoalCount && p.boards == 1 && count.Cmp(big.NewInt(1)) == 0 && n > 1:
		return solver.Result{}, errors.New("it printed one solution, and the goal is to count them all: use --goal first")
	default:
		return solver.Result{Solutions: count}, nil
	}
}

// readBoards checks every board. With the goal first it stops at a solution, since those before it may be working.
func (p *printout) readBoards(ctx context.Context, task solver.Task, emit func(solver.Solution)) error {
	checker := verify.NewChecker(&task.Problem)
	reader := verify.NewReader(input.Interruptible{Context: ctx, Source: strings.NewReader(p.text)}, outputName)
	reader.N, reader.Shape, reader.SkipsFigures = task.Problem.N, p.shape, true
	isOffBoard := func(column int32) bool { return column < 1 || int(column) > reader.N }
	for board, err := range reader.All() {
		isFigures := len(board.Columns) != reader.N || board.Shape == verify.ShapeList && slices.ContainsFunc(board.Columns, isOffBoard)
		if err == nil && isFigures {
			err = fmt.Errorf("%s, line %d: this is neither a count nor a board of N = %d", outputName, board.Line, reader.N)
		}
		if err != nil {
			p.unread = cmp.Or(p.unread, err)
			continue
		}
		finding := checker.Check(board)
		switch {
		case p.wrong == nil && finding.Invalid != nil:
			p.wrong = fmt.Errorf("it printed an invalid board on line %d, where %w", board.Line, finding.Invalid)
		case p.wrong == nil && finding.Repeat:
			p.wrong = fmt.Errorf("it printed a repeated board on line %d, which repeats line %d", board.Line, finding.FirstLine)
		case finding.Invalid == nil && finding.FirstLine == 0:
			p.boards++
			if task.Goal != solver.GoalCount && (task.Limit == 0 || p.boards <= task.Limit) {
				emit(board.Columns)
			}
			if task.Goal == solver.GoalFirst {
				return nil
			}
		}
	}
	return ctx.Err()
}

// count is the number that was picked, or else the lone one, or else the labelled one, or else the number of boards.
func (p printout) count(n int) (*big.Int, error) {
	if p.picked != nil {
		return p.picked, nil
	}
	stated, allClear, size := p.lone, true, mentionsOf(n)
	for line := range strings.Lines(p.text) {
		line = strings.TrimSpace(line)
		if p.boards > 0 && !mayHaveLabel(line) {
			continue
		}
		counts, isClear := labelledCounts(line, size)
		allClear = allClear && isClear && !number.MatchString(size.ReplaceAllString(aTime.ReplaceAllString(line, ""), ""))
		if other, _ := cutLoneCount(line, n); other != nil && p.lone != nil && line != strconv.Itoa(n) {
			counts = append(counts, other)
		}
		for _, count := range counts {
			stated = cmp.Or(stated, count)
			if stated.Cmp(count) != 0 {
				return nil, fmt.Errorf("it printed two counts, %s and %s: %w", stated, input.Quote(line), errWayOut)
			}
		}
	}
	boards := big.NewInt(p.boards)
	isBareTitle := n <= 3 && strings.Contains(strings.ToLower(p.text), "solu") // over a larger board, its boards may have been missed
	switch {
	case n == 1 && p.lone != nil && p.lone.Sign() == 0:
		return nil, fmt.Errorf("at N = 1, its 0 could be a count or a board: start at N = 2, or %w", errWayOut)
	case stated != nil && p.boards > 0 && (stated.Cmp(boards) < 0 || stated.Cmp(boards) > 0 && p.lone == nil):
		return nil, fmt.Errorf("it counted %s solutions but printed %d: %w", stated, p.boards, errWayOut)
	case stated != nil:
		return stated, nil
	case p.boards > 0, allClear && (saysNone.MatchString(p.text) || isBareTitle):
		return boards, nil
	default:
		return nil, fmt.Errorf("it printed no count or board that can be read: %w", errWayOut)
	}
}

// mayHaveLabel saves looking for a count in each of millions of boards.
func mayHaveLabel(line string) bool { return strings.ContainsAny(line, "tT") }
