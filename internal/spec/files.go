package spec

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// This is the only file of the package that touches the disk. Nothing in a
// Spec leads here, so a spec from elsewhere cannot name a local file.

// Open opens a user's file, or standard input for "-", and returns the name
// that messages should give it.
func Open(path string, stdin io.Reader) (io.ReadCloser, string, error) {
	if path == "-" {
		return io.NopCloser(stdin), "standard input", nil
	}
	file, err := os.Open(path)
	if err != nil {
		return nil, "", cannotRead(path, err)
	}
	return file, path, nil
}

func cannotRead(name string, err error) error {
	if failure, ok := errors.AsType[*fs.PathError](err); ok {
		err = failure.Err
	}
	return Errorf("cannot read %s: %w", displayName(name), err)
}

// ReadFile reads a spec file, or standard input for "-".
func ReadFile(path string, stdin io.Reader) (Spec, error) {
	file, name, err := Open(path, stdin)
	if err != nil {
		return Spec{}, err
	}
	defer file.Close()
	return Parse(file, name)
}

// ReadBoards reads and checks board files. A folder stands for the files in
// it, and "-" for standard input.
func ReadBoards(paths []string, stdin io.Reader) ([]Board, error) {
	files, err := expandFolders(paths)
	if err != nil {
		return nil, err
	}
	boards := make([]Board, len(files))
	size, uses := 0, map[string]int{}
	for i, path := range files {
		if boards[i], err = readBoard(path, stdin); err != nil {
			return nil, err
		}
		size += len(boards[i].Text)
		if err := checkBoardTotals(len(files), size); err != nil {
			return nil, err
		}
		name := boards[i].Name
		if uses[name]++; uses[name] > 1 {
			boards[i].Name = fmt.Sprintf("%s (%d)", name, uses[name])
		}
	}
	return boards, nil
}

func readBoard(path string, stdin io.Reader) (Board, error) {
	file, name, err := Open(path, stdin)
	if err != nil {
		return Board{}, err
	}
	defer file.Close()
	text, err := readText(file, name, maxBoardBytes)
	if err != nil {
		return Board{}, err
	}
	if _, err := (Board{Name: name, Text: text}).Problem(); err != nil {
		return Board{}, err
	}
	return Board{Name: shorten(strings.ToValidUTF8(filepath.Base(name), "\uFFFD"), maxText/2), Text: text}, nil
}

// expandFolders lists each file once, in the order given.
func expandFolders(paths []string) ([]string, error) {
	var files []string
	for _, path := range paths {
		if path == "-" || !isFolder(path) {
			files = append(files, filepath.Clean(path))
			continue
		}
		entries, err := os.ReadDir(path)
		if err != nil {
			return nil, cannotRead(path, err)
		}
		before := len(files)
		for _, entry := range entries {
			if file := filepath.Join(path, entry.Name()); !isClutter(entry.Name()) && !isFolder(file) {
				files = append(files, file)
			}
		}
		if len(files) == before {
			return nil, Errorf("the folder %s has no board files directly in it", displayName(path))
		}
	}
	seen := map[string]bool{}
	return slices.DeleteFunc(files, func(file string) bool {
		again := seen[file]
		seen[file] = true
		return again
	}), nil
}

func isFolder(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.IsDir()
}

// isClutter picks out what desktops, editors and tidy people leave in a folder.
func isClutter(name string) bool {
	name = strings.ToLower(name)
	return strings.HasPrefix(name, ".") || strings.HasPrefix(name, "readme") || strings.HasSuffix(name, "~") ||
		name == "thumbs.db" || name == "desktop.ini"
}
