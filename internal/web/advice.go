package web

import (
	"cmp"
	"net/url"
	"regexp"
	"slices"
	"strings"

	"github.com/nqueens-batch/queens/internal/input"
	"github.com/nqueens-batch/queens/internal/render"
	"github.com/nqueens-batch/queens/internal/spec"
)

// Messages are written for the command line. A page shows its own controls in place of the flags
// that a message carries, and of the commands that it sets in backticks.

// A span is a part of a message: plain text, code, or a link.
type span struct {
	Text, Link string
	Code       bool
}

// messageOf words an error as a sentence, with the flags that it carries.
func messageOf(err error) render.Advice {
	flags := render.Map(input.FlagsOf(err), func(flag input.Flag) render.Flag { return render.Flag(flag) })
	return render.Advice{Text: sentence(err.Error()), Flags: flags}
}

// plainMessage is a message that names no flag.
func plainMessage(text string) render.Advice { return render.Advice{Text: text} }

// spans words a message for any page but the form. A flag is a field of that page's analysis, or else one of the form.
func spans(message render.Advice) []span {
	return spansWith(message, func(name string) span { return cmp.Or(analysisControl(name), formControl(name, formPath)) })
}

// formSpans words a message for the form, whose links must not leave the page, or what was typed would be lost.
func formSpans(message render.Advice) []span {
	return spansWith(message, func(name string) span { return formControl(name, "") })
}

// quotedOrCode finds a user's own text in quotes, which is left alone, or code in backticks.
const quotedOrCode = `"(?:[^"\\]|\\.)*"|` + "`[^`]+`"

func spansWith(message render.Advice, controlOf func(name string) span) []span {
	pattern := quotedOrCode
	for _, flag := range message.Flags {
		pattern += `|\B` + regexp.QuoteMeta(render.Printable(string(flag)))
	}
	marked := regexp.MustCompile(pattern)
	marked.Longest()

	var parts []span
	text, done := render.Printable(message.Text), 0
	for _, at := range marked.FindAllStringIndex(text, -1) {
		found := text[at[0]:at[1]]
		switch found[0] {
		case '`':
			parts = append(parts, span{Text: text[done:at[0]]}, commandControl(strings.Trim(found, "`")))
		case '-':
			parts = append(parts, span{Text: text[done:at[0]]}, flagControl(found, controlOf))
		default:
			continue
		}
		done = at[1]
	}
	return append(parts, span{Text: text[done:]})
}

// flagControl links to the field that does the flag's job. A flag that has no field stays as it is.
func flagControl(flag string, controlOf func(name string) span) span {
	name, value, hasValue := strings.Cut(strings.TrimLeft(flag, "-"), " ")
	control := controlOf(name)
	if control.Link == "" {
		return span{Text: flag}
	}
	if hasValue {
		control.Text += ": " + value
	}
	return span{Text: "“" + control.Text + "”", Link: control.Link}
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
		if flag == f.Name || flag == f.Short {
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
		button := strings.ToUpper(name[:1]) + name[1:]
		return span{Text: "“" + button + "”", Link: "/batches/" + url.PathEscape(arguments) + "#head"}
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
