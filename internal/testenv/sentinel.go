package testenv

import (
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"sync"
	"syscall"
	"testing"

	"github.com/nqueens-batch/queens/internal/local"
)

// A Sentinel is a Redis Sentinel of one test's own, on loopback.
type Sentinel struct {
	// Address is its host and port.
	Address string
	// Kill ends it with SIGKILL.
	Kill func()

	t       testing.TB
	process *os.Process
}

// StartSentinel starts a sentinel with the given lines of configuration, in which $PORT stands for
// its port. They must include "port $PORT" or "tls-port $PORT". It is removed with the test.
func StartSentinel(t testing.TB, lines ...string) *Sentinel {
	t.Helper()
	program, err := local.FindRedis(t.Context())
	must(t, err)
	folder, removeFolder, err := tempFolder()
	must(t, err)
	t.Cleanup(removeFolder)
	port, file := FreePort(t), filepath.Join(folder, "sentinel.conf")
	config := "bind 127.0.0.1\nport 0\nloglevel warning\n" + strings.ReplaceAll(strings.Join(lines, "\n"), "$PORT", port)
	must(t, os.WriteFile(file, []byte(config), 0o600))

	cmd := exec.CommandContext(t.Context(), program, file, "--sentinel")
	cmd.Dir, cmd.Stderr = folder, t.Output()
	must(t, cmd.Start())
	kill, err := deferScript(`kill -KILL "$1"`, strconv.Itoa(cmd.Process.Pid))
	must(t, err)
	s := &Sentinel{Address: net.JoinHostPort("127.0.0.1", port), t: t, process: cmd.Process}
	s.Kill = sync.OnceFunc(func() {
		kill()
		_ = cmd.Wait() // It reports the signal.
	})
	t.Cleanup(s.Kill)
	Eventually(t, "the sentinel to listen", func() bool {
		conn, err := new(net.Dialer).DialContext(t.Context(), "tcp", s.Address)
		return err == nil && conn.Close() == nil
	})
	return s
}

// Freeze suspends the sentinel: connections stay open, and nothing answers.
func (s *Sentinel) Freeze() {
	s.t.Helper()
	must(s.t, s.process.Signal(syscall.SIGSTOP))
	AwaitFrozen(s.t, s.process.Pid)
}

// Thaw undoes Freeze.
func (s *Sentinel) Thaw() {
	s.t.Helper()
	must(s.t, s.process.Signal(syscall.SIGCONT))
}
