package ledger

import (
	"bytes"
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"regexp"
	"strings"

	"github.com/nqueens-batch/queens/internal/input"
	"github.com/nqueens-batch/queens/internal/render"
)

const (
	maxRowBytes = 64 << 10
	// maxTitleLines makes a reader give up early on a file that is no ledger.
	maxTitleLines = 100
	// maxLines has room for a blank line after each shard.
	maxLines   = 2*maxEntries + maxTitleLines
	separators = ",;\t|"
)

// numberCell finds the cells that start with a digit.
var numberCell = regexp.MustCompile(`(?:^|[` + separators + `])[ "]*\d`)

// readCSV finds each column by its name. Titles may stand above the header. The header may come again, as it does
// in files that were joined end to end.
func (j *Join) readCSV(text io.Reader) error {
	// encoding/csv is handed one row at a time, since it knows neither CR as a line end nor a limit on a row.
	var pending bytes.Buffer
	rows := csv.NewReader(&pending)
	rows.FieldsPerRecord, rows.ReuseRecord = -1, true
	lines := input.NewLines(text, maxRowBytes)
	var columns []string
	for lines.Next() && (columns != nil || lines.Number() <= maxTitleLines) {
		number := lines.Number()
		line := strings.TrimPrefix(string(lines.Text()), "\ufeff")
		startsTable := isHeader(line)
		switch {
		case number > maxLines:
			return input.AtLine(number, "a ledger file has at most %d lines", maxLines)
		case startsTable:
			rows.Comma = rune(line[strings.IndexAny(line, separators)])
			rows.TrimLeadingSpace = rows.Comma != '\t' // it would take an empty cell's tab for a space
		case columns == nil && looksLikeShard(line):
			return input.AtLine(number, "no header with first_unit, last_unit and subtotal stands above these numbers: "+
				"if a sort has moved it, put it back at the top")
		case columns == nil, isBlank(line):
			continue
		}
		pending.WriteString(line)
		for quotes := strings.Count(line, `"`); quotes%2 == 1 && pending.Len() < maxRowBytes && lines.Next(); {
			fmt.Fprintf(&pending, " %s", lines.Text()) // a cell in quotes goes on
			quotes += bytes.Count(lines.Text(), []byte(`"`))
		}
		cells, err := rows.Read()
		if err != nil {
			return input.AtLine(number, "the line is cut short or damaged: %w", errors.Unwrap(err))
		}
		if startsTable {
			columns, j.header = render.Map(cells, columnName), line
		} else if err := j.addRow(&row{columns: columns, cells: cells}, number); err != nil {
			return input.AtLine(number, "%w", err)
		}
	}
	if err := lines.Err(); err != nil {
		return input.AtLine(lines.Number(), "%w", err)
	}
	if columns == nil {
		return notALedger("it has no header with first_unit, last_unit and subtotal at its top")
	}
	return nil
}

func isHeader(line string) bool {
	if line == "" || '0' <= line[0] && line[0] <= '9' { // a quick answer for most lines
		return false
	}
	names := columnName(line)
	return strings.Contains(names, "first_unit") && strings.Contains(names, "last_unit") &&
		strings.Contains(names, "subtotal") && strings.ContainsAny(line, separators) && !looksLikeShard(line)
}

func looksLikeShard(line string) bool { return len(numberCell.FindAllString(line, 3)) == 3 }

func columnName(cell string) string { return strings.ReplaceAll(input.Fold(cell), " ", "_") }

func isBlank(cells string) bool { return strings.TrimSpace(strings.Trim(cells, separators+` "`)) == "" }
