package main

import (
	"cmp"
	"crypto/rand"
	"errors"
	"io"
	"os"
	"path/filepath"

	"github.com/spf13/cobra"

	"github.com/nqueens-batch/queens/internal/input"
)

// writeFile makes a file of what write gives, or sends that to standard output for "-". A file that
// exists is replaced only once write has succeeded.
func writeFile(cmd *cobra.Command, path string, write func(io.Writer) error) error {
	if path == "-" {
		return write(cmd.OutOrStdout())
	}
	cannotWrite := func(err error) error {
		return input.Errorf("cannot write %s: %w", input.DisplayName(path), cmp.Or(errors.Unwrap(err), err))
	}
	existing, _ := os.Stat(path)
	if existing != nil && !existing.Mode().IsRegular() { // a pipe or a device must not be replaced
		file, err := os.OpenFile(path, os.O_WRONLY, 0)
		if err != nil {
			return cannotWrite(err)
		}
		return cmp.Or(write(file), file.Close())
	}
	linked, _ := filepath.EvalSymlinks(path)
	target := cmp.Or(linked, path)
	file, err := os.Create(filepath.Join(filepath.Dir(target), ".queens-"+rand.Text()))
	if err != nil {
		return cannotWrite(err)
	}
	defer os.Remove(file.Name())
	if existing != nil {
		_ = file.Chmod(existing.Mode()) // some file systems have no modes
	}
	if err := cmp.Or(write(file), file.Sync(), file.Close()); err != nil {
		return err
	}
	return os.Rename(file.Name(), target)
}
