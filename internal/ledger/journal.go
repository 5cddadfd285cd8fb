package ledger

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"syscall"
	"time"

	"github.com/nqueens-batch/queens/internal/input"
	"github.com/nqueens-batch/queens/internal/render"
	"github.com/nqueens-batch/queens/solver"
)

// A journal is a ledger file that a count adds to. One process has it at a time.
type journal struct {
	file    *os.File
	subject Subject
	join    *Join
	// end is where the next line goes. What lies after it is torn.
	end int64
	// lead goes before the next line: the header of a new file, or the line end that an editor left out.
	lead string
	// readOnly says why no line can be added. It does not matter if the file is finished.
	readOnly error
}

// openJournal waits until no other process has the file, and then reads it into the join. It changes nothing in it.
func openJournal(ctx context.Context, path string, subject Subject, join *Join, show func(Progress)) (*journal, error) {
	j := &journal{subject: subject, join: join}
	if err := j.open(path); err != nil {
		return nil, err
	}
	err := j.lock(ctx, show)
	if err == nil {
		err = j.read(ctx)
	}
	if err != nil {
		j.close()
		return nil, err
	}
	return j, nil
}

func (j *journal) open(path string) error {
	if info, err := os.Stat(path); path == "-" || err == nil && !info.Mode().IsRegular() {
		return input.Errorf("%s is not a plain file, which a count needs in order to go on: name one, such as part.csv",
			input.DisplayName(path))
	}
	err := os.MkdirAll(filepath.Dir(path), 0o777)
	if err == nil {
		j.file, err = os.OpenFile(path, os.O_RDWR|os.O_CREATE, 0o666)
	}
	if err == nil {
		return nil
	}
	j.readOnly = input.Errorf("%w", cannotWrite(path, err))
	j.file, err = os.Open(path)
	if err != nil {
		return j.readOnly
	}
	return nil
}

func cannotWrite(path string, err error) error {
	return fmt.Errorf("cannot write %s: %w", input.DisplayName(path), cmp.Or(errors.Unwrap(err), err))
}

// lock waits, since a job that was queued again may start before the old one has died.
func (j *journal) lock(ctx context.Context, show func(Progress)) error {
	const pollInterval = 100 * time.Millisecond
	name, how := input.DisplayName(j.file.Name()), syscall.LOCK_EX
	if j.readOnly != nil {
		how = syscall.LOCK_SH // NFS gives no other lock on a file that is open for reading
	}
	for {
		err := syscall.Flock(int(j.file.Fd()), how|syscall.LOCK_NB)
		if err == nil {
			return nil
		}
		if !errors.Is(err, syscall.EWOULDBLOCK) && !errors.Is(err, syscall.EINTR) {
			return fmt.Errorf("cannot lock %s: %w: put it on a file system that has flock", name, err)
		}
		show(Progress{Waiting: "waiting for another process, which is adding to " + name})
		select {
		case <-ctx.Done():
			return context.Cause(ctx)
		case <-time.After(pollInterval):
		}
	}
}

// read takes the file as it is if it can, and otherwise without what follows its last line end.
func (j *journal) read(ctx context.Context) error {
	size, tail, err := j.tail()
	if err != nil {
		return input.CannotRead(j.file.Name(), err)
	}
	// A machine that crashes may leave NULs where its last write was to go.
	if size == int64(len(tail)) && strings.HasPrefix(csvHeader, strings.TrimRight(tail, "\x00")) {
		j.lead = csvHeader + "\n"
		return nil
	}
	j.end = size
	found, err := j.readUpToEnd(ctx)
	switch {
	case tail == "":
	case err == nil:
		j.lead = "\n"
	case int64(len(tail)) < size && !wholeLineEnd.MatchString(tail):
		j.end -= int64(len(tail))
		found, err = j.readUpToEnd(ctx)
	}
	if err != nil {
		return err
	}
	return j.adopt(found)
}

// wholeLineEnd finds the checksum that ends a line which is not torn.
var wholeLineEnd = regexp.MustCompile(`\bck[0-9a-f]{8}[" ]*$`)

// tail gives the file's size, and what follows its last line end. That is empty if it is too long for a torn line.
func (j *journal) tail() (size int64, tail string, err error) {
	size, err = j.file.Seek(0, io.SeekEnd)
	if err != nil {
		return 0, "", err
	}
	last := make([]byte, min(size, maxRowBytes))
	if _, err := j.file.ReadAt(last, size-int64(len(last))); err != nil {
		return 0, "", err
	}
	last = last[bytes.LastIndexAny(last, "\r\n")+1:]
	if len(last) == maxRowBytes {
		return size, "", nil
	}
	return size, string(last), nil
}

func (j *journal) readUpToEnd(ctx context.Context) (*Join, error) {
	found := &Join{Methods: append(solver.Methods(), j.join.Methods...)}
	text := input.Interruptible{Context: ctx, Source: io.NewSectionReader(j.file, 0, j.end)}
	return found, found.AddFile(text, j.file.Name())
}

// adopt takes the file's lines for the count's own, if it is of the same count.
func (j *journal) adopt(found *Join) error {
	name := input.DisplayName(j.file.Name())
	if found.Joined != nil {
		if theirs, ours := found.Joined.describe(), j.subject.describe(); theirs != ours {
			return input.Errorf("%s is of another count: it has %s, not %s: name another file", name, theirs, ours)
		}
		*j.join = *found
	}
	start := make([]byte, 1)
	if _, err := j.file.ReadAt(start, 0); err != nil {
		return input.CannotRead(j.file.Name(), err)
	}
	if isUTF16 := start[0] >= 0xfe; isUTF16 || found.header != csvHeader {
		j.readOnly = input.Errorf("%s is not in the form that count adds to: "+
			"`queens ledger FILE --format csv` writes a copy that is", name)
	}
	return nil
}

// add returns once the line is on the disk.
func (j *journal) add(entry Entry) error {
	if err := j.join.add(j.subject, entry); err != nil {
		return err
	}
	entry.Checksum = j.subject.checksum(entry)
	var table strings.Builder
	if err := render.WriteCSV(&table, []Entry{entry}, csvFields(j.subject)); err != nil {
		return err
	}
	_, line, _ := strings.Cut(table.String(), "\n")
	if err := j.write(j.lead + line); err != nil {
		return cannotWrite(j.file.Name(), err)
	}
	j.lead = ""
	return nil
}

func (j *journal) write(text string) error {
	if err := j.file.Truncate(j.end); err != nil {
		return err
	}
	if _, err := j.file.WriteAt([]byte(text), j.end); err != nil {
		return err
	}
	j.end += int64(len(text))
	return j.file.Sync()
}

// close gives up the lock. Every line has been flushed by then, so its error does not matter.
func (j *journal) close() { _ = j.file.Close() }
