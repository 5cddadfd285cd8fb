package local

import (
	"fmt"
	"os"
	"syscall"
)

const (
	stateFolder = ".local/state"
	installHint = "apt-get install postgresql redis-server"
)

// shortAlias returns a path to dir that works while this process keeps it open.
func shortAlias(dir *os.File) (string, error) {
	return fmt.Sprintf("/proc/%d/fd/%d", os.Getpid(), dir.Fd()), nil
}

// postgresView returns the path by which Postgres reaches its folder. Going
// through the inherited descriptor skips parents that its user cannot enter.
func (*Site) postgresView() string { return "/proc/self/fd/3" }

// childAttributes makes a child run as user and get stop when this process dies.
func childAttributes(user *syscall.Credential, stop syscall.Signal) *syscall.SysProcAttr {
	return &syscall.SysProcAttr{Credential: user, Pdeathsig: stop}
}
