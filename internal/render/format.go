// Package render writes tables and documents as text, Markdown, CSV and JSON. Whatever it
// writes, a user's text stays text in a terminal or spreadsheet. It serves the queens command alone.
package render

import (
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"strings"
)

// A Format is a way to write a result. Each command offers some of them.
type Format string

// The formats.
const (
	FormatTable    Format = "table"
	FormatMarkdown Format = "markdown"
	FormatCSV      Format = "csv"
	FormatJSON     Format = "json"
	// FormatBench is Go's benchmark format, for single runs.
	FormatBench Format = "bench"
	// These three are for solutions.
	FormatBoard Format = "board"
	FormatList  Format = "list"
	FormatSVG   Format = "svg"
)

// Write writes a result as JSON, or else lays it out for people and writes that as text or Markdown.
func Write[Result any](w io.Writer, format Format, result Result, layout func(Result) []Section) error {
	if format == FormatJSON {
		return WriteJSON(w, result, JSONIndent)
	}
	return WriteSections(w, format, layout(result)...)
}

// JSONIndent is the indent of JSON that people may read.
const JSONIndent = "  "

// WriteJSON writes a value and a line end. With no indent, the value takes one line.
func WriteJSON[Value any](w io.Writer, value Value, indent string) error {
	encoded, err := encodeJSON(value, indent)
	if err == nil {
		_, err = io.WriteString(w, encoded+"\n")
	}
	return err
}

// encodeJSON also escapes the characters that JSON allows but that could control a terminal.
func encodeJSON[Value any](value Value, indent string) (string, error) {
	compact, err := json.Marshal(value)
	if err != nil {
		return "", err
	}
	escaped := escape(string(compact), func(r rune) string { return fmt.Sprintf(`\u%04x`, r) })
	if indent == "" {
		return escaped, nil
	}
	var indented bytes.Buffer
	err = json.Indent(&indented, []byte(escaped), "", indent)
	return indented.String(), err
}

// A Section is a part of a result as people read it. Any of its fields may be missing. All its text is plain.
type Section struct {
	// Conclusion is the one sentence that answers the reader's question.
	Conclusion string
	Heading    string
	Table      Table
	Notes      []string
	Advice     []Advice
}

// WriteSections writes each part that is present, as text or Markdown, with a blank line between them.
func WriteSections(w io.Writer, format Format, sections ...Section) error {
	styled := stylerFor(w)
	table := func(t Table) string { return t.text(styled) }
	if format == FormatMarkdown {
		// Two spaces keep a line from running into the next.
		table, styled = Table.markdown, func(line string, _ Style) string { return markdownText(line) + "  " }
	}
	var blocks []string
	addLines := func(style Style, lines ...string) {
		if strings.Join(lines, "") != "" {
			blocks = append(blocks, strings.Join(Map(lines, func(line string) string { return styled(line, style) }), "\n")+"\n")
		}
	}
	for _, section := range sections {
		addLines(Strong, section.Conclusion)
		addLines("", section.Heading)
		if len(section.Table.Rows) > 0 {
			blocks = append(blocks, table(section.Table.WithoutEmptyColumns()))
		}
		addLines("", section.Notes...)
		addLines(Warning, Map(section.Advice, Advice.String)...)
	}
	_, err := io.WriteString(w, strings.Join(blocks, "\n"))
	return err
}

var markdownMarks = strings.NewReplacer(
	`\`, `\\`, "`", "\\`", `*`, `\*`, `_`, `\_`, `[`, `\[`, `]`, `\]`, `<`, `\<`, `>`, `\>`, `|`, `\|`, `~`, `\~`, `&`, `\&`, `#`, `\#`,
)

func markdownText(text string) string { return markdownMarks.Replace(Printable(text)) }

func (t Table) markdown() string {
	lines := make([]string, len(t.Rows)+2)
	for i, column := range t.Columns {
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
	return strings.Join(lines, "|\n") + "|\n"
}
