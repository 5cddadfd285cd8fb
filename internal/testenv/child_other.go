//go:build !linux

package testenv

import "syscall"

// pathInChild returns the path by which a server reaches a folder: here, the ordinary one.
func pathInChild(folder string, _ int) string { return folder }

// childAttributes makes a child run as user.
func childAttributes(user *syscall.Credential) *syscall.SysProcAttr {
	return &syscall.SysProcAttr{Credential: user}
}
