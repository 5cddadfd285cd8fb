package spool

import (
	"bytes"
	"crypto/rand"
	"errors"
	"io"
	"runtime"
	"testing"
	"time"
)

// A pager takes nothing until it is let go.
type pager struct {
	letGo chan struct{}
	taken bytes.Buffer
}

func (p *pager) Write(data []byte) (int, error) {
	<-p.letGo
	return p.taken.Write(data)
}

func randomBytes(length int) []byte {
	data := make([]byte, length)
	_, _ = rand.Read(data) // it never fails
	return data
}

// fillBeforeReading writes the data, and only then lets the pager go.
func fillBeforeReading(data []byte, slots int) (taken []byte, err error) {
	p := &pager{letGo: make(chan struct{})}
	err = write(p, func(w io.Writer) error {
		defer close(p.letGo)
		_, err := w.Write(data)
		return err
	}, slots, time.Millisecond)
	return p.taken.Bytes(), err
}

func TestAWriterFinishesBeforeItsReaderBegins(t *testing.T) {
	if runtime.GOOS == "linux" {
		t.Setenv("TMPDIR", "/missing")
	}
	data := randomBytes(20*slotBytes + 7)
	if taken, err := fillBeforeReading(data, maxSlots); err != nil || !bytes.Equal(taken, data) {
		t.Errorf("%d of %d bytes arrived (%v)", len(taken), len(data), err)
	}
}

func TestAFullSpoolWaitsOnlySoLong(t *testing.T) {
	data := randomBytes(20 * slotBytes)
	if taken, err := fillBeforeReading(data, 3); !errors.Is(err, errUnread) || !bytes.HasPrefix(data, taken) {
		t.Errorf("got %v", err)
	}
}

func TestSlotsAreUsedAgain(t *testing.T) {
	data := randomBytes(50*slotBytes + 7)
	fill := func(w io.Writer) error {
		_, err := w.Write(data)
		return err
	}
	var taken bytes.Buffer
	if err := write(&taken, fill, 2, time.Minute); err != nil || !bytes.Equal(taken.Bytes(), data) {
		t.Errorf("%d of %d bytes arrived (%v)", taken.Len(), len(data), err)
	}
	reader, writer := io.Pipe()
	reader.Close()
	if err := write(writer, fill, 2, time.Minute); !errors.Is(err, io.ErrClosedPipe) {
		t.Errorf("a reader that has left gives %v", err)
	}
}
