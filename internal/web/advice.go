package web

import (
	"cmp"
	"net/url"
	"regexp"
	"slices"
	"strings"

	"github.com/nqueens-batch/queens/internal/render"
	"github.com/nqueens-batch/queens/internal/spec"
)

// Messages are written for the command line. This file turns the flags and commands in them into links to the pages' controls.

// A span is a part of a message: plain text, code, or a link.
type span struct {
	Text, Link string
	Code       bool
}

// mention finds a user's own text in quotes, which is left alone, or a command in backticks, or a flag and the word after it.
var mention = regexp.MustCompile(`"(?:[^"\\]|\\.)*"|` + "`([^`]+)`" + `|\B--?([a-z][a-z-]*)(?: (\d[\d,-]*\d%?|\d|[a-z]+))?`)

// joiningWords may follow a flag without being its value.
var joiningWords = []string{"and", "or", "with", "for"}

// spans words a message for any page but the form. A flag is a field of the analysis on that page, or else one of the form.
func spans(message string) []span {
	return spansWith(message, func(flag string) span { return cmp.Or(analysisControl(flag), formControl(flag, formPath)) })
}

// formSpans words a message for the form, whose links must not leave the page, or what was typed would be lost.
func formSpans(message string) []span {
	return spansWith(message, func(flag string) span { return formControl(flag, "") })
}

func spansWith(message string, controlOf func(flag string) span) []span {
	var parts []span
	for rest := render.Printable(message); rest != ""; {
		at := mention.FindStringIndex(rest)
		if at == nil {
			return append(parts, span{Text: rest})
		}
		found := mention.FindStringSubmatch(rest)
		whole, command, flag, value := found[0], found[1], found[2], found[3]
		if slices.Contains(joiningWords, value) {
			whole, value = strings.TrimSuffix(whole, " "+value), ""
		}
		part := span{Text: whole}
		if control := controlOf(flag); command != "" {
			part = commandControl(command)
		} else if control.Link != "" {
			part = span{Text: "“" + control.Text + render.If(value != "", ": "+value) + "”", Link: control.Link}
		}
		parts, rest = append(parts, span{Text: rest[:at[0]]}, part), rest[at[0]+len(whole):]
	}
	return parts
}

func analysisControl(flag string) span {
	key, fields := fieldKey(flag), compareAnalysis.fields()
	if at := slices.Index(keysOf(fields), key); at >= 0 {
		return span{Text: fields[at].Title, Link: "#field-" + key}
	}
	return span{}
}

func formControl(flag, path string) span {
	if f, found := specField(flag); found {
		return span{Text: f.Title, Link: path + "#field-" + f.Name}
	}
	return span{}
}

func specField(flag string) (spec.Field, bool) {
	for _, f := range new(spec.Spec).Fields() {
		if flag != "" && (flag == f.Name || flag == f.Short) {
			return f, true
		}
	}
	return spec.Field{}, false
}

// commandControl links to what does the command's job on a page. A command that has no such thing stays code.
func commandControl(command string) span {
	name, arguments, _ := strings.Cut(strings.TrimPrefix(command, "queens "), " ")
	switch {
	case !strings.HasPrefix(command, "queens "):
	case name == "status":
		return span{Text: "the Batches page", Link: "/"}
	case name == "report":
		return span{Text: "the report", Link: "/report"}
	case name == "methods":
		return span{Text: "the form for a new batch", Link: formPath + "#field-methods"}
	case name == "run":
		return span{Text: "“New batch”", Link: formPath + "?" + formValuesOf(arguments).Encode()}
	case name == "rerun":
		return span{Text: "“New batch”", Link: formPath}
	case name == "resume", name == "retry":
		return span{Text: "“" + strings.TrimSuffix(sentence(name), ".") + "”", Link: "/batches/" + url.PathEscape(arguments) + "#head"}
	case name == "worker" && arguments != "":
		return span{Text: "such a worker", Link: "/workers"}
	}
	return span{Text: command, Code: true}
}

// formValuesOf fills the form in as the flags do, each of which has a value.
func formValuesOf(flags string) url.Values {
	values := url.Values{}
	for pair := range slices.Chunk(strings.Fields(flags), 2) {
		f, _ := specField(strings.TrimLeft(pair[0], "-"))
		values.Set(f.Name, pair[len(pair)-1])
	}
	return values
}
