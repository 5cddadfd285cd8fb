package spec

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/nqueens-batch/queens/internal/boardfile"
	"github.com/nqueens-batch/queens/internal/input"
	"github.com/nqueens-batch/queens/solver"
)

// The limits on a batch's boards.
const (
	maxBoards      = 10_000
	maxBoardsBytes = 32 << 20
)

// A Board is the content of a board file. Its name only labels it.
type Board struct {
	Name string `json:"name"`
	Text string `json:"text"`
}

func checkBoardTotals(boards, size int) error {
	if boards > maxBoards || size > maxBoardsBytes {
		return input.Errorf("a batch holds at most %d boards and %s of their text: split them between batches",
			maxBoards, input.ByteSize(maxBoardsBytes))
	}
	return nil
}

// A NamedProblem is a problem with the name that reports give it, which is
// empty for a plain N.
type NamedProblem struct {
	Name string
	solver.Problem
}

// Problems reads the spec's sizes or boards, and returns them in order of N.
func (s Spec) Problems() ([]NamedProblem, error) {
	if len(s.Boards) == 0 {
		return s.sizedProblems()
	}
	if s.Sizes != "" || s.Queens != "" || s.Blocked != "" {
		return nil, input.Errorf("a board gives its own size and squares: use %s, or else %s with %s and %s",
			boardFlag, sizesFlag, queensFlag, blockedFlag)
	}
	return parseBoards(s.Boards)
}

func parseBoards(boards []Board) ([]NamedProblem, error) {
	problems := make([]NamedProblem, len(boards))
	size := 0
	for i, board := range boards {
		size += len(board.Text)
		if err := checkBoardTotals(len(boards), size); err != nil {
			return nil, err
		}
		name := cmp.Or(board.Name, fmt.Sprint("board ", i+1))
		if err := checkText("board's name", name); err != nil {
			return nil, err
		}
		problem, err := boardfile.Parse(name, board.Text)
		if err != nil {
			return nil, err
		}
		problems[i] = NamedProblem{Name: name, Problem: problem}
	}
	slices.SortStableFunc(problems, func(a, b NamedProblem) int { return cmp.Compare(a.N, b.N) })
	return problems, nil
}

func (s Spec) sizedProblems() ([]NamedProblem, error) {
	sizes, err := ParseSizes(s.Sizes)
	if err != nil {
		return nil, err
	}
	queens, err := parseSquares("queens", s.Queens)
	if err != nil {
		return nil, err
	}
	blocked, err := parseSquares("blocked", s.Blocked)
	if err != nil {
		return nil, err
	}
	// Squares that are valid on the smallest board are valid on them all.
	given := solver.Problem{N: sizes[0], Queens: queens, Blocked: blocked}.Canonical()
	if err := given.Validate(); err != nil {
		return nil, input.Errorf("%w", err)
	}
	name := nameSquares(given)
	problems := make([]NamedProblem, len(sizes))
	for i, n := range sizes {
		given.N = n
		problems[i] = NamedProblem{Name: name, Problem: given}
	}
	return problems, nil
}

// Warnings names what is allowed but is probably a slip: a square that is typed twice.
func (s Spec) Warnings() (warnings []string) {
	for _, typed := range []struct{ field, text string }{{"queens", s.Queens}, {"blocked", s.Blocked}} {
		squares, _ := parseSquares(typed.field, typed.text) // Problems reports a mistake
		seen := map[solver.Square]bool{}
		for _, square := range squares {
			if seen[square] {
				warning := fmt.Sprintf("warning: %q gives the square %v twice, and it counts once", typed.field, square)
				warnings = append(warnings, warning)
				break
			}
			seen[square] = true
		}
	}
	return warnings
}

// maxSquares bounds a typed list, which every size of a batch stores again.
const maxSquares = 10_000

var nextSquare = regexp.MustCompile(`^[\s\pZ,;()\[\]]*(-?\d{1,9})[\s\pZ]*,[\s\pZ]*(-?\d{1,9})\b[\s\pZ,;)\]]*`)

// parseSquares reads pairs such as "4,4 5,2" or "(4, 4), (5, 2)".
func parseSquares(field, text string) ([]solver.Square, error) {
	var squares []solver.Square
	for rest := strings.TrimSpace(text); rest != ""; {
		pair := nextSquare.FindStringSubmatch(rest)
		if pair == nil {
			return nil, input.Errorf(`cannot read %s in %q: write each square as row,column, such as "4,4 5,2"`,
				input.Quote(rest), field)
		}
		if len(squares) == maxSquares {
			return nil, input.Errorf("%q has more than %d squares: draw the board in a file instead",
				field, maxSquares)
		}
		row, _ := strconv.Atoi(pair[1])
		col, _ := strconv.Atoi(pair[2])
		squares = append(squares, solver.Square{Row: row, Col: col})
		rest = rest[len(pair[0]):]
	}
	return squares, nil
}

// nameSquares names a board after its squares, as they are typed.
func nameSquares(problem solver.Problem) string {
	var words []string
	add := func(title string, squares []solver.Square) {
		if len(squares) > 0 {
			words = append(words, title)
		}
		for _, square := range squares {
			words = append(words, fmt.Sprintf("%d,%d", square.Row, square.Col))
		}
	}
	add("queens", problem.Queens)
	add("blocked", problem.Blocked)
	return input.Shorten(strings.Join(words, " "), 40)
}
