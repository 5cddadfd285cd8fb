package local

import (
	"fmt"
	"syscall"
)

// About what a new database needs. With less, an old one may have no room for its next log file either.
const (
	neededBytes = 64 << 20
	neededFiles = 2000
)

// BlameFullDisk adds to an error of starting up that the home's disk is full, if it is.
// The servers cannot be relied on to say so, since their log is on that disk too.
func BlameFullDisk(home string, err error) error {
	var disk syscall.Statfs_t
	if err == nil || syscall.Statfs(home, &disk) != nil {
		return err
	}
	fewBytes := disk.Blocks > 0 && disk.Bavail*uint64(disk.Bsize) < neededBytes
	fewFiles := disk.Files > 0 && disk.Ffree < neededFiles
	if !fewBytes && !fewFiles {
		return err
	}
	return fmt.Errorf("the disk of %q is full: make room for %d MB and %d files, or set QUEENS_HOME to another disk: %w",
		home, neededBytes>>20, neededFiles, err)
}
