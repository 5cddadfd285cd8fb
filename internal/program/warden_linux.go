package program

import (
	"os"
	"syscall"

	"github.com/prometheus/procfs"
	"golang.org/x/sys/unix"
)

// ownExecutable works even after an upgrade has replaced the file. It also keeps `pkill queens` off the warden.
func ownExecutable() (string, error) { return "/proc/self/exe", nil }

// adoptOrphans makes this process the parent of any descendant whose own parent ends.
func adoptOrphans() error { return unix.Prctl(unix.PR_SET_CHILD_SUBREAPER, 1, 0, 0, 0) }

// ownProcessGroup also has the kernel end the program if the warden is killed.
func ownProcessGroup() *syscall.SysProcAttr {
	return &syscall.SysProcAttr{Setpgid: true, Pdeathsig: syscall.SIGKILL}
}

// killChildren reaches those that have left the program's process group.
func killChildren() {
	all, _ := procfs.AllProcs() // without /proc the warden could not have started
	for _, process := range all {
		if stat, err := process.Stat(); err == nil && stat.PPID == os.Getpid() {
			_ = syscall.Kill(process.PID, syscall.SIGKILL) // it fails if the child has just ended
		}
	}
}
