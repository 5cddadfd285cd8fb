package spec

import (
	"fmt"
	"io"
	"path/filepath"
	"strings"

	"github.com/nqueens-batch/queens/internal/boardfile"
	"github.com/nqueens-batch/queens/internal/input"
)

// This is the only file of the package that touches the disk. Nothing in a
// Spec leads here, so a spec from elsewhere cannot name a local file.

// ReadFile reads a spec file, or standard input for "-".
func ReadFile(path string, stdin io.Reader, methods Methods) (Spec, error) {
	file, name, err := input.Open(path, stdin)
	if err != nil {
		return Spec{}, err
	}
	defer file.Close()
	return Parse(file, name, methods)
}

// ReadBoards reads and checks board files. A folder stands for the files in
// it, and "-" for standard input.
func ReadBoards(paths []string, stdin io.Reader) ([]Board, error) {
	files, err := input.ExpandFolders("board", paths)
	if err != nil {
		return nil, err
	}
	boards := make([]Board, len(files))
	size, uses := 0, map[string]int{}
	for i, path := range files {
		boards[i], err = readBoard(path, stdin)
		if err != nil {
			return nil, err
		}
		size += len(boards[i].Text)
		if err := checkBoardTotals(len(files), size); err != nil {
			return nil, err
		}
		name := boards[i].Name
		uses[name]++
		if uses[name] > 1 {
			boards[i].Name = fmt.Sprintf("%s (%d)", name, uses[name])
		}
	}
	return boards, nil
}

func readBoard(path string, stdin io.Reader) (Board, error) {
	file, name, err := input.Open(path, stdin)
	if err != nil {
		return Board{}, err
	}
	defer file.Close()
	text, err := input.ReadText(file, name, boardfile.MaxBytes)
	if err != nil {
		return Board{}, err
	}
	if _, err := boardfile.Parse(name, text); err != nil {
		return Board{}, err
	}
	return Board{Name: input.Shorten(strings.ToValidUTF8(filepath.Base(name), "\uFFFD"), maxText/2), Text: text}, nil
}
