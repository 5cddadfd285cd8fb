// Package spool keeps data in a temporary file until its reader is ready. It serves the queens command alone.
package spool

import (
	"bufio"
	"cmp"
	"errors"
	"fmt"
	"io"
	"os"
	"time"
)

const (
	// The file is made of slots, which are used again once they have been passed on.
	slotBytes = 64 << 10
	maxSlots  = 1 << 30 / slotBytes
	// longestWait is for a reader that has left the whole file unread.
	longestWait = 30 * time.Second
)

var errUnread = errors.New("the output is cut short, because 1 GiB of it lay unread for 30 s: send it to a file")

// Write sends what fill writes to w, and lets fill run up to 1 GiB ahead. So a pager that waits
// for its user does not keep a query running. Write returns once w has taken everything.
func Write(w io.Writer, fill func(io.Writer) error) error {
	return write(w, fill, maxSlots, longestWait)
}

func write(w io.Writer, fill func(io.Writer) error, slots int, wait time.Duration) error {
	file, err := TempFile()
	if err != nil {
		return err
	}
	defer file.Close()
	s := &spool{file: file, wait: wait, filled: make(chan piece, slots), free: make(chan int64, slots), drained: make(chan struct{})}
	go func() {
		s.drainErr = s.drain(w)
		close(s.drained)
	}()
	buffered := bufio.NewWriterSize(s, slotBytes)
	fillErr := fill(buffered)
	flushErr := buffered.Flush()
	close(s.filled)
	<-s.drained
	return cmp.Or(fillErr, flushErr, s.drainErr)
}

type spool struct {
	file  *os.File
	slots int
	wait  time.Duration
	// filled are the pieces that wait for the reader, in order, and free the offsets of the slots that it has emptied.
	filled chan piece
	free   chan int64
	// drained is closed once drainErr is set.
	drained  chan struct{}
	drainErr error
}

type piece struct {
	offset int64
	length int
}

func (s *spool) Write(p []byte) (written int, err error) {
	for written < len(p) {
		offset, err := s.takeSlot()
		if err != nil {
			return written, err
		}
		length, err := s.file.WriteAt(p[written:min(written+slotBytes, len(p))], offset)
		if err != nil {
			return written, fmt.Errorf("cannot keep the output for its reader: %w", err)
		}
		s.filled <- piece{offset, length}
		written += length
	}
	return written, nil
}

// takeSlot makes the file longer only if no slot is free.
func (s *spool) takeSlot() (offset int64, err error) {
	select {
	case <-s.drained:
		return 0, s.drainErr
	default:
	}
	if len(s.free) == 0 && s.slots < cap(s.free) {
		s.slots++
		return int64(s.slots-1) * slotBytes, nil
	}
	select {
	case offset := <-s.free:
		return offset, nil
	case <-s.drained:
		return 0, s.drainErr
	case <-time.After(s.wait):
		return 0, errUnread
	}
}

func (s *spool) drain(w io.Writer) error {
	buffer := make([]byte, slotBytes)
	for p := range s.filled {
		if _, err := s.file.ReadAt(buffer[:p.length], p.offset); err != nil {
			return err
		}
		s.free <- p.offset
		if _, err := w.Write(buffer[:p.length]); err != nil {
			return err
		}
	}
	return nil
}
