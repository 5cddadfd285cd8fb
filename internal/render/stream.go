package render

import (
	"encoding/csv"
	"io"
	"regexp"
	"strings"
)

// A Stream writes items one by one, in memory that does not grow with their number.
type Stream[Item any] struct {
	Write func(Item) error
	// Close ends the output. It leaves the underlying writer open.
	Close func() error
}

// StreamCSV writes a header line, and a line for each item.
func StreamCSV[Item any](w io.Writer, fields []Field[Item]) Stream[Item] {
	out := csv.NewWriter(w)
	titles := Map(fields, func(f Field[Item]) string { return spreadsheetText(f.Title) })
	_ = out.Write(titles) // it is buffered, and a failure shows later
	return Stream[Item]{
		Write: func(item Item) error {
			return out.Write(Map(fields, func(f Field[Item]) string { return spreadsheetText(f.Cell(item)) }))
		},
		Close: func() error { return out.WriteAll(nil) },
	}
}

// WriteCSV is [StreamCSV] for items that are all at hand.
func WriteCSV[Item any](w io.Writer, items []Item, fields []Field[Item]) error {
	out := StreamCSV(w, fields)
	for _, item := range items {
		if err := out.Write(item); err != nil {
			return err
		}
	}
	return out.Close()
}

var signedNumber = regexp.MustCompile(`^[-+]\d+(\.\d+)?(e[-+]?\d+)?%?$`)

// spreadsheetText keeps a spreadsheet from reading a cell as a formula.
func spreadsheetText(cell string) string {
	start := strings.TrimLeft(cell, " ")
	isFormula := start != "" && strings.ContainsAny(start[:1], "=+-@") && !signedNumber.MatchString(cell)
	if isFormula {
		return "'" + Printable(cell)
	}
	return Printable(cell)
}

// StreamTables writes a table for each thousand items, since a column is as wide as its widest cell.
func StreamTables[Item any](w io.Writer, format Format, tabulate func([]Item) Table) Stream[Item] {
	const pageRows = 1000
	var page []Item
	separator := ""
	flush := func() error {
		if len(page) == 0 {
			return nil
		}
		if _, err := io.WriteString(w, separator); err != nil {
			return err
		}
		table := tabulate(page)
		page, separator = page[:0], "\n"
		return WriteSections(w, format, Section{Table: table})
	}
	return Stream[Item]{Close: flush, Write: func(item Item) error {
		page = append(page, item)
		if len(page) < pageRows {
			return nil
		}
		return flush()
	}}
}
