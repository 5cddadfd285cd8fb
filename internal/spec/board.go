package spec

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"sort"
	"strconv"
	"strings"

	"github.com/nqueens-batch/queens/solver"
)

// The limits on boards.
const (
	maxBoardN      = 1000
	maxBoardBytes  = 8 << 20
	maxBoards      = 10_000
	maxBoardsBytes = 32 << 20
)

// A Board is the content of a board file. Its name only labels it.
type Board struct {
	Name string `json:"name"`
	Text string `json:"text"`
}

// Problem reads the board, as a drawn grid or as CSPLib's blocked queens.
func (b Board) Problem() (solver.Problem, error) {
	text, err := readText(strings.NewReader(b.Text), b.Name, maxBoardBytes)
	if err != nil {
		return solver.Problem{}, err
	}
	parse := parseGrid
	if paramStart.MatchString(text) {
		parse = parseParam
	}
	problem, err := parse(text)
	return problem.Canonical(), inFile(b.Name, err)
}

func checkBoardTotals(boards, size int) error {
	if boards > maxBoards || size > maxBoardsBytes {
		return Errorf("a batch holds at most %d boards and %s of their text: split them between batches",
			maxBoards, byteSize(maxBoardsBytes))
	}
	return nil
}

// checkQueens validates a problem, and blames the line of the first queen that spoils it.
func checkQueens(problem solver.Problem, lineOf func(queen solver.Square) int) error {
	upTo := func(last int) error {
		return solver.Problem{N: problem.N, Queens: problem.Queens[:last+1]}.Validate()
	}
	if bad := sort.Search(len(problem.Queens), func(i int) bool { return upTo(i) != nil }); bad < len(problem.Queens) {
		return atLine(lineOf(problem.Queens[bad]), "%w", upTo(bad))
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
		return nil, Errorf("a board gives its own size and squares: use --board, or else -n with --queens and --blocked")
	}
	problems := make([]NamedProblem, len(s.Boards))
	size := 0
	for i, board := range s.Boards {
		board.Name = cmp.Or(board.Name, fmt.Sprint("board ", i+1))
		size += len(board.Text)
		if err := cmp.Or(checkBoardTotals(len(s.Boards), size), checkText("board's name", board.Name)); err != nil {
			return nil, err
		}
		problem, err := board.Problem()
		if err != nil {
			return nil, err
		}
		problems[i] = NamedProblem{Name: board.Name, Problem: problem}
	}
	slices.SortStableFunc(problems, func(a, b NamedProblem) int { return cmp.Compare(a.N, b.N) })
	return problems, nil
}

func (s Spec) sizedProblems() ([]NamedProblem, error) {
	sizes, err := ParseSizes(s.Sizes)
	if err != nil {
		return nil, err
	}
	var given solver.Problem
	if given.Queens, err = parseSquares("queens", s.Queens); err != nil {
		return nil, err
	}
	if given.Blocked, err = parseSquares("blocked", s.Blocked); err != nil {
		return nil, err
	}
	// What suits the smallest board suits them all.
	given.N = sizes[0]
	given = given.Canonical()
	if err := given.Validate(); err != nil {
		return nil, Errorf("%w", err)
	}
	name := nameSquares(given)
	problems := make([]NamedProblem, len(sizes))
	for i, n := range sizes {
		given.N = n
		problems[i] = NamedProblem{Name: name, Problem: given}
	}
	return problems, nil
}

// maxSquares bounds a typed list, which every size of a batch stores again.
const maxSquares = 10_000

var nextSquare = regexp.MustCompile(`^[\s\pZ,;()\[\]]*(-?\d{1,9})[\s\pZ]*,[\s\pZ]*(-?\d{1,9})\b[\s\pZ,;)\]]*`)

// parseSquares reads pairs such as "4,4 5,2" or "(4, 4), (5, 2)".
func parseSquares(option, text string) ([]solver.Square, error) {
	var squares []solver.Square
	for rest := strings.TrimSpace(text); rest != ""; {
		pair := nextSquare.FindStringSubmatch(rest)
		if pair == nil {
			return nil, Errorf(`cannot read %s in %q: write each square as row,column, such as "4,4 5,2"`, quote(rest), option)
		}
		if len(squares) == maxSquares {
			return nil, Errorf("%q has more than %d squares: draw the board in a file instead", option, maxSquares)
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
	return shorten(strings.Join(words, " "), maxQuoted)
}
