package program

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/nqueens-batch/queens/internal/input/inputtest"
)

func TestAliasesMayNotBlowUpAFileOfSolvers(t *testing.T) {
	read := func(text string) ([]Definition, error) {
		path := filepath.Join(t.TempDir(), "class.yaml")
		if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
		return ReadFile(path)
	}
	shared, err := read("a: {command: x, files: &f [one, two]}\nb: {command: y, files: *f}\n")
	if err != nil || len(shared[1].Files) != 2 {
		t.Errorf("got %v, %v", shared, err)
	}
	for _, text := range []string{
		"a: {files: &f [" + strings.Repeat("x,", 900) + "]}\n" + strings.Repeat("b: {files: *f}\n", 900),
		"a: &c " + strings.Repeat("x", 10_000) + "\n" + strings.Repeat("b: *c\n", 900),
		"a: {files: &f [*f]}",
	} {
		_, err := read(text)
		inputtest.CheckRefusal(t, err, "its aliases make it larger")
	}
}
