package input

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"
)

// Lines reads a text file of any size, line by line, with any kind of line end. It skips blank lines.
type Lines struct {
	scanner *bufio.Scanner
	limit   int
	number  int
	// afterCR is set if the last line ended in CR, so that an LF which follows belongs to it.
	afterCR bool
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
	rest := data[used:]
	line, _, endsInLF := bytes.Cut(rest, []byte{'\n'})
	line, _, endsInCR := bytes.Cut(line, []byte{'\r'})
	switch {
	case endsInLF || endsInCR:
		l.afterCR = endsInCR
		return used + len(line) + 1, line, nil
	case atEOF && len(rest) > 0:
		return len(data), rest, nil
	default:
		return 0, nil, nil
	}
}

// Next moves to the next line. It returns false at the end of the file, or after an error.
func (l *Lines) Next() bool {
	for l.scanner.Scan() {
		l.number++
		if len(bytes.TrimSpace(l.Text())) > 0 {
			return true
		}
	}
	if l.scanner.Err() != nil {
		l.number++
	}
	return false
}

// Text is the line without the spaces round it. It is valid until Next is called.
func (l *Lines) Text() []byte { return bytes.Trim(l.scanner.Bytes(), " ") }

// Number counts from 1, and counts blank lines too.
func (l *Lines) Number() int { return l.number }

// Err says why Next returned false, unless the file simply ended.
func (l *Lines) Err() error {
	if err := l.scanner.Err(); !errors.Is(err, bufio.ErrTooLong) {
		return err
	}
	return fmt.Errorf("the line is longer than the limit of %s", ByteSize(float64(l.limit)))
}
