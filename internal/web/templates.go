package web

import (
	"bytes"
	"fmt"
	"html/template"
	"io/fs"
	"net/http"
	"path"
	"slices"
	"strings"
	"sync"
	"time"
	"unicode"
	"unicode/utf8"

	"github.com/dustin/go-humanize"

	"github.com/nqueens-batch/queens/internal/render"
)

// A page is what the layout needs, with the data of the template inside it.
type page struct {
	Template string
	Title    string
	// Tab is the part of the navigation that it lies in.
	Tab string
	// Live pages fetch themselves again, and replace the parts marked data-live.
	Live bool
	// Bare pages have no navigation.
	Bare bool
	Data any

	ReadOnly, LoggedIn bool
}

var templates = sync.OnceValue(func() map[string]*template.Template {
	shared := template.Must(template.New("").Funcs(template.FuncMap{
		"text": render.Printable, "seconds": render.Seconds,
		"ago": humanize.Time, "digits": digits, "sentence": sentence[string],
		"spans": spans, "message": plainMessage, "lines": printableLines,
		"minute": render.Minute, "zone": zone,
		"has": slices.Contains[[]string],
	}).ParseFS(files, "templates/shared/*.html"))
	names, _ := fs.Glob(files, "templates/*.html") // only a bad pattern fails
	pages := map[string]*template.Template{}
	for _, name := range names {
		layout := template.Must(shared.Clone())
		pages[strings.TrimSuffix(path.Base(name), ".html")] = template.Must(layout.ParseFS(files, name))
	}
	return pages
})

func (s *site) showPage(w http.ResponseWriter, status int, p page) {
	p.ReadOnly, p.LoggedIn = s.ReadOnly, s.Token != ""
	var html bytes.Buffer
	if err := templates()[p.Template].ExecuteTemplate(&html, "layout", p); err != nil {
		refused := s.refusalOf(err)
		http.Error(w, refused.Reason, refused.Status)
		return
	}
	send(w, status, "text/html; charset=utf-8", &html)
}

func send(w http.ResponseWriter, status int, contentType string, body *bytes.Buffer) {
	w.Header().Set("Content-Type", contentType)
	w.WriteHeader(status)
	_, _ = body.WriteTo(w) // it fails only if the client has gone
}

// printableLines is [render.Printable], but keeps line breaks and tabs.
func printableLines(text string) string {
	lines := strings.Split(strings.NewReplacer("\r\n", "\n", "\t", "    ").Replace(text), "\n")
	return strings.Join(render.Map(lines, render.Printable), "\n")
}

// zone names the time zone in which the pages show dates and read them.
func zone() string { return strings.TrimSuffix(time.Now().Format("MST (UTC-07:00)"), " (UTC+00:00)") }

// digits groups a whole number of any type in threes.
func digits(number any) string {
	text := fmt.Sprint(number)
	for at := len(text) - 3; at > 0; at -= 3 {
		text = text[:at] + "," + text[at:]
	}
	return text
}

// sentence gives a capital and a full stop to a message that was written to follow "queens:".
func sentence[Text ~string](text Text) Text {
	if text == "" {
		return ""
	}
	first, size := utf8.DecodeRuneInString(string(text))
	text = Text(unicode.ToUpper(first)) + text[size:]
	if last := text[len(text)-1]; last == '.' || last == '?' {
		return text
	}
	return text + "."
}
