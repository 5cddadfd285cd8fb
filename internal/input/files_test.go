package input_test

import (
	"errors"
	"os"
	"slices"
	"testing"

	"github.com/nqueens-batch/queens/internal/input"
)

func TestAPathIsShortenedOnlyIfItStillNamesTheSameFile(t *testing.T) {
	t.Chdir(t.TempDir())
	err := errors.Join(
		os.MkdirAll("far/inner", 0o700), os.Symlink("far/inner", "link"),
		os.WriteFile("far/a.csv", nil, 0o600), os.WriteFile("a.csv", nil, 0o600))
	if err != nil {
		t.Fatal(err)
	}
	for typed, want := range map[string]string{
		"./a.csv":       "a.csv",
		"./far/":        "far/a.csv",
		"link/../a.csv": "link/../a.csv",
		"link/..":       "link/../a.csv",
		"":              "",
	} {
		files, err := input.ExpandFolders("ledger", []string{typed})
		if err != nil || !slices.Equal(files, []string{want}) {
			t.Errorf("%q gives %q, %v", typed, files, err)
		}
	}
}
