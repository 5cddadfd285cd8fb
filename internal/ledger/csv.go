package ledger

import (
	"bytes"
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"regexp"
	"slices"
	"strings"

	"github.com/nqueens-batch/queens/internal/input"
	"github.com/nqueens-batch/queens/internal/render"
)

const (
	maxRowBytes = 64 << 10
	// maxTitleLines makes a reader give up early on a file that is no ledger.
	maxTitleLines = 100
	// maxBytesAboveHeader has room for a full spreadsheet whose header was sorted to the end.
	maxBytesAboveHeader = 256 << 20
)

// readCSV finds each column by its name. The header may stand anywhere, as it does after
// a sort. It may also come again, as it does in files that were joined end to end.
func (c *contents) readCSV(text io.Reader) error {
	source := &plainLines{lines: input.NewLines(text, maxRowBytes)}
	rows, columns, err := startCSV(source)
	if err != nil {
		return err
	}
	firstLine := 0 // of a shard
	for {
		source.rowBytes = 0
		cells, err := rows.Read()
		if damage, ok := errors.AsType[*csv.ParseError](err); ok {
			return input.AtLine(damage.StartLine, "the line is cut short or damaged: %w", damage.Err)
		}
		if errors.Is(err, io.EOF) {
			break
		}
		if err != nil {
			return err
		}
		if isHeader(cells) {
			columns = render.Map(cells, columnName)
			continue
		}
		if isBlank(cells) {
			continue
		}
		line, _ := rows.FieldPos(0)
		entry, subject, err := parseRow(columns, cells)
		if err != nil {
			return input.AtLine(line, "%w", err)
		}
		if firstLine == 0 {
			firstLine, c.Subject = line, subject
		}
		if err := c.Subject.merge(subject, firstLine); err != nil {
			return input.AtLine(line, "%w", err)
		}
		entry.line = line
		if err := c.add(entry); err != nil {
			return input.AtLine(line, "%w", err)
		}
	}
	if firstLine == 0 {
		return errors.New("the ledger has no shards")
	}
	return nil
}

// numberCell finds the cells that start with a digit, whatever the separator. A shard's line has at least three.
var numberCell = regexp.MustCompile(`(?:^|[,;\t|])[ "]*\d`)

// startCSV looks ahead for the first header. It returns the header's columns, and a reader of the
// whole file with the header's separator. To that reader, any titles at the top are blank lines.
func startCSV(source *plainLines) (*csv.Reader, []string, error) {
	var passed bytes.Buffer
	inTitles := true
	for passed.Len() <= maxBytesAboveHeader && (!inTitles || passed.Len() <= maxTitleLines) {
		line, err := source.next()
		if errors.Is(err, io.EOF) {
			break
		}
		if err != nil {
			return nil, nil, err
		}
		if separator, columns := parseHeader(line); columns != nil {
			passed.WriteString(line)
			return newCSVReader(io.MultiReader(&passed, source), separator), columns, nil
		}
		inTitles = inTitles && len(numberCell.FindAllString(line, 3)) < 3
		if inTitles {
			line = "\n"
		}
		passed.WriteString(line)
	}
	return nil, nil, notALedger("it has no header with first_unit, last_unit and subtotal at its top")
}

func newCSVReader(text io.Reader, separator rune) *csv.Reader {
	reader := csv.NewReader(text)
	reader.Comma = separator
	reader.TrimLeadingSpace = separator != '\t' // it would take an empty cell's tab for a space
	reader.FieldsPerRecord = -1
	return reader
}

// parseHeader returns no columns if the line is not a header.
func parseHeader(line string) (separator rune, columns []string) {
	if !strings.Contains(strings.ToLower(line), "subtotal") {
		return 0, nil
	}
	for _, separator := range ",;\t|" {
		cells, _ := newCSVReader(strings.NewReader(line), separator).Read() // any damage shows again when it is read
		if isHeader(cells) {
			return separator, render.Map(cells, columnName)
		}
	}
	return 0, nil
}

func isHeader(cells []string) bool {
	has := func(name string) bool {
		return slices.ContainsFunc(cells, func(cell string) bool { return columnName(cell) == name })
	}
	return has("subtotal") && has("first_unit") && has("last_unit")
}

func columnName(cell string) string { return strings.ReplaceAll(input.Fold(cell), " ", "_") }

func isBlank(cells []string) bool { return strings.TrimSpace(strings.Join(cells, "")) == "" }

// merge adds the units that another line's subject covers. The rest of that subject must be the same.
func (s *Subject) merge(other Subject, firstLine int) error {
	if (s.N == 0) != (other.N == 0) {
		return fmt.Errorf("of this line and line %d, only one says what it counts: "+
			"keep ledgers of different releases in separate files", firstLine)
	}
	if s.N != other.N || s.Method != other.Method || s.Goal != other.Goal || s.Board != other.Board {
		return fmt.Errorf("its n, method, goal or board differs from that of line %d: a ledger is of one count", firstLine)
	}
	if s.Covers != nil && other.Covers != nil {
		s.Covers.widen(*other.Covers)
	}
	return nil
}

// plainLines gives encoding/csv what it cannot see to itself: lines that all end in LF, with
// no byte-order mark and no spaces round them, and a limit on the length of a row.
type plainLines struct {
	lines  *input.Lines
	unread strings.Reader
	// rowBytes is how much has been read since the caller set it to 0.
	rowBytes int
}

func (p *plainLines) next() (string, error) {
	if p.lines.NextOrBlank() {
		return strings.TrimPrefix(string(p.lines.Text()), "\ufeff") + "\n", nil
	}
	if err := p.lines.Err(); err != nil {
		return "", input.AtLine(p.lines.Number(), "%w", err)
	}
	return "", io.EOF
}

func (p *plainLines) Read(buffer []byte) (int, error) {
	if p.unread.Len() == 0 {
		line, err := p.next()
		if err != nil {
			return 0, err
		}
		p.rowBytes += len(line) - 1
		if p.rowBytes > maxRowBytes {
			return 0, input.AtLine(p.lines.Number(), "a quote that opens above this line is still not closed")
		}
		p.unread.Reset(line)
	}
	return p.unread.Read(buffer)
}
