package report

import (
	"io"
	"slices"
	"strings"
)

// A Section is a part of a result as people read it: a heading, a table, and
// notes beneath. Any of them may be missing. All its text is plain.
type Section struct {
	Heading string
	Table   Table
	Notes   []string
}

// writeSections sets each part that is present, with a blank line between them.
func writeSections(w io.Writer, sections []Section, table func(Table, io.Writer) error, line func(string) string) error {
	var blocks []string
	for _, section := range sections {
		if section.Heading != "" {
			blocks = append(blocks, line(section.Heading)+"\n")
		}
		if len(section.Table.Rows) > 0 {
			var block strings.Builder
			if err := table(section.Table, &block); err != nil {
				return err
			}
			blocks = append(blocks, block.String())
		}
		if len(section.Notes) > 0 {
			blocks = append(blocks, strings.Join(mapped(section.Notes, line), "\n")+"\n")
		}
	}
	_, err := io.WriteString(w, strings.Join(blocks, "\n"))
	return err
}

func writeText(w io.Writer, sections []Section) error {
	return writeSections(w, sections, Table.WriteText, Printable)
}

func writeMarkdown(w io.Writer, sections []Section) error {
	// Two spaces keep a line from running into the next.
	return writeSections(w, sections, Table.writeMarkdown, func(line string) string { return markdownText(line) + "  " })
}

var markdownMarks = strings.NewReplacer(
	`\`, `\\`, "`", "\\`", `*`, `\*`, `_`, `\_`, `[`, `\[`, `]`, `\]`, `<`, `\<`, `>`, `\>`, `|`, `\|`, `~`, `\~`, `&`, `\&`, `#`, `\#`,
)

func markdownText(text string) string { return markdownMarks.Replace(Printable(text)) }

// writeMarkdown leaves out the columns that are empty throughout.
func (t Table) writeMarkdown(w io.Writer) error {
	lines := make([]string, len(t.Rows)+2)
	for i, column := range t.Columns {
		if !slices.ContainsFunc(t.Rows, func(row []string) bool { return row[i] != "" }) {
			continue
		}
		lines[0] += "| " + markdownText(column.Title) + " "
		if column.Numeric {
			lines[1] += "| ---: "
		} else {
			lines[1] += "| --- "
		}
		for r, row := range t.Rows {
			lines[r+2] += "| " + markdownText(row[i]) + " "
		}
	}
	_, err := io.WriteString(w, strings.Join(lines, "|\n")+"|\n")
	return err
}
