package program

import (
	"sync"
	"syscall"

	"golang.org/x/sys/unix"
)

// adoptOrphans makes this process the parent of any descendant whose own parent ends, so that it can
// wait for it and learn its CPU time. If that fails, only the time of such descendants is missed.
var adoptOrphans = sync.OnceFunc(func() { _ = unix.Prctl(unix.PR_SET_CHILD_SUBREAPER, 1, 0, 0, 0) })

// ownProcessGroup also has the kernel end the program if this process is killed.
func ownProcessGroup() *syscall.SysProcAttr {
	adoptOrphans()
	return &syscall.SysProcAttr{Setpgid: true, Pdeathsig: syscall.SIGKILL}
}
