package spool

import (
	"fmt"
	"os"
)

// TempFile makes a file that has no name, and lasts until it is closed. It lies in
// the temporary folder, or in memory if that cannot be written, as in a container.
func TempFile() (*os.File, error) {
	file, err := os.CreateTemp("", "queens-")
	if err == nil {
		_ = os.Remove(file.Name()) // at worst, it stays behind
		return file, nil
	}
	file, memoryErr := fileInMemory()
	if memoryErr != nil {
		return nil, fmt.Errorf("cannot make a temporary file (%w): set TMPDIR to a folder that can be written", err)
	}
	return file, nil
}
