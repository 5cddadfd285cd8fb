package archive

import (
	"cmp"
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"math"
	"math/big"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/nqueens-batch/queens/internal/input"
	"github.com/nqueens-batch/queens/solver"
	"github.com/nqueens-batch/queens/store"
)

const (
	maxLedgerLineBytes = 64 << 10
	// maxTitleLines is how many lines above the header may be other than shards. It gives up early on a file that is no ledger.
	maxTitleLines = 100
)

var errNoHeader = errors.New("this is not a ledger, since it has no header with first_unit, last_unit and subtotal: `queens ledger JOB --format csv` writes one")

// shardLike finds three numbers with separators between them, which any line of a shard has.
var shardLike = regexp.MustCompile(`\d.*[,;\t|].*\d.*[,;\t|].*\d`)

// readLedgerCSV finds each column by its name. The header may stand anywhere, as it does after
// a sort. It may also come again, as it does in files that were joined end to end.
func readLedgerCSV(text io.Reader, ledger *LedgerFile) error {
	type numberedLine struct {
		text   string
		number int
	}
	var (
		header      *csvHeader
		unread      []numberedLine // they wait for a header
		subjectLine int            // the first that named a subject
	)
	lines := input.NewLines(text, maxLedgerLineBytes)
	for lines.Next() && (header != nil || lines.Number()-len(unread) <= maxTitleLines && len(unread) <= maxLedgerLines) {
		line := string(lines.Text())
		switch found := parseHeader(line); {
		case found != nil:
			header = found
			unread = slices.DeleteFunc(unread, func(above numberedLine) bool { return header.isTitle(above.text) })
		case header == nil && shardLike.MatchString(line), header != nil && strings.Trim(line, ",;\t\" ") != "":
			unread = append(unread, numberedLine{line, lines.Number()})
		}
		for ; header != nil && len(unread) > 0; unread = unread[1:] {
			shard, subject, err := header.parseLine(unread[0].text)
			if err == nil && subjectLine == 0 {
				subjectLine, ledger.Subject = unread[0].number, subject
			}
			if err := cmp.Or(err, ledger.widen(subject, subjectLine), ledger.add(shard, unread[0].number)); err != nil {
				return input.AtLine(unread[0].number, "%w", err)
			}
		}
	}
	switch {
	case header == nil:
		return errNoHeader
	case lines.Err() != nil:
		return input.AtLine(lines.Number(), "%w", lines.Err())
	default:
		return require(subjectLine > 0, "the ledger has no shards")
	}
}

// widen adds the units that another line's subject covers. The rest of that subject must be the same.
func (s *Subject) widen(other Subject, firstLine int) error {
	if (s.N == 0) != (other.N == 0) {
		return fmt.Errorf("of this line and line %d, only one says what it counts: keep ledgers of different releases in separate files", firstLine)
	}
	if s.Covers != nil && other.Covers != nil {
		s.Covers = &Units{min(s.Covers.First, other.Covers.First), max(s.Covers.Last, other.Covers.Last)}
	}
	if other.Covers = s.Covers; other != *s {
		return fmt.Errorf("its n, method, goal or board differs from that of line %d: a ledger is of one count", firstLine)
	}
	return nil
}

type csvHeader struct {
	separator rune
	names     []string
}

// parseHeader returns nil if the line is not a header.
func parseHeader(line string) *csvHeader {
	if !strings.Contains(strings.ToLower(line), "subtotal") {
		return nil
	}
	for _, separator := range ",;\t|" {
		h := &csvHeader{separator: separator}
		names, _ := h.split(strings.TrimPrefix(line, "\ufeff"))
		for _, name := range names {
			h.names = append(h.names, strings.ReplaceAll(input.Fold(name), " ", "_"))
		}
		if slices.Contains(h.names, "first_unit") && slices.Contains(h.names, "last_unit") && slices.Contains(h.names, "subtotal") {
			return h
		}
	}
	return nil
}

// split reads one line. No field of a ledger has a line end in it.
func (h *csvHeader) split(line string) ([]string, error) {
	reader := csv.NewReader(strings.NewReader(line))
	reader.Comma, reader.TrimLeadingSpace = h.separator, h.separator != '\t'
	return reader.Read()
}

// isTitle reports whether a line above the header has too few cells to be a shard's.
func (h *csvHeader) isTitle(line string) bool {
	cells, _ := h.split(line)
	return 2*len(slices.DeleteFunc(cells, func(cell string) bool { return cell == "" })) < len(h.names)
}

