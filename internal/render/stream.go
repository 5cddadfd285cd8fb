package render

import (
	"bufio"
	"encoding/csv"
	"io"
	"regexp"
	"strconv"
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
	_ = out.Write(Map(fields, func(f Field[Item]) string { return spreadsheetText(f.Title) })) // it is buffered, and a failure shows later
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
	return If(isFormula, "'") + Printable(cell)
}

// StreamJSON writes an array, with a line for each item.
func StreamJSON[Item any](w io.Writer) Stream[Item] {
	out := streamElements[Item](w, "\n", "")
	return Stream[Item]{Write: out.Write, Close: func() error {
		if err := out.Close(); err != nil {
			return err
		}
		_, err := io.WriteString(w, "\n")
		return err
	}}
}

// streamElements writes a JSON array. Each of its lines after the first begins with lineStart, and then with indent as often as it is nested.
func streamElements[Item any](w io.Writer, lineStart, indent string) Stream[Item] {
	before, end := "[", "[]"
	return Stream[Item]{
		Write: func(item Item) error {
			encoded, err := encodeJSON(item, indent)
			if err == nil {
				_, err = io.WriteString(w, before+lineStart+indent+strings.ReplaceAll(encoded, "\n", lineStart+indent))
			}
			before, end = ",", lineStart+"]"
			return err
		},
		Close: func() error {
			_, err := io.WriteString(w, end)
			return err
		},
	}
}

// WriteJSONAround writes an object as [WriteJSON] does, with the items that fill gives in place of the empty
// array under that key. The fields after that key are read once fill has returned, so they may sum up the items.
func WriteJSONAround[Object, Item any](w io.Writer, object *Object, indent, key string, fill func(add func(Item) error) error) error {
	out, name := bufio.NewWriter(w), strconv.Quote(key)+":"+If(indent != "", " ")
	encoded, err := encodeJSON(object, indent)
	if err != nil {
		return err
	}
	head, _, _ := strings.Cut(encoded, name+"[]")
	_, _ = out.WriteString(head + name) // a failure shows again in each later write
	items := streamElements[Item](out, If(indent != "", "\n"+indent), indent)
	if err := fill(items.Write); err != nil {
		return err
	}
	if encoded, err = encodeJSON(object, indent); err != nil {
		return err
	}
	_, tail, _ := strings.Cut(encoded, name+"[]")
	_ = items.Close()
	_, _ = out.WriteString(tail + "\n")
	return out.Flush()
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
