package testenv

import (
	"errors"
	"os"
	"os/exec"
	"strconv"
	"syscall"
	"testing"

	"github.com/prometheus/procfs"
)

// deferScript returns a function that runs a shell script. If this process ends in any way without
// calling it, the script runs then, because it waits on a pipe that only this process holds open.
func deferScript(script string, args ...string) (run func(), err error) {
	//nolint:noctx // The shell must outlive this process.
	cmd := exec.Command("/bin/sh", append([]string{"-c", "read -r _; " + script, "sh"}, args...)...)
	cmd.SysProcAttr = &syscall.SysProcAttr{Setsid: true}
	pipe, err := cmd.StdinPipe()
	if err != nil {
		return nil, err
	}
	if err := cmd.Start(); err != nil {
		return nil, err
	}
	return func() {
		_ = pipe.Close()
		_ = cmd.Wait()
	}, nil
}

// tempFolder makes a folder that lasts until remove is called or this process ends.
func tempFolder() (path string, remove func(), err error) {
	path, err = os.MkdirTemp("", "queens-test-")
	if err != nil {
		return "", nil, err
	}
	// A server that is still shutting down can make the first tries fail.
	remove, err = deferScript(`for _ in 1 2 3 4 5; do rm -rf -- "$1" && break; sleep 1; done`, path)
	if err != nil {
		return "", nil, errors.Join(err, os.Remove(path))
	}
	return path, remove, nil
}

func statOf(pid int) (procfs.ProcStat, error) {
	process, err := procfs.NewProc(pid)
	if err != nil {
		return procfs.ProcStat{}, err
	}
	return process.Stat()
}

// running reports whether a process exists and is neither suspended nor a zombie.
func running(pid int) bool {
	stat, err := statOf(pid)
	return err == nil && stat.State != "T" && stat.State != "Z"
}

// AwaitFrozen waits until a process that was sent SIGSTOP has stopped or ended.
// On a busy machine its other threads run on until one is scheduled to take the signal.
// Where there is no /proc it cannot tell, and does not wait.
func AwaitFrozen(t testing.TB, pid int) {
	t.Helper()
	Eventually(t, "process "+strconv.Itoa(pid)+" to freeze", func() bool { return !running(pid) })
}

// childrenOf needs /proc, so on macOS only a server's main process is frozen.
func childrenOf(parent int) (children []int) {
	processes, _ := procfs.AllProcs()
	for _, process := range processes {
		if stat, err := process.Stat(); err == nil && stat.PPID == parent {
			children = append(children, process.PID)
		}
	}
	return children
}
