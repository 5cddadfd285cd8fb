package web

import (
	"cmp"
	"errors"
	"fmt"
	"net/url"
	"slices"
	"strings"

	"github.com/nqueens-batch/queens/internal/input"
	"github.com/nqueens-batch/queens/internal/render"
	"github.com/nqueens-batch/queens/internal/spec"
)

// Messages are written for the command line. A page shows its own controls in place of the
// flags among a message's arguments, and of the commands that it sets in backticks.

// A message is text in which each flag and each piece of code stands between two marks.
type message string

// mark is a character that no message prints.
const mark = "\x00"

// plainMessage marks only code. A lone backtick is text.
func plainMessage(text string) message {
	pairs := strings.Count(text, "`") / 2
	return message(strings.Replace(text, "`", mark, 2*pairs))
}

// formatMessage leaves a user's text as it is, since that is only ever an argument.
func formatMessage(format string, args []any) message {
	marked := render.Map(args, func(arg any) any {
		switch arg := arg.(type) {
		case input.Flag:
			return mark + arg + mark
		case error:
			return errors.New(string(errorMessage(arg)))
		default:
			return arg
		}
	})
	return message(fmt.Errorf(string(plainMessage(format)), marked...).Error())
}

func errorMessage(err error) message {
	refusal, ok := errors.AsType[*input.Error](err)
	if !ok || refusal.Error() != err.Error() {
		return plainMessage(err.Error())
	}
	return formatMessage(refusal.Format, refusal.Args)
}

// A span is a part of a message: plain text, code, or a link.
type span struct {
	Text, Link string
	Code       bool
}

// spans words a message for any page but the form. A flag is a field of that page's analysis, or else one of the form.
func spans(m message) []span {
	return spansWith(m, func(name string) span { return cmp.Or(analysisControl(name), formControl(name, formPath)) })
}

// formSpans words a message for the form, whose links must not leave the page, or what was typed would be lost.
func formSpans(m message) []span {
	return spansWith(m, func(name string) span { return formControl(name, "") })
}

func spansWith(m message, controlOf func(name string) span) []span {
	var parts []span
	for i, text := range strings.Split(string(m), mark) {
		text = render.Printable(text)
		switch {
		case i%2 == 0:
			parts = append(parts, span{Text: text})
		case strings.HasPrefix(text, "-"):
			parts = append(parts, flagControl(text, controlOf))
		default:
			parts = append(parts, commandControl(text))
		}
	}
	return parts
}

// flagControl links to the field that does the flag's job. A flag that has no field stays code.
func flagControl(flag string, controlOf func(name string) span) span {
	name, value, hasValue := strings.Cut(strings.TrimLeft(flag, "-"), " ")
	control := controlOf(name)
	if control.Link == "" {
		return span{Text: flag, Code: true}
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
	field := specField(flag)
	if field.Name == "" {
		return span{}
	}
	return span{Text: field.Title, Link: path + "#field-" + field.Name}
}

// specField returns the zero value for a flag that is no field.
func specField(flag string) spec.Field {
	for _, f := range new(spec.Spec).Fields() {
		if flag == f.Name || flag == f.Short {
			return f
		}
	}
	return spec.Field{}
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
		f := specField(strings.TrimLeft(pair[0], "-"))
		values.Set(f.Name, pair[len(pair)-1])
	}
	return values
}
