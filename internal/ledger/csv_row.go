package ledger

import (
	"errors"
	"fmt"
	"math"
	"math/big"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/nqueens-batch/queens/internal/input"
	"github.com/nqueens-batch/queens/solver"
)

// addRow adds the shard on that line.
func (j *Join) addRow(r *row, line int) error {
	if len(r.cells) < len(r.columns) || !isBlank(strings.Join(r.cells[len(r.columns):], "")) {
		return fmt.Errorf("the line has %d fields, but the header has %d: it is cut short or damaged. "+
			"If a count was killed while it wrote this, running that count again mends it", len(r.cells), len(r.columns))
	}
	if r.text("first_unit") == "" || r.text("last_unit") == "" || !slices.Contains(r.columns, "subtotal") {
		return errors.New("the line has no first_unit, last_unit or subtotal: remove it, if it is not a shard's")
	}
	if slices.Contains(r.columns, "checksum") && r.text("checksum") == "" {
		return errors.New("the line has no checksum: it is cut short, or was typed in: " +
			"use the original file, or delete the whole column")
	}
	entry := Entry{
		Shard:      int32(r.number("shard", math.MaxInt32)),
		Units:      r.units("first_unit", "last_unit"),
		Subtotal:   (*Count)(r.bigNumber("subtotal")),
		CPUSeconds: r.seconds("cpu_seconds"),
		Worker:     r.text("worker"),
		CPU:        r.text("cpu"),
		Kernel:     solver.Kernel(r.text("kernel")),
		Build:      r.text("build"),
		Confirmed:  int(r.number("confirmed", math.MaxInt32)),
		Disputed:   r.yes("disputed"),
		Checksum:   r.text("checksum"),
		line:       line,
	}
	subject := Subject{
		N:      int(r.number("n", math.MaxInt32)),
		Method: solver.Name(input.Fold(r.text("method"))),
		Goal:   solver.Goal(input.Fold(r.text("goal"))),
		Board:  r.text("board"),
	}
	if r.text("covers_last_unit") != "" {
		subject.Covers = new(r.units("covers_first_unit", "covers_last_unit"))
	}
	if r.err != nil {
		return r.err
	}
	return j.add(subject, entry)
}

// A row reads cells by their columns' names, and keeps the last mistake.
type row struct {
	columns, cells []string
	err            error
}

func (r *row) refuse(column, mistake string) {
	r.err = fmt.Errorf("its %s %s %s", column, input.Quote(r.text(column)), mistake)
}

func (r *row) text(column string) string {
	if at := slices.Index(r.columns, column); at >= 0 {
		return strings.TrimSpace(r.cells[at])
	}
	return ""
}

// yes is false for an empty cell.
func (r *row) yes(column string) bool {
	text := r.text(column)
	if text != "" && !strings.EqualFold(text, "yes") {
		r.refuse(column, "cannot be read: write yes, or leave it empty")
	}
	return text != ""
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
func (r *row) bigNumber(column string) *big.Int {
	text := r.text(column)
	if plain, err := strconv.ParseUint(text, 10, 64); err == nil {
		return new(big.Int).SetUint64(plain)
	}
	switch {
	case text == "":
	case ambiguous.MatchString(text):
		r.refuse(column, "may have thousands or decimal places: write only its digits")
	case wholeNumber.MatchString(text):
		number, _ := new(big.Int).SetString(notDigit.ReplaceAllString(text, ""), 10)
		return number
	case rounded.MatchString(text):
		r.refuse(column, "has been rounded, probably by a spreadsheet, and the digits are lost: use the original file")
	default:
		r.refuse(column, "is not a whole number: write only its digits")
	}
	return nil
}

// number is 0 for an empty cell.
func (r *row) number(column string, largest int64) int64 {
	number := r.bigNumber(column)
	if number == nil {
		return 0
	}
	if !number.IsInt64() || number.Int64() > largest {
		r.refuse(column, fmt.Sprint("is larger than ", largest))
	}
	return number.Int64()
}

func (r *row) units(first, last string) Units {
	return Units{r.number(first, math.MaxInt64), r.number(last, math.MaxInt64)}
}

// seconds may have been rounded, or have a decimal comma. Nothing depends on them, so what is no number is 0.
func (r *row) seconds(column string) float64 {
	seconds, _ := strconv.ParseFloat(strings.Replace(r.text(column), ",", ".", 1), 64)
	if math.IsNaN(seconds) || math.IsInf(seconds, 0) {
		return 0
	}
	return seconds
}
