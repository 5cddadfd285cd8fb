package report

import (
	"encoding/json"
	"fmt"
	"io"
	"strings"
)

// A Format is a way to write a result.
type Format string

// The formats. Bench is Go's benchmark format, and holds single runs only.
const (
	FormatTable    Format = "table"
	FormatMarkdown Format = "markdown"
	FormatCSV      Format = "csv"
	FormatJSON     Format = "json"
	FormatBench    Format = "bench"
)

// A Result is a [Report], a [Comparison] or a [History].
type Result interface {
	// Sections lays it out for people.
	Sections() []Section
	// records lays it out for programs, in fixed columns and unrounded.
	records() Table
}

// Write writes a result in any format but [FormatBench].
func Write(w io.Writer, format Format, result Result) error {
	switch format {
	case FormatTable:
		return writeText(w, result.Sections())
	case FormatMarkdown:
		return writeMarkdown(w, result.Sections())
	case FormatCSV:
		return result.records().WriteCSV(w)
	case FormatJSON:
		encoded, err := json.MarshalIndent(result, "", "  ")
		if err != nil {
			return err
		}
		_, err = fmt.Fprintln(w, inertJSON(encoded))
		return err
	default:
		return fmt.Errorf("a summary cannot be written as %s", format)
	}
}

// inertJSON escapes the characters that JSON allows but that could drive a terminal.
func inertJSON(encoded []byte) string {
	var inert strings.Builder
	inert.Grow(len(encoded))
	for _, r := range string(encoded) {
		if r > '~' && active(r) {
			fmt.Fprintf(&inert, `\u%04x`, r)
		} else {
			inert.WriteRune(r)
		}
	}
	return inert.String()
}
