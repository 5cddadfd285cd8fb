package main

import (
	"cmp"
	"errors"
	"io"
	"os"
	"path/filepath"

	"github.com/google/renameio/v2"
	"github.com/spf13/cobra"

	"github.com/nqueens-batch/queens/internal/input"
	"github.com/nqueens-batch/queens/internal/spool"
)

// writeFile makes a file of what write gives, or sends that to standard output for "-". A file that
// exists is replaced only once write has succeeded.
func writeFile(cmd *cobra.Command, path string, write func(io.Writer) error) error {
	if path == "-" {
		return spool.Write(cmd.OutOrStdout(), write)
	}
	if existing, err := os.Stat(path); err == nil && !existing.Mode().IsRegular() {
		return writeInPlace(path, write)
	}
	target := path
	if linked, err := filepath.EvalSymlinks(path); err == nil {
		target = linked
	}
	file, err := renameio.NewPendingFile(target,
		renameio.WithTempDir(filepath.Dir(target)), renameio.WithPermissions(0o666), renameio.WithExistingPermissions())
	if err != nil {
		return cannotWrite(path, err)
	}
	defer func() { _ = file.Cleanup() }()
	if err := write(file); err != nil {
		return err
	}
	return file.CloseAtomicallyReplace()
}

// writeInPlace is for a pipe or a device, which must not be replaced.
func writeInPlace(path string, write func(io.Writer) error) error {
	file, err := os.OpenFile(path, os.O_WRONLY, 0)
	if err != nil {
		return cannotWrite(path, err)
	}
	defer file.Close()
	return spool.Write(file, write)
}

func cannotWrite(path string, err error) error {
	return input.Errorf("cannot write %s: %w", input.DisplayName(path), cmp.Or(errors.Unwrap(err), err))
}
