// Package boardfile turns boards and solutions into text and pictures, and reads
// them from text. It serves the queens command alone.
package boardfile

import (
	"sort"
	"strings"

	"github.com/nqueens-batch/queens/internal/input"
	"github.com/nqueens-batch/queens/solver"
)

// The limits on boards.
const (
	// MaxRows is the size of the largest board that anything here works on.
	MaxRows = 50_000_000
	// MaxBytes is the size of the largest board file, and maxBoardN that of the board in it.
	MaxBytes  = 8 << 20
	maxBoardN = 1000
)

// Parse reads a board, as a drawn grid or as CSPLib's blocked queens. The name is for its messages.
func Parse(name, text string) (solver.Problem, error) {
	text, err := input.ReadText(strings.NewReader(text), name, MaxBytes)
	if err != nil {
		return solver.Problem{}, err
	}
	parse := parseGrid
	if paramStart.MatchString(text) {
		parse = parseParam
	}
	problem, err := parse(text)
	return problem.Canonical(), input.InFile(name, err)
}

// checkQueens validates a problem. Its error gives the line of the first queen that makes it invalid.
func checkQueens(problem solver.Problem, lineOf func(queen solver.Square) int) error {
	upTo := func(last int) error {
		return solver.Problem{N: problem.N, Queens: problem.Queens[:last+1]}.Validate()
	}
	if bad := sort.Search(len(problem.Queens), func(i int) bool { return upTo(i) != nil }); bad < len(problem.Queens) {
		return input.AtLine(lineOf(problem.Queens[bad]), "%w", upTo(bad))
	}
	return nil
}
