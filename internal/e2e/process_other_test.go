//go:build !linux

package e2e

import "syscall"

// dieWithParent asks for nothing, since only Linux offers it.
func dieWithParent() *syscall.SysProcAttr { return nil }
