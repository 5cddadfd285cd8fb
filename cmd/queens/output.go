package main

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"os"

	"github.com/spf13/cobra"
	"golang.org/x/term"

	"github.com/nqueens-batch/queens/internal/input"
	"github.com/nqueens-batch/queens/internal/render"
)

// An output is the command's standard output. It names a failed write, and
// remembers the failure, so that it is reported even if a caller ignored it.
type output struct{ failure error }

func (o *output) Write(p []byte) (int, error) {
	n, err := os.Stdout.Write(p)
	if err != nil {
		o.failure = fmt.Errorf("cannot write the output: %w", cmp.Or(errors.Unwrap(err), err))
	}
	return n, o.failure
}

// ShowsColour implements [render.ColourWriter].
func (*output) ShowsColour() bool {
	return isTerminal(os.Stdout) && os.Getenv("NO_COLOR") == "" && os.Getenv("TERM") != "dumb"
}

// A printer writes a command's result in the format that --format chose.
type printer struct {
	cmd    *cobra.Command
	format render.Format
}

// newPrinter adds --format, with the formats that every command has and any others.
func newPrinter(cmd *cobra.Command, others ...render.Format) *printer {
	p := &printer{cmd, render.FormatTable}
	addFormatFlag(cmd, &p.format, append([]render.Format{render.FormatTable, render.FormatJSON}, others...)...)
	return p
}

func addFormatFlag(cmd *cobra.Command, format *render.Format, formats ...render.Format) {
	choiceVar(cmd, format, "format", "how to print the result", formats...)
}

// printResult prints the result as JSON, or laid out for people.
func printResult[Result any](p *printer, result Result, layout func(Result) []render.Section) error {
	return render.Write(p.cmd.OutOrStdout(), p.format, result, layout)
}

// printLines prints the result as JSON, or else the lines.
func printLines[Result any](p *printer, result Result, lines ...string) error {
	return printResult(p, result, func(Result) []render.Section { return []render.Section{{Notes: lines}} })
}

// printTable prints the result as JSON, or else a table of the items. If there are none, it gives the note instead.
func printTable[Result, Item any](p *printer, result Result, items []Item, fields []render.Field[Item], ifNone string) error {
	return printResult(p, result, func(Result) []render.Section {
		if len(items) == 0 {
			note(p.cmd, "%s", ifNone)
		}
		return []render.Section{{Table: render.Tabulate(items, fields)}}
	})
}

// note tells the user something that is not a result.
func note(cmd *cobra.Command, format string, args ...any) {
	fmt.Fprintln(cmd.ErrOrStderr(), render.Printable(fmt.Sprintf(format, args...)))
}

func noteAll(cmd *cobra.Command, notes []string) {
	for _, text := range notes {
		note(cmd, "%s", text)
	}
}

// stdin is standard input, but a read that waits on it ends with the command's context.
func stdin(cmd *cobra.Command) io.Reader {
	return input.Interruptible{Context: cmd.Context(), Source: cmd.InOrStdin()}
}

func isTerminal(file *os.File) bool { return term.IsTerminal(int(file.Fd())) }
