// Package export writes, reads and checks export files. They are a stored format, which every later release
// must read. It serves the queens command alone.
package export

import (
	"bufio"
	"compress/gzip"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"fmt"
	"hash"
	"io"

	"github.com/nqueens-batch/queens/internal/input"
	"github.com/nqueens-batch/queens/store"
)

const (
	formatName    = "queens-export"
	formatVersion = 1
)

// A fileLine is a line of an export file: the first, a record, the end of a batch, or the last.
type fileLine struct {
	Format  string `json:"format,omitempty"`
	Version int    `json:"version,omitempty"`
	store.Record
	EndOfBatch *endOfBatch `json:"end_of_batch,omitempty"`
	EndOfFile  *endOfFile  `json:"end_of_file,omitempty"`
}

type endOfBatch struct {
	// SHA256 is of the batch's records, without their line ends. It shows damage, not forgery.
	SHA256 string `json:"sha256"`
}

type endOfFile struct {
	Batches int `json:"batches"`
}

// A Writer writes an export file.
type Writer struct {
	out      *bufio.Writer
	zipper   *gzip.Writer // nil for a plain file
	checksum hash.Hash
	batches  int
}

// NewWriter starts a file. Nothing is complete until Close.
func NewWriter(w io.Writer, gzipped bool) *Writer {
	e := &Writer{checksum: sha256.New()}
	if gzipped {
		e.zipper, _ = gzip.NewWriterLevel(w, gzip.BestSpeed) // it fails only on an unknown level
		w = e.zipper
	}
	e.out = bufio.NewWriterSize(w, 64<<10)
	_, _ = e.write(fileLine{Format: formatName, Version: formatVersion}) // it is buffered, and a failure shows later
	return e
}

// encode refuses a line that could not be read again.
func encode(line fileLine) ([]byte, error) {
	text, err := json.Marshal(line)
	if err != nil {
		return nil, err
	}
	if len(text) >= maxLineBytes {
		return nil, fmt.Errorf("a batch's boards take more than %s, the most that an export file allows", input.ByteSize(maxLineBytes))
	}
	if err := checkLongLine(text); err != nil {
		return nil, fmt.Errorf("a batch is too large for an export file: %w", err)
	}
	return text, nil
}

func (e *Writer) write(line fileLine) ([]byte, error) {
	text, err := encode(line)
	if err != nil {
		return nil, err
	}
	_, _ = e.out.Write(text) // a failure shows again in the next write
	return text, e.out.WriteByte('\n')
}

// Add writes the next record of a batch.
func (e *Writer) Add(record store.Record) error {
	text, err := e.write(fileLine{Record: record})
	e.checksum.Write(text)
	return err
}

// EndBatch follows a batch's last record.
func (e *Writer) EndBatch() error {
	_, err := e.write(fileLine{EndOfBatch: &endOfBatch{hex.EncodeToString(e.checksum.Sum(nil))}})
	e.checksum.Reset()
	e.batches++
	return err
}

// Close writes the last line. It leaves the underlying writer open.
func (e *Writer) Close() error {
	_, _ = e.write(fileLine{EndOfFile: &endOfFile{e.batches}}) // a failure shows again in Flush
	if err := e.out.Flush(); err != nil || e.zipper == nil {
		return err
	}
	return e.zipper.Close()
}
