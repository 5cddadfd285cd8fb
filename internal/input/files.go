package input

import (
	"context"
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// Open opens a user's file, or standard input for "-", and returns the name that messages should give it.
func Open(path string, stdin io.Reader) (io.ReadCloser, string, error) {
	if path == "-" {
		return io.NopCloser(stdin), "standard input", nil
	}
	file, err := os.Open(path)
	if err != nil {
		return nil, "", CannotRead(path, err)
	}
	return file, path, nil
}

// CannotRead is the error for a file that failed to open or to be read.
func CannotRead(name string, err error) error {
	if failure, ok := errors.AsType[*fs.PathError](err); ok {
		err = failure.Err
	}
	return Errorf("cannot read %s: %w", DisplayName(name), err)
}

// ExpandFolders replaces each folder by the files in it, and lists each file once, in the order given.
// The kind, such as "board", is for its error about an empty folder.
func ExpandFolders(kind string, paths []string) ([]string, error) {
	var files []string
	for _, path := range paths {
		if path == "-" || !isFolder(path) {
			files = append(files, shorten(path))
			continue
		}
		entries, err := os.ReadDir(path)
		if err != nil {
			return nil, CannotRead(path, err)
		}
		before := len(files)
		for _, entry := range entries {
			file := shorten(path + "/" + entry.Name())
			if !isIgnored(entry.Name()) && !isFolder(file) {
				files = append(files, file)
			}
		}
		if len(files) == before {
			return nil, Errorf("the folder %s has no %s files directly in it", DisplayName(path), kind)
		}
	}
	seen := map[string]bool{}
	return slices.DeleteFunc(files, func(file string) bool {
		again := seen[file]
		seen[file] = true
		return again
	}), nil
}

// shorten cleans a path, unless it would then name another file, as it may where ".." follows a symbolic link.
func shorten(path string) string {
	cleaned := filepath.Clean(path)
	before, errBefore := os.Stat(path)
	after, errAfter := os.Stat(cleaned)
	if errBefore == nil && errAfter == nil && os.SameFile(before, after) {
		return cleaned
	}
	return path
}

func isFolder(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.IsDir()
}

// isIgnored picks out hidden files, READMEs, and what editors and desktops leave in a folder.
func isIgnored(name string) bool {
	name = strings.ToLower(name)
	return strings.HasPrefix(name, ".") || strings.HasPrefix(name, "readme") || strings.HasSuffix(name, "~") ||
		name == "thumbs.db" || name == "desktop.ini"
}

// An Interruptible reads from Source, but stops waiting when its context ends. It lets Ctrl-C stop a read of standard input.
type Interruptible struct {
	Context context.Context
	Source  io.Reader
}

func (r Interruptible) Read(p []byte) (int, error) {
	// An abandoned read must not write to the caller's memory.
	buffer, done := make([]byte, min(len(p), 64<<10)), make(chan error, 1)
	go func() {
		n, err := r.Source.Read(buffer)
		buffer = buffer[:n]
		done <- err
	}()
	select {
	case err := <-done:
		return copy(p, buffer), err
	case <-r.Context.Done():
		return 0, r.Context.Err()
	}
}
