package program

import (
	"crypto/sha256"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// digest is a program's build. It covers the command's words, the files that they name, and the files that were listed.
// It is empty if those are only interpreters, as in `java Main`, since an edit would then go unnoticed.
func (m *method) digest() string {
	hash := sha256.New()
	fmt.Fprintf(hash, "%q", m.command)
	executable, _ := m.executable()
	paths := []string{executable}
	for _, word := range m.command[1:] {
		// A word may name a file as a whole, after an = sign, or among its own words, as the argument of `sh -c` does.
		paths = append(paths, m.inDir(word))
		for part := range strings.FieldsFuncSeq(word, func(c rune) bool { return strings.ContainsRune("= ;|&", c) }) {
			paths = append(paths, m.inDir(part))
		}
	}
	known := !slices.ContainsFunc(m.command[1:], func(word string) bool { return word != sizeWord })
	for _, path := range slices.Compact(paths) {
		known = addFile(hash, path) && !isInstalled(path) || known
	}
	for _, pattern := range m.files {
		paths, _ := filepath.Glob(m.inDir(pattern)) // a bad pattern matches nothing
		for _, path := range paths {
			_ = filepath.WalkDir(path, func(file string, _ fs.DirEntry, _ error) error {
				known = addFile(hash, file) || known
				return nil
			})
		}
	}
	if !known {
		return ""
	}
	return fmt.Sprintf("%x", hash.Sum(nil)[:6])
}

// isInstalled reports whether a file lies where interpreters do.
func isInstalled(path string) bool {
	folder := filepath.Dir(path)
	return filepath.Base(folder) == "bin" || slices.Contains(filepath.SplitList(os.Getenv("PATH")), folder)
}

// addFile skips what is not a readable, regular file, since most words are not.
func addFile(hash io.Writer, path string) (added bool) {
	if info, err := os.Stat(path); err != nil || !info.Mode().IsRegular() {
		return false
	}
	file, err := os.Open(path)
	if err != nil {
		return false
	}
	defer file.Close()
	size, _ := io.Copy(hash, file)
	fmt.Fprintln(hash, size)
	return true
}
