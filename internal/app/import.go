package app

import (
	"context"
	"fmt"
	"io"
	"os"

	"github.com/nqueens-batch/queens/internal/export"
	"github.com/nqueens-batch/queens/internal/input"
	"github.com/nqueens-batch/queens/solver"
	"github.com/nqueens-batch/queens/store"
)

// An ImportedBatch is a batch of an export file, and the ids that it has here.
type ImportedBatch struct {
	File string `json:"file"`
	store.ImportedBatch
}

// Import adds the batches of export files. It reads every file through before it connects, so that
// a bad file adds nothing. The path "-" is standard input.
func Import(ctx context.Context, config Config, paths []string, stdin io.Reader, report func(ImportedBatch) error) error {
	var files []exportFile
	for _, path := range paths {
		file, err := openExportFile(path, stdin)
		if err != nil {
			return err
		}
		defer file.Close()
		files = append(files, file)
		err = file.read(config.Methods, func(_ store.BatchRecord, read export.ReadRecords) error {
			return read(func(store.Record) error { return ctx.Err() })
		})
		if err != nil {
			return err
		}
	}
	a, err := Open(ctx, config)
	if err != nil {
		return err
	}
	defer a.Close()
	for _, file := range files {
		err := file.read(config.Methods, func(batch store.BatchRecord, read export.ReadRecords) error {
			imported, err := a.store.Import(ctx, batch, read)
			if err != nil {
				return fmt.Errorf("%w; importing the file again adds the batches that are still missing", err)
			}
			return report(ImportedBatch{file.name, imported})
		})
		if err != nil {
			return err
		}
	}
	return nil
}

// An exportFile can be read more than once.
type exportFile struct {
	*os.File
	name string
}

// openExportFile copies a pipe to a temporary file.
func openExportFile(path string, stdin io.Reader) (exportFile, error) {
	source, name, err := input.Open(path, stdin)
	if err != nil {
		return exportFile{}, err
	}
	if file, ok := source.(*os.File); ok {
		if info, err := file.Stat(); err == nil && info.Mode().IsRegular() {
			return exportFile{file, name}, nil
		}
	}
	defer source.Close()
	copied, err := os.CreateTemp("", "queens-import-")
	if err != nil {
		return exportFile{}, err
	}
	_ = os.Remove(copied.Name()) // it lasts until it is closed
	if _, err := io.Copy(copied, source); err != nil {
		copied.Close()
		return exportFile{}, input.CannotRead(name, err)
	}
	return exportFile{copied, name}, nil
}

func (f exportFile) read(methods []solver.Method, visit func(store.BatchRecord, export.ReadRecords) error) error {
	if _, err := f.Seek(0, io.SeekStart); err != nil {
		return input.CannotRead(f.name, err)
	}
	return export.Read(f, f.name, methods, visit)
}
