package main

import (
	"encoding/json"
	"fmt"
	"io"

	"github.com/spf13/cobra"

	"github.com/nqueens-batch/queens/internal/report"
)

// A format is a way of printing results.
type format string

const (
	formatTable format = "table"
	formatJSON  format = "json"
	formatCSV   format = "csv"
)

// formatFlag adds --format. The first format is the default.
func formatFlag(cmd *cobra.Command, formats ...format) *format {
	chosen := formats[0]
	choiceVar(cmd, &chosen, "format", "how to print the result", formats...)
	return &chosen
}

func writeJSON[Result any](w io.Writer, result Result) error {
	encoder := json.NewEncoder(w)
	encoder.SetIndent("", "  ")
	return encoder.Encode(result)
}

// note tells the user something that is not a result.
func note(cmd *cobra.Command, format string, args ...any) {
	fmt.Fprintln(cmd.ErrOrStderr(), report.Printable(fmt.Sprintf(format, args...)))
}

// columns heads a table. A title that begins with ">" is set flush right.
func columns(titles ...string) []report.Column {
	heads := make([]report.Column, len(titles))
	for i, title := range titles {
		heads[i] = report.Column{Title: title}
		if title[0] == '>' {
			heads[i] = report.Column{Title: title[1:], Numeric: true}
		}
	}
	return heads
}
