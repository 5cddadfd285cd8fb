package spec_test

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/nqueens-batch/queens/internal/input/inputtest"
	"github.com/nqueens-batch/queens/internal/spec"
	"github.com/nqueens-batch/queens/solver"
)

const cleanParam = "letting n = 4\nletting blocks = [[2,1],\n[3,4],\n]"

func describe(p solver.Problem) string { return fmt.Sprint(p.N, p.Queens, p.Blocked) }

const cleanGrid = ". Q . .\nx . . .\n. . . #\n. . . .\n"

func writeFiles(t *testing.T, files map[string]string) string {
	t.Helper()
	folder := t.TempDir()
	for name, text := range files {
		path := filepath.Join(folder, name)
		if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	return folder
}

func TestReadBoardsKeepsTextAndNoPath(t *testing.T) {
	t.Parallel()
	folder := writeFiles(t, map[string]string{
		"a.txt": inputtest.SavedForms["Notepad UTF-16"]("Q\n"), ".DS_Store": "\x00", "README.md": "words", "more/a.txt": "x\n",
	})
	paths := []string{folder, filepath.Join(folder, "a.txt"), filepath.Join(folder, "more"), "-"}
	boards, err := spec.ReadBoards(paths, strings.NewReader("."))
	stored, _ := json.Marshal(boards)
	want := `[{"name":"a.txt","text":"Q\n"},{"name":"a.txt (2)","text":"x\n"},{"name":"standard input","text":"."}]`
	if err != nil || string(stored) != want {
		t.Errorf("got %s, %v; want %s", stored, err, want)
	}
}

// endless is an input that a reader without a limit never finishes.
type endless struct{}

func (endless) Read(p []byte) (int, error) { return copy(p, strings.Repeat(".", len(p))), nil }

func TestReadBoardsRefuses(t *testing.T) {
	t.Parallel()
	folder := writeFiles(t, map[string]string{"mixed/good": cleanGrid, "mixed/poor": "..\n.\n", "hollow/.keep": ""})
	for path, want := range map[string]string{
		filepath.Join(folder, "mixed"):  filepath.Join("mixed", "poor") + ", line 2",
		filepath.Join(folder, "hollow"): "has no board files",
		filepath.Join(folder, "absent"): "absent: no such file",
		"-":                             "standard input is larger than the limit of 8 MiB",
	} {
		t.Run(filepath.Base(path), func(t *testing.T) {
			t.Parallel()
			_, err := spec.ReadBoards([]string{path}, endless{})
			inputtest.CheckRefusal(t, err, want)
		})
	}
}
