package testenv

import (
	"strconv"
	"syscall"
)

// pathInChild returns the path by which a server reaches a folder that it inherited as the extra
// file with that index. The server's user may not be allowed into the folders above.
func pathInChild(_ string, index int) string { return "/proc/self/fd/" + strconv.Itoa(3+index) }

// childAttributes makes a child run as user, and die with this process.
func childAttributes(user *syscall.Credential) *syscall.SysProcAttr {
	return &syscall.SysProcAttr{Credential: user, Pdeathsig: syscall.SIGKILL}
}
