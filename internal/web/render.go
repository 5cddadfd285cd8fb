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

	"github.com/nqueens-batch/queens/internal/report"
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
		"text": report.Printable, "seconds": report.Seconds,
		"ago": ago, "digits": digits, "percent": percent, "sentence": sentence, "spans": spans, "trim": trim,
		"has": slices.Contains[[]string],
	}).ParseFS(files, "templates/shared/*.html"))
	names, _ := fs.Glob(files, "templates/*.html") // only a bad pattern fails
	pages := map[string]*template.Template{}
	for _, name := range names {
		pages[strings.TrimSuffix(path.Base(name), ".html")] = template.Must(template.Must(shared.Clone()).ParseFS(files, name))
	}
	return pages
})

func (s *site) render(w http.ResponseWriter, status int, p page) {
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

func ago(t time.Time) string {
	switch age := time.Since(t); {
	case age < time.Minute:
		return "just now"
	case age < time.Hour:
		return fmt.Sprintf("%d min ago", int(age.Minutes()))
	case age < 24*time.Hour:
		return fmt.Sprintf("%d h ago", int(age.Hours()))
	default:
		return t.UTC().Format("2 Jan 2006")
	}
}

// digits groups a whole number of any type in threes.
func digits(number any) string {
	text := fmt.Sprint(number)
	for at := len(text) - 3; at > 0; at -= 3 {
		text = text[:at] + "," + text[at:]
	}
	return text
}

func percent(share float64) string { return fmt.Sprintf("%d%%", int(100*share)) }

// sentence dresses a message that was worded to follow "queens:".
func sentence(text string) string {
	if text == "" {
		return ""
	}
	first, size := utf8.DecodeRuneInString(text)
	text = string(unicode.ToUpper(first)) + text[size:]
	if strings.HasSuffix(text, ".") || strings.HasSuffix(text, "?") {
		return text
	}
	return text + "."
}

// A span is a run of a message, which is code if it stood between backticks.
type span struct {
	Text string
	Code bool
}

func spans(message string) []span {
	var runs []span
	for i, text := range strings.Split(report.Printable(message), "`") {
		runs = append(runs, span{text, i%2 == 1})
	}
	return runs
}

const maxTableRows = 500

// A trimmedTable has no empty column, and no more rows than a browser sets quickly.
type trimmedTable struct {
	report.Table
	Omitted int
}

func trim(table report.Table) trimmedTable {
	rows := table.Rows[:min(len(table.Rows), maxTableRows)]
	trimmed := trimmedTable{Table: report.Table{Rows: make([][]string, len(rows))}, Omitted: len(table.Rows) - len(rows)}
	for i, column := range table.Columns {
		if !slices.ContainsFunc(rows, func(row []string) bool { return row[i] != "" }) {
			continue
		}
		trimmed.Columns = append(trimmed.Columns, column)
		for r, row := range rows {
			trimmed.Rows[r] = append(trimmed.Rows[r], row[i])
		}
	}
	return trimmed
}
