package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"syscall"
	"testing"

	"github.com/nqueens-batch/queens/internal/testenv"
)

func TestSIGTERMEndsACommandThatWaitsOnAPipe(t *testing.T) {
	var all sync.WaitGroup
	defer all.Wait()
	for _, words := range []string{
		"import PIPE", "import -", "ledger PIPE", "verify PIPE", "submit -f PIPE", "submit --board PIPE", "worker --solvers PIPE",
	} {
		path := filepath.Join(t.TempDir(), "pipe")
		if err := syscall.Mkfifo(path, 0o600); err != nil {
			t.Fatal(err)
		}
		cmd := exec.CommandContext(t.Context(), "queens", strings.Fields(strings.Replace(words, "PIPE", path, 1))...)
		if strings.HasSuffix(words, "-") {
			cmd = exec.CommandContext(t.Context(), "sh", "-c", `exec queens `+words+` <"$0"`, path)
		}
		cmd.Env = append(os.Environ(), testenv.LocalEnv(t)...)
		if err := cmd.Start(); err != nil {
			t.Fatal(err)
		}
		pipe, err := os.OpenFile(path, os.O_WRONLY, 0)
		if err != nil {
			t.Fatal(err)
		}
		t.Cleanup(func() { pipe.Close() })
		// This is more than a pipe holds, so the command is reading once it has been written.
		if _, err := pipe.WriteString(strings.Repeat(strings.Repeat(" ", 1023)+"\n", 65)); err != nil {
			t.Fatal(words, err)
		}
		all.Go(func() {
			_ = cmd.Process.Signal(syscall.SIGTERM)
			if err := cmd.Wait(); cmd.ProcessState.ExitCode() != exitInterrupted {
				t.Errorf("%s ended with %v", words, err)
			}
		})
	}
}
