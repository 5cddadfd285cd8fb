package program

import (
	"crypto/sha256"
	"fmt"
	"io"
	"os"
	"os/exec"
	"slices"
	"strings"
)

// digest is a program's build. It covers the command's words, and the content of each file that they name.
// A word may name one as a whole, after an = sign, or among its own words, as the argument of `sh -c` does.
func digest(command []string) string {
	hash := sha256.New()
	paths := []string{}
	if executable, err := exec.LookPath(command[0]); err == nil {
		paths = append(paths, executable)
	}
	for _, word := range command[1:] {
		paths = append(append(paths, word), strings.FieldsFunc(word, func(c rune) bool { return strings.ContainsRune("= ;|&", c) })...)
	}
	fmt.Fprintf(hash, "%q", command)
	for _, path := range slices.Compact(paths) {
		addFile(hash, path)
	}
	return fmt.Sprintf("%x", hash.Sum(nil)[:6])
}

// addFile skips what is not a readable, regular file, since most words are not.
func addFile(hash io.Writer, path string) {
	if info, err := os.Stat(path); err != nil || !info.Mode().IsRegular() {
		return
	}
	if file, err := os.Open(path); err == nil {
		defer file.Close()
		size, _ := io.Copy(hash, file)
		fmt.Fprintln(hash, size)
	}
}
