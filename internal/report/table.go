package report

import (
	"encoding/csv"
	"io"
	"regexp"
	"strings"

	"github.com/jedib0t/go-pretty/v6/table"
	"github.com/jedib0t/go-pretty/v6/text"
)

// A Column heads one column of a table.
type Column struct {
	Title string
	// Numeric columns are set flush right.
	Numeric bool
}

// A Table is rows of plain text. Its writers keep that text from acting on
// the terminal or spreadsheet that shows it.
type Table struct {
	Columns []Column
	Rows    [][]string
}

// Add appends a row.
func (t *Table) Add(cells ...string) { t.Rows = append(t.Rows, cells) }

// WriteText sets the table in columns, leaving out those that are empty throughout.
func (t Table) WriteText(w io.Writer) error {
	layout := table.NewWriter()
	style := table.StyleLight
	style.Options = table.Options{SeparateHeader: true}
	style.Format.Header = text.FormatDefault
	style.Box.PaddingLeft, style.Box.PaddingRight = "", "  "
	layout.SetStyle(style)
	layout.SuppressEmptyColumns()
	layout.SuppressTrailingSpaces()

	var header table.Row
	var configs []table.ColumnConfig
	for i, column := range t.Columns {
		header = append(header, column.Title)
		if column.Numeric {
			configs = append(configs, table.ColumnConfig{Number: i + 1, Align: text.AlignRight, AlignHeader: text.AlignRight})
		}
	}
	layout.AppendHeader(header)
	layout.SetColumnConfigs(configs)
	for _, cells := range t.Rows {
		row := make(table.Row, len(cells))
		for i, cell := range cells {
			row[i] = Printable(cell)
		}
		layout.AppendRow(row)
	}
	_, err := io.WriteString(w, layout.Render()+"\n")
	return err
}

// WriteCSV writes the table with a header line.
func (t Table) WriteCSV(w io.Writer) error {
	out := newCSV(w)
	titles := make([]string, len(t.Columns))
	for i, column := range t.Columns {
		titles[i] = column.Title
	}
	for _, row := range append([][]string{titles}, t.Rows...) {
		if err := out.Write(row...); err != nil {
			return err
		}
	}
	return out.Flush()
}

// A csvStream takes rows whose text stays text in a spreadsheet.
type csvStream struct {
	writer *csv.Writer
}

// newCSV starts a stream. Flush ends it.
func newCSV(w io.Writer) csvStream { return csvStream{csv.NewWriter(w)} }

var signedNumber = regexp.MustCompile(`^[-+]\d+(\.\d+)?(e[-+]?\d+)?%?$`)

// Write adds a row.
func (c csvStream) Write(cells ...string) error {
	safe := make([]string, len(cells))
	for i, cell := range cells {
		safe[i] = Printable(cell)
		if start := strings.TrimLeft(cell, " "); start != "" && strings.ContainsAny(start[:1], "=+-@") && !signedNumber.MatchString(cell) {
			safe[i] = "'" + safe[i]
		}
	}
	return c.writer.Write(safe)
}

// Flush writes what is buffered.
func (c csvStream) Flush() error {
	c.writer.Flush()
	return c.writer.Error()
}
