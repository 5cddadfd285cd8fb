package render

import "io"

// A Style sets a piece of text apart, on a terminal and on a page. The zero value is plain.
type Style string

// The styles.
const (
	Strong  Style = "strong"
	Good    Style = "good"
	Warning Style = "warning"
	Bad     Style = "bad"
)

var terminalCodes = map[Style]string{Strong: "1", Good: "32", Warning: "33", Bad: "31"}

// A ColourWriter is a writer that may lead to a terminal.
type ColourWriter interface {
	io.Writer
	// ShowsColour reports whether it leads to a terminal whose user wants colour.
	ShowsColour() bool
}

// A styler makes text printable, and gives it a style if the writer shows one.
type styler func(text string, style Style) string

func stylerFor(w io.Writer) styler {
	terminal, may := w.(ColourWriter)
	inColour := may && terminal.ShowsColour()
	return func(text string, style Style) string {
		if !inColour || style == "" || text == "" {
			return Printable(text)
		}
		return "\x1b[" + terminalCodes[style] + "m" + Printable(text) + "\x1b[0m"
	}
}
