// Package boardfile turns boards and solutions into text and pictures, and reads
// them from text. It serves the queens command alone.
package boardfile

import (
	"strings"

	"github.com/nqueens-batch/queens/internal/input"
	"github.com/nqueens-batch/queens/solver"
)

// The limits on boards.
const (
	// MaxBytes is the size of the largest board file, and maxBoardN that of the board in it.
	MaxBytes  = 8 << 20
	maxBoardN = 1000
	// A drawn grid has room for titles and comments, and for quotes and spaces round each mark.
	maxGridLines     = 100_000
	maxGridLineBytes = 64 << 10
)

// Parse reads a board, as a drawn grid or as CSPLib's blocked queens. The name is for its messages.
func Parse(name, text string) (solver.Problem, error) {
	text, err := input.ReadText(strings.NewReader(text), name, MaxBytes)
	if err != nil {
		return solver.Problem{}, err
	}
	var problem solver.Problem
	if start, found := findFirstStatement(text); found {
		problem, err = parseParam(text, start)
	} else {
		problem, err = parseGrid(text)
	}
	return problem.Canonical(), input.InFile(name, err)
}
