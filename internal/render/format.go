// Package render writes tables and documents as text, Markdown, CSV and JSON. Whatever it
// writes, a user's text stays text in a terminal or spreadsheet. It serves the queens command alone.
package render

import (
	"io"
	"regexp"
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
	layOut := func(t Table) string { return t.writer(styled).Render() }
	if format == FormatMarkdown {
		styled = markdownLine
		layOut = func(t Table) string { return t.writer(markdownCell).RenderMarkdown() }
	}
	var blocks []string
	addLines := func(style Style, lines ...string) {
		if strings.Join(lines, "") == "" {
			return
		}
		lines = Map(lines, func(line string) string { return styled(line, style) })
		blocks = append(blocks, strings.Join(lines, "\n")+"\n")
	}
	for _, section := range sections {
		addLines(Strong, section.Conclusion)
		addLines("", section.Heading)
		if len(section.Table.Rows) > 0 {
			blocks = append(blocks, layOut(section.Table.WithoutEmptyColumns())+"\n")
		}
		addLines("", section.Notes...)
		addLines(Warning, Map(section.Advice, Advice.String)...)
	}
	_, err := io.WriteString(w, strings.Join(blocks, "\n"))
	return err
}

var markdownMarks = regexp.MustCompile("[][\\\\`*_<>~&#]")

// markdownCell leaves bars as they are, since the table escapes those.
func markdownCell(text string, _ Style) string {
	return markdownMarks.ReplaceAllString(Printable(text), `\$0`)
}

// markdownLine ends in two spaces, which keep it from running into the next.
func markdownLine(text string, style Style) string {
	return strings.ReplaceAll(markdownCell(text, style), "|", `\|`) + "  "
}
