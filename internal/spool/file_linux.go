package spool

import (
	"os"

	"golang.org/x/sys/unix"
)

func fileInMemory() (*os.File, error) {
	descriptor, err := unix.MemfdCreate("queens", unix.MFD_CLOEXEC)
	if err != nil {
		return nil, err
	}
	return os.NewFile(uintptr(descriptor), "a temporary file in memory"), nil
}
