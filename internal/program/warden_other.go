//go:build !linux

package program

import (
	"os"
	"syscall"
)

func ownExecutable() (string, error) { return os.Executable() }

func ownProcessGroup() *syscall.SysProcAttr { return &syscall.SysProcAttr{Setpgid: true} }

// Only Linux lets a process adopt its descendants, so elsewhere one that leaves the program's process group is lost.

func adoptOrphans() error { return nil }

func killChildren() {}
