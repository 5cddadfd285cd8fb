package export

import (
	"bufio"
	"bytes"
	"compress/gzip"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"errors"
	"fmt"
	"hash"
	"io"
	"strings"
	"unicode"

	"github.com/nqueens-batch/queens/internal/input"
	"github.com/nqueens-batch/queens/solver"
	"github.com/nqueens-batch/queens/store"
)

// ReadRecords passes the rest of a batch's records to add, each once it has been checked. Solutions come whole. It
// returns nil only if the batch is complete and sound, so nothing that it passed may be kept before that.
type ReadRecords = func(add func(store.Record) error) error

// Read reads an export file, gzipped or not, or several that were joined end to end. It calls visit for each
// batch, and visit must call read once. The name is for errors, and the methods are for checking the jobs.
func Read(file io.Reader, name string, methods []solver.Method, visit func(batch store.BatchRecord, read ReadRecords) error) error {
	buffered := bufio.NewReader(file)
	file = buffered
	if start, _ := buffered.Peek(2); string(start) == "\x1f\x8b" {
		unzipped, err := gzip.NewReader(buffered)
		if err != nil {
			return input.InFile(name, input.AtLine(1, "the file is cut short or damaged: %w", err))
		}
		file = unzipped
	}
	r := &reader{name: name, methods: methods, lines: input.NewLines(file, maxLineBytes), checksum: sha256.New()}
	r.lines.CheckStart = checkLongLine
	for first := true; ; first = false {
		header, err := r.next()
		switch {
		case errors.Is(err, errCutShort) && r.lines.Err() == nil && !first:
			return nil
		case errors.Is(err, errNotJSON) && first, err == nil && header.Format != formatName:
			return r.refuse("this is not the first line of an export file, which `queens export` writes")
		case err != nil:
			return err
		case header.Version < 1:
			return r.refuse("the file's version is missing")
		case header.Version > formatVersion:
			return r.refuse("the file has version %d, and this release reads up to version %d: upgrade queens", header.Version, formatVersion)
		}
		if err := r.readBatches(visit); err != nil {
			return err
		}
	}
}

var (
	errCutShort = errors.New("the file is cut short")
	errNotJSON  = errors.New("the line is cut short or damaged")
)

type reader struct {
	name     string
	methods  []solver.Method
	lines    *input.Lines
	checksum hash.Hash
}

// refuse is the error for a mistake that shows on the current line.
func (r *reader) refuse(format string, args ...any) error {
	return input.InFile(r.name, input.AtLine(max(r.lines.Number(), 1), format, args...))
}

// nextText reads the next line that is not blank.
func (r *reader) nextText() ([]byte, error) {
	const maxBlankBytes = 1 << 20
	for blank := 0; r.lines.Next(); {
		text := r.lines.Text()
		if len(bytes.TrimSpace(text)) > 0 {
			return text, nil
		}
		blank += 1 + r.lines.Length()
		if blank > maxBlankBytes {
			return nil, r.refuse("the file is damaged: it has more than %s of blank lines in a row", input.ByteSize(maxBlankBytes))
		}
	}
	if err := r.lines.Err(); err != nil {
		return nil, r.refuse("the file is cut short or damaged: %w", err)
	}
	return nil, r.refuse("%w: it ends before its end_of_file line", errCutShort)
}

func (r *reader) next() (line fileLine, err error) {
	text, err := r.nextText()
	if err != nil {
		return line, err
	}
	if err := checkLongLine(text); err != nil {
		return line, r.refuse("the line is damaged: %w", err)
	}
	if err := json.Unmarshal(text, &line); err != nil {
		if wrong, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
			err = fmt.Errorf("%s cannot be the %s", input.Quote(strings.TrimPrefix(wrong.Field, "Record.")), input.Shorten(wrong.Value, 40))
		}
		return line, r.refuse("%w: %s", errNotJSON, printableCause(err))
	}
	nul := []byte(`\u0000`)
	if bytes.Contains(text, nul) && bytes.Contains(bytes.ReplaceAll(text, []byte(`\\`), nil), nul) {
		return line, r.refuse("its text holds a NUL character, which cannot be stored")
	}
	if line.kinds() != 1 {
		return line, r.refuse("the line is damaged: it must hold one batch, job, shard or list of solutions, or end a batch or the file")
	}
	return line, nil
}

// printableCause is for a decoder's error, which may repeat any part of the file.
func printableCause(err error) string {
	return strings.Map(func(r rune) rune {
		if !unicode.IsPrint(r) {
			return '?'
		}
		return r
	}, input.Shorten(err.Error(), 200))
}

// kinds counts the kinds of line that l could be.
func (l fileLine) kinds() (kinds int) {
	for _, is := range [...]bool{l.Format != "", l.Batch != nil, l.Job != nil, l.Shard != nil, l.Solutions != nil, l.EndOfBatch != nil, l.EndOfFile != nil} {
		if is {
			kinds++
		}
	}
	return kinds
}

// readBatches reads up to the end_of_file line.
func (r *reader) readBatches(visit func(store.BatchRecord, ReadRecords) error) error {
	for batches := 0; ; batches++ {
		line, err := r.next()
		switch {
		case err != nil:
			return err
		case line.EndOfFile != nil && line.EndOfFile.Batches != batches:
			return r.refuse("the file is damaged: it should have %d batches, but has %d", line.EndOfFile.Batches, batches)
		case line.EndOfFile != nil:
			return nil
		case line.Batch == nil:
			return r.refuse("the file is damaged: a batch or the end_of_file line should come here")
		}
		checker, err := newBatchChecker(*line.Batch, r.methods)
		if err != nil {
			return r.refuse("%w", err)
		}
		if _, err := encode(line); err != nil {
			return r.refuse("it could not be exported again: %w", err)
		}
		if err := visit(*line.Batch, func(add func(store.Record) error) error { return r.readRecords(checker, add) }); err != nil {
			return err
		}
	}
}

// readRecords begins on the batch's own line.
func (r *reader) readRecords(checker *batchChecker, add func(store.Record) error) error {
	r.checksum.Reset()
	firstLine := r.lines.Number()
	for {
		r.checksum.Write(r.lines.Text())
		line, err := r.next()
		switch {
		case err != nil:
			return err
		case line.EndOfBatch != nil:
			return r.endBatch(checker, firstLine, line.EndOfBatch.SHA256)
		case line.Job == nil && line.Shard == nil && line.Solutions == nil:
			return r.refuse("the file is damaged: the batch on line %d has no end_of_batch line", firstLine)
		}
		record, err := checker.check(line.Record)
		if err != nil {
			return r.refuse("%w", err)
		}
		if record.Job == nil && record.Shard == nil && len(record.Solutions) == 0 {
			continue // it is only the start of a huge solution
		}
		if err := add(record); err != nil {
			return err
		}
	}
}

func (r *reader) endBatch(checker *batchChecker, firstLine int, checksum string) error {
	if err := checker.endJob(); err != nil {
		return r.refuse("%w", err)
	}
	if checksum != "" && checksum != hex.EncodeToString(r.checksum.Sum(nil)) {
		return r.refuse("the file is damaged: lines %d to %d do not match their checksum. If you changed them on purpose, remove \"sha256\" from this line",
			firstLine, r.lines.Number()-1)
	}
	return nil
}
