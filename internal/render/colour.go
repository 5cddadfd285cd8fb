package render

import (
	"io"

	"github.com/jedib0t/go-pretty/v6/text"
)

// A Style sets a piece of text apart, on a terminal and on a page. The zero value is plain.
type Style string

// The styles.
const (
	Strong  Style = "strong"
	Good    Style = "good"
	Warning Style = "warning"
	Bad     Style = "bad"
)

var colours = map[Style]text.Color{Strong: text.Bold, Good: text.FgGreen, Warning: text.FgYellow, Bad: text.FgRed}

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
	return func(plain string, style Style) string {
		if !inColour || style == "" || plain == "" {
			return Printable(plain)
		}
		return text.Escape(Printable(plain), colours[style].EscapeSeq())
	}
}