func (h *csvHeader) parseLine(line string) (store.Entry, Subject, error) {
	cells, err := h.split(line)
	if err != nil {
		return store.Entry{}, Subject{}, fmt.Errorf("the line is cut short or damaged: %w", errors.Unwrap(err))
	}
	if len(cells) < len(h.names) || strings.Join(cells[len(h.names):], "") != "" {
		return store.Entry{}, Subject{}, fmt.Errorf("the line has %d fields, but the header has %d: it is cut short or damaged", len(cells), len(h.names))
	}
	r := &csvRow{names: h.names, cells: cells}
	// A spreadsheet may round the time, or write it with a decimal comma. Nothing depends on it.
	seconds, _ := strconv.ParseFloat(strings.Replace(r.text("cpu_seconds"), ",", ".", 1), 64)
	if math.IsNaN(seconds) || math.IsInf(seconds, 0) {
		seconds = 0
	}
	shard := store.Entry{
		Shard: int32(r.number("shard", math.MaxInt32)), FirstUnit: r.number("first_unit", math.MaxInt64), LastUnit: r.number("last_unit", math.MaxInt64),
		Subtotal: store.CountOf(r.bigNumber("subtotal")), CPUSeconds: seconds, Worker: r.text("worker"), CPU: r.text("cpu"),
		Kernel: solver.Kernel(r.text("kernel")), Build: r.text("build"), Confirmed: int(r.number("confirmed", math.MaxInt32)),
	}
	subject := Subject{
		N: int(r.number("n", maxN)), Method: solver.Name(input.Fold(r.text("method"))), Goal: solver.Goal(input.Fold(r.text("goal"))), Board: r.text("board"),
	}
	if r.text("covers_last_unit") != "" {
		subject.Covers = &Units{r.number("covers_first_unit", math.MaxInt64), r.number("covers_last_unit", math.MaxInt64)}
	}
	return shard, subject, cmp.Or(r.err, require(r.text("first_unit") != "" && r.text("last_unit") != "", "the line has no first_unit or no last_unit: remove it, if it is not a shard's"))
}

// A csvRow reads a line's cells by their columns' names, and keeps the first mistake.
type csvRow struct {
	names, cells []string
	err          error
}

func (r *csvRow) text(column string) string {
	if at := slices.Index(r.names, column); at >= 0 {
		return strings.TrimSpace(r.cells[at])
	}
	return ""
}

var (
	// wholeNumber is plain digits, or groups of three with one kind of mark between them.
	wholeNumber = regexp.MustCompile(`^(?:\d{1,100}|\d{1,3}(?:(?:,\d{3}){1,30}|(?:\.\d{3}){1,30}|(?:['’\pZ]\d{3}){1,30}))$`)
	// ambiguous could be thousands, or a whole number with three decimal places.
	ambiguous = regexp.MustCompile(`^\d+[,.]000$`)
	rounded   = regexp.MustCompile(`^\d+(?:[.,]\d+)?[eE]\+?\d+$`)
	notDigit  = regexp.MustCompile(`\D`)
)

// bigNumber is nil for an empty cell.
func (r *csvRow) bigNumber(column string) *big.Int {
	switch text := r.text(column); {
	case text == "":
	case ambiguous.MatchString(text):
		r.err = cmp.Or(r.err, fmt.Errorf("its %s %s may have thousands or decimal places: write only its digits", column, input.Quote(text)))
	case wholeNumber.MatchString(text):
		number, _ := new(big.Int).SetString(notDigit.ReplaceAllString(text, ""), 10)
		return number
	case rounded.MatchString(text):
		r.err = cmp.Or(r.err, fmt.Errorf("its %s %s has been rounded, probably by a spreadsheet, and the digits are lost: use the original file",
			column, input.Quote(text)))
	default:
		r.err = cmp.Or(r.err, fmt.Errorf("its %s %s is not a whole number: write only its digits", column, input.Quote(text)))
	}
	return nil
}

// number is 0 for an empty cell.
func (r *csvRow) number(column string, largest int64) int64 {
	number := cmp.Or(r.bigNumber(column), new(big.Int))
	if !number.IsInt64() || number.Int64() > largest {
		r.err = cmp.Or(r.err, fmt.Errorf("its %s is larger than %d", column, largest))
	}
	return number.Int64()
}
