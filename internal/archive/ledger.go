package archive

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"
	"strconv"
	"unique"

	"github.com/nqueens-batch/queens/internal/input"
	"github.com/nqueens-batch/queens/internal/render"
	"github.com/nqueens-batch/queens/solver"
	"github.com/nqueens-batch/queens/store"
)

// maxLedgerLines is the most shards in a batch.
const maxLedgerLines = 5_000_000

// A Subject says what a ledger is of. In a file from release 1, some or all of it is missing.
type Subject struct {
	N      int         `json:"n"`
	Method solver.Name `json:"method"`
	Goal   solver.Goal `json:"goal"`
	// Board is empty for the empty board.
	Board string `json:"board,omitempty"`
	// Covers is the units that the ledger's job was to count.
	Covers *Units `json:"covers,omitempty"`
}

// Units is a [solver.Range] as ledgers write it.
type Units struct {
	First int64 `json:"first_unit"`
	Last  int64 `json:"last_unit"`
}

func (u Units) String() string { return fmt.Sprintf("%d-%d", u.First, u.Last) }

// A LedgerFile is what a ledger file holds.
type LedgerFile struct {
	Subject
	// Lines are those of the finished shards, in the file's order.
	Lines []LedgerLine
}

// A LedgerLine is a shard, and its line in the file. That is 0 in JSON.
type LedgerLine struct {
	store.Entry
	Line int
}

// ShardFields give seconds to that many decimal places, or with -1 unrounded.
func ShardFields(places int) []render.Field[store.Entry] {
	return []render.Field[store.Entry]{
		render.Right("shard", func(s store.Entry) string { return render.Int(s.Shard) }),
		render.Right("first_unit", func(s store.Entry) string { return render.Int(s.FirstUnit) }),
		render.Right("last_unit", func(s store.Entry) string { return render.Int(s.LastUnit) }),
		render.Right("subtotal", func(s store.Entry) string { return s.Subtotal.String() }),
		render.Right("cpu_seconds", func(s store.Entry) string {
			return render.If(!s.Subtotal.Absent(), strconv.FormatFloat(s.CPUSeconds, 'f', places, 64))
		}),
		render.Left("worker", func(s store.Entry) string { return s.Worker }),
		render.Left("cpu", func(s store.Entry) string { return s.CPU }),
		render.Left("kernel", func(s store.Entry) string { return string(s.Kernel) }),
		render.Left("build", func(s store.Entry) string { return s.Build }),
		render.Right("confirmed", func(s store.Entry) string { return render.Int(s.Confirmed) }),
	}
}

// WriteLedgerCSV starts a ledger file. Every line repeats the subject, so that the lines can be sorted or cut out.
func WriteLedgerCSV(w io.Writer, subject Subject) render.Stream[store.Entry] {
	always := func(title, value string) render.Field[store.Entry] {
		return render.Left(title, func(store.Entry) string { return value })
	}
	return render.StreamCSV(w, append(ShardFields(-1),
		always("n", render.Int(subject.N)), always("method", string(subject.Method)), always("goal", string(subject.Goal)), always("board", subject.Board),
		always("covers_first_unit", render.Int(subject.Covers.First)), always("covers_last_unit", render.Int(subject.Covers.Last))))
}

// ReadLedger reads a ledger in CSV or JSON. The name is for errors.
func ReadLedger(file io.Reader, name string) (LedgerFile, error) {
	text := bufio.NewReader(input.Decode(file))
	start, err := text.Peek(100)
	if err != nil && !errors.Is(err, io.EOF) {
		return LedgerFile{}, input.CannotRead(name, err)
	}
	read := readLedgerCSV
	switch {
	case bytes.Contains(start, []byte(`"queens-export"`)):
		return LedgerFile{}, input.InFile(name, errors.New("this is an export file, not a ledger: `queens import` reads it"))
	case bytes.HasPrefix(start, []byte("\x1f")):
		return LedgerFile{}, input.InFile(name, errors.New("this file is compressed: unzip a ledger first, or give an export file to `queens import`"))
	case bytes.HasPrefix(bytes.TrimSpace(start), []byte("{")):
		read = readLedgerJSON
	}
	var ledger LedgerFile
	err = read(text, &ledger)
	return ledger, input.InFile(name, err)
}

// add keeps the shard if it is finished.
func (f *LedgerFile) add(shard store.Entry, line int) error {
	switch {
	case shard.FirstUnit < 0 || shard.FirstUnit > shard.LastUnit:
		return fmt.Errorf("units %d-%d are not a range", shard.FirstUnit, shard.LastUnit)
	case len(f.Lines) == maxLedgerLines:
		return fmt.Errorf("a ledger file holds at most %d shards", maxLedgerLines)
	case !shard.Subtotal.Absent():
		// These are the same on many lines, and each would otherwise keep its whole line in memory.
		shard.Worker, shard.CPU, shard.Build, shard.Kernel = shared(shard.Worker), shared(shard.CPU), shared(shard.Build), shared(shard.Kernel)
		f.Lines = append(f.Lines, LedgerLine{shard, line})
	}
	return nil
}

func shared[Text ~string](text Text) Text { return unique.Make(text).Value() }
