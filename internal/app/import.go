package app

import (
	"context"
	"fmt"
	"io"
	"os"

	"github.com/nqueens-batch/queens/internal/export"
	"github.com/nqueens-batch/queens/internal/input"
	"github.com/nqueens-batch/queens/internal/spool"
	"github.com/nqueens-batch/queens/solver"
	"github.com/nqueens-batch/queens/store"
)

// An ImportedBatch is a batch of an export file, and the ids that it has here.
type ImportedBatch struct {
	File string `json:"file"`
	store.ImportedBatch
}

// Err is not nil if the batch was here already, but with another answer.
func (b ImportedBatch) Err() error {
	if b.Differs == nil {
		return nil
	}
	return fmt.Errorf("job %d of %s has another answer than its copy here, job %d, so one of them has been changed: to take the file's, delete batch %d and import again",
		b.Differs.From, input.DisplayName(b.File), b.Differs.To, b.To)
}

// Import adds the batches of export files. It reads every file through before it connects, so that
// a bad file adds nothing. The path "-" is standard input.
func Import(ctx context.Context, config Config, paths []string, stdin io.Reader, report func(ImportedBatch) error) error {
	var files []exportFile
	for _, path := range paths {
		file, err := checkExportFile(ctx, path, stdin, config.Methods)
		if err != nil {
			return err
		}
		defer file.Close()
		files = append(files, file)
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

// checkExportFile reads a file through. It copies a pipe to a temporary file, but only as far as it is sound.
func checkExportFile(ctx context.Context, path string, stdin io.Reader, methods []solver.Method) (exportFile, error) {
	source, name, err := input.Open(path, stdin)
	if err != nil {
		return exportFile{}, err
	}
	file, isFile := source.(*os.File)
	var content io.Reader = source
	if !isFile || !isRegular(file) {
		defer source.Close()
		file, err = spool.TempFile()
		if err != nil {
			return exportFile{}, err
		}
		content = io.TeeReader(source, pipeCopy{file})
	}
	err = export.Read(content, name, methods, func(_ store.BatchRecord, read export.ReadRecords) error {
		return read(func(store.Record) error { return ctx.Err() })
	})
	if err != nil {
		file.Close()
		return exportFile{}, err
	}
	return exportFile{file, name}, nil
}

func isRegular(file *os.File) bool {
	info, err := file.Stat()
	return err == nil && info.Mode().IsRegular()
}

// A pipeCopy names the cause of a failed write, which shows as a failed read of the pipe.
type pipeCopy struct{ file *os.File }

func (c pipeCopy) Write(p []byte) (int, error) {
	n, err := c.file.Write(p)
	if err != nil {
		return n, fmt.Errorf("no copy of it can be kept (%w): name a file, or set TMPDIR to a folder with more room", err)
	}
	return n, nil
}

func (f exportFile) read(methods []solver.Method, visit func(store.BatchRecord, export.ReadRecords) error) error {
	if _, err := f.Seek(0, io.SeekStart); err != nil {
		return input.CannotRead(f.name, err)
	}
	return export.Read(f, f.name, methods, visit)
}
