package local

import (
	"context"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime"
	"strings"
	"syscall"
	"time"
)

// stopTimeout leaves Postgres time for its last checkpoint.
const stopTimeout = time.Minute

// failureLine matches the log lines in which initdb, Postgres and Redis say why they stop.
var failureLine = regexp.MustCompile(`(?im)^.*(fatal|panic|error|failed).*$`)

// childEnv is a server's whole environment.
var childEnv = []string{"LC_ALL=C", "TZ=UTC", "PATH=/usr/bin:/bin"}

// A command describes one child process.
type command struct {
	program string
	args    []string
	workDir string
	// folder is the server's locked folder, which becomes its descriptor 3.
	folder *os.File
	// user is nil to stay the current user.
	user *syscall.Credential
	stop syscall.Signal
}

// A Process is a running server. On Linux it stops when its parent dies.
type Process struct {
	cmd      *exec.Cmd
	stop     syscall.Signal
	exited   chan struct{}
	logPath  string
	logStart int64
}

func (s *ServerDir) start(c command) (*Process, error) {
	log, err := s.openLog()
	if err != nil {
		return nil, err
	}
	defer log.Close()
	logStart, err := log.Seek(0, io.SeekEnd)
	if err != nil {
		return nil, err
	}

	cmd := exec.Command(c.program, c.args...) //nolint:noctx // A server outlives the call that starts it.
	cmd.Dir, cmd.Env = c.workDir, childEnv
	cmd.Stdout, cmd.Stderr = log, log
	cmd.ExtraFiles = []*os.File{c.folder}
	cmd.SysProcAttr = childAttributes(c.user, c.stop)

	p := &Process{cmd: cmd, stop: c.stop, exited: make(chan struct{}), logPath: log.Name(), logStart: logStart}
	started := make(chan error)
	go func() {
		// The parent-death signal fires when the starting thread ends.
		runtime.LockOSThread()
		defer runtime.UnlockOSThread()
		defer close(p.exited)
		err := cmd.Start()
		started <- err
		if err == nil {
			_ = cmd.Wait() // The outcome is in cmd.ProcessState.
		}
	}()
	if err := <-started; err != nil {
		return nil, err
	}
	return p, nil
}

// serve starts a server and waits until it answers.
func (s *ServerDir) serve(ctx context.Context, c command, answers func(context.Context) bool) (*Process, error) {
	p, err := s.start(c)
	if err != nil {
		return nil, err
	}
	err = poll(ctx, func() (bool, error) {
		select {
		case <-p.exited:
			return false, p.exitError()
		default:
			return answers(ctx), nil
		}
	})
	if err != nil {
		p.Stop()
		return nil, err
	}
	return p, nil
}

// run runs a command to its end.
func (s *ServerDir) run(ctx context.Context, c command) error {
	p, err := s.start(c)
	if err != nil {
		return err
	}
	select {
	case <-ctx.Done():
		p.Stop()
		return context.Cause(ctx)
	case <-p.exited:
	}
	if !p.cmd.ProcessState.Success() {
		return p.exitError()
	}
	return nil
}

// Pid returns the id of the server's main process.
func (p *Process) Pid() int { return p.cmd.Process.Pid }

// Stop shuts the server down cleanly, if it still runs, and waits for it.
func (p *Process) Stop() {
	_ = p.cmd.Process.Signal(p.stop) // Fails only if the server has gone.
	select {
	case <-p.exited:
	case <-time.After(stopTimeout):
		_ = p.cmd.Process.Kill()
		<-p.exited
	}
}

// exitError says in one line why a process that has exited did so.
func (p *Process) exitError() error {
	reason := p.cmd.ProcessState.String()
	if log, err := os.ReadFile(p.logPath); err == nil && p.cmd.ProcessState.Exited() {
		if lines := failureLine.FindAll(log[min(p.logStart, int64(len(log))):], -1); len(lines) > 0 {
			reason = strings.TrimSpace(string(lines[len(lines)-1]))
		}
	}
	return fmt.Errorf("%s stopped (%s): see %s", filepath.Base(p.cmd.Path), reason, p.logPath)
}
