package local

import (
	"fmt"
	"os"
	"strings"
	"syscall"
)

const (
	stateFolder        = ".local/state"
	installHint        = "apt-get install postgresql redis-server"
	installVersionHint = `"apt-get install postgresql-%d", from apt.postgresql.org if need be`
)

// shortAlias returns a path to dir that works while this process keeps it open.
func shortAlias(dir *os.File) (string, error) {
	return fmt.Sprintf("/proc/%d/fd/%d", os.Getpid(), dir.Fd()), nil
}

// lastingAlias returns a short path to the folder that works while Postgres runs. It goes up from Postgres's working folder.
func (s *ServerDir) lastingAlias() string {
	lock, _ := os.ReadFile(s.path(postgresFolder, dataFolder, "postmaster.pid"))
	pid, _, _ := strings.Cut(string(lock), "\n")
	return "/proc/" + pid + "/cwd/../.."
}

// postgresPath returns the path by which Postgres reaches its folder. It goes through the inherited
// descriptor, because Postgres's user may not be allowed into the folders above.
func (*ServerDir) postgresPath() string { return "/proc/self/fd/3" }

// childAttributes makes a child run as user, and get the signal stop when this process dies.
func childAttributes(user *syscall.Credential, stop syscall.Signal) *syscall.SysProcAttr {
	return &syscall.SysProcAttr{Credential: user, Pdeathsig: stop}
}
