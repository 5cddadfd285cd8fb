package ledger

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"

	"github.com/nqueens-batch/queens/internal/input"
)

func notALedger(since string) error {
	return fmt.Errorf("this is not a ledger, since %s: `queens ledger JOB --format csv` writes one", since)
}

// AddFile adds a ledger in CSV or JSON.
func (j *Join) AddFile(file io.Reader, name string) error {
	const readBytes = 64 << 10 // a read that can be interrupted has a cost of its own
	text := bufio.NewReader(input.Decode(bufio.NewReaderSize(file, readBytes)))
	start, err := text.Peek(100)
	switch {
	case err != nil && !errors.Is(err, io.EOF):
		return input.CannotRead(name, err)
	case len(start) == 0: // as a count leaves it that was killed in its first shard
		return nil
	case bytes.Contains(start, []byte(`"queens-export"`)):
		return input.InFile(name, errors.New("this is an export file, not a ledger: `queens import` reads it"))
	case bytes.HasPrefix(start, []byte("\x1f")):
		return input.InFile(name, errors.New("this file is compressed: unzip a ledger first, or give an export file to `queens import`"))
	case bytes.HasPrefix(bytes.TrimSpace(start), []byte("{")):
		return j.addSource(name, func() error { return input.InFile(name, j.readJSON(text)) })
	default:
		return j.addSource(name, func() error { return input.InFile(name, j.readCSV(text)) })
	}
}
