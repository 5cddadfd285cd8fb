package app

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/nqueens-batch/queens/internal/local"
	"github.com/nqueens-batch/queens/internal/testenv"
)

func TestAnErrorOfStartingUpNamesAFullDisk(t *testing.T) {
	for name, disk := range map[string]struct {
		options string
		// taken is the bytes of another file on it.
		taken int
	}{
		"no room even for the log":            {"size=4k", 4096},
		"room again once initdb has given up": {"size=8m", 0},
		"no room for more files":              {"nr_inodes=200", 0},
	} {
		t.Run(name, func(t *testing.T) {
			testenv.Isolate(t, func(sandbox testenv.Sandbox) {
				home := t.TempDir()
				sandbox.MountDisk(home, disk.options)
				if err := os.WriteFile(filepath.Join(home, "other"), make([]byte, disk.taken), 0o600); err != nil {
					t.Fatal(err)
				}
				t.Setenv(local.LingerVariable, "0s")
				_, err := Open(t.Context(), Config{Servers: Servers{Home: home}})
				if err == nil || !strings.Contains(err.Error(), "is full: make room") {
					t.Errorf("got the error %v", err)
				}
			})
		})
	}
}
