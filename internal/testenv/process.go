package testenv

import (
	"errors"
	"os"
	"os/exec"
	"strconv"
	"strings"
	"syscall"
	"testing"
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

// processStatus returns a process's state letter and its parent's id. It needs /proc, so on macOS
// only a server's main process is frozen.
func processStatus(pid int) (state string, parent int, ok bool) {
	stat, err := os.ReadFile("/proc/" + strconv.Itoa(pid) + "/stat")
	if err != nil {
		return "", 0, false
	}
	// The program's name, in parentheses, may hold anything.
	fields := strings.Fields(string(stat[strings.LastIndexByte(string(stat), ')')+1:]))
	if len(fields) < 2 {
		return "", 0, false
	}
	parent, err = strconv.Atoi(fields[1])
	return fields[0], parent, err == nil
}

// running reports whether a process exists and is neither suspended nor a zombie.
func running(pid int) bool {
	state, _, ok := processStatus(pid)
	return ok && state != "T" && state != "Z"
}

// AwaitFrozen waits until a process that was sent SIGSTOP has stopped or ended.
// On a busy machine its other threads run on until one is scheduled to take the signal.
// Where there is no /proc it cannot tell, and does not wait.
func AwaitFrozen(t testing.TB, pid int) {
	t.Helper()
	Eventually(t, "process "+strconv.Itoa(pid)+" to freeze", func() bool { return !running(pid) })
}

func childrenOf(parent int) []int {
	entries, _ := os.ReadDir("/proc")
	var children []int
	for _, entry := range entries {
		pid, err := strconv.Atoi(entry.Name())
		if err != nil {
			continue
		}
		if _, p, ok := processStatus(pid); ok && p == parent {
			children = append(children, pid)
		}
	}
	return children
}
