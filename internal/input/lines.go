package input

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"
	"math/bits"
)

// Lines reads a text file of any size, line by line, with any kind of line end.
type Lines struct {
	// CheckStart, if it is set, sees the start of a long line each time that has doubled. Its error ends the reading.
	CheckStart func(start []byte) error

	scanner *bufio.Scanner
	limit   int
	number  int
	// afterCR is set if the last line ended in CR, so that an LF which follows belongs to it.
	afterCR bool
	// searched is how much of an unfinished line is known to hold no line end. It keeps a long line from being searched again and again.
	searched int
}

// NewLines starts to read a file whose lines must be shorter than the limit, in bytes.
func NewLines(r io.Reader, limit int) *Lines {
	l := &Lines{scanner: bufio.NewScanner(Decode(r)), limit: limit}
	l.scanner.Buffer(make([]byte, min(limit, 64<<10)), limit)
	l.scanner.Split(l.split)
	return l
}

func (l *Lines) split(data []byte, atEOF bool) (used int, line []byte, err error) {
	if l.afterCR && len(data) > 0 && data[0] == '\n' {
		used = 1
	}
	l.searched = max(l.searched, used)
	found := bytes.IndexAny(data[l.searched:], "\n\r\x00")
	switch end := l.searched + found; {
	case found >= 0 && data[end] == 0:
		return 0, nil, errNotText
	case found >= 0:
		l.searched, l.afterCR = 0, data[end] == '\r'
		return end + 1, data[used:end], nil
	case atEOF && len(data) > used:
		l.searched = 0
		return len(data), data[used:], nil
	default:
		hasDoubled := bits.Len(uint(len(data))) > bits.Len(uint(l.searched))
		l.searched = len(data)
		if hasDoubled && l.CheckStart != nil {
			return 0, nil, l.CheckStart(data[used:])
		}
		return 0, nil, nil
	}
}

// Next moves to the next line. It returns false at the end of the file, or after an error.
func (l *Lines) Next() bool {
	found := l.scanner.Scan()
	if found || l.scanner.Err() != nil {
		l.number++
	}
	return found
}

// Text is the line without the spaces round it. It is valid until Next is called.
func (l *Lines) Text() []byte { return bytes.Trim(l.scanner.Bytes(), " ") }

// Length is that of the line in bytes, with the spaces round it.
func (l *Lines) Length() int { return len(l.scanner.Bytes()) }

// Number counts from 1, and counts blank lines too.
func (l *Lines) Number() int { return l.number }

// Err says why Next returned false, unless the file simply ended.
func (l *Lines) Err() error {
	if err := l.scanner.Err(); !errors.Is(err, bufio.ErrTooLong) {
		return err
	}
	return fmt.Errorf("the line is longer than the limit of %s", ByteSize(float64(l.limit)))
}
