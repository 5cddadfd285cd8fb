package web

import (
	"cmp"
	"errors"
	"fmt"
	"net/url"
	"reflect"
	"slices"
	"strings"

	"github.com/nqueens-batch/queens/internal/input"
	"github.com/nqueens-batch/queens/internal/render"
	"github.com/nqueens-batch/queens/internal/selection"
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

// A subject is the jobs that a message is about. Its links lead to their report, and to a form that is filled in from them.
type subject struct{ selected selection.Selection }

// spans words a message that is about no jobs in particular.
func spans(m message) []span { return subject{}.spans(m) }

// spans words a message for any page but the form. A flag is a field of that page's analysis, or else one of the form.
func (s subject) spans(m message) []span {
	return s.spansWith(m, func(name, value string) span { return cmp.Or(analysisControl(name), s.formControl(name, value)) })
}

// formSpans words a message for the form, whose links must not leave the page, or what was typed would be lost.
func formSpans(m message) []span {
	return subject{}.spansWith(m, func(name, _ string) span {
		field := specField(name)
		return span{Text: field.Title, Link: "#field-" + field.Name}
	})
}

// A controlFinder links to the field that does a flag's job. The span has no text if there is none.
type controlFinder func(name, value string) span

func (s subject) spansWith(m message, controlOf controlFinder) []span {
	var parts []span
	for i, text := range strings.Split(string(m), mark) {
		text = render.Printable(text)
		switch {
		case i%2 == 0:
			parts = append(parts, span{Text: text})
		case strings.HasPrefix(text, "-"):
			parts = append(parts, flagControl(text, controlOf))
		default:
			parts = append(parts, s.commandControl(text))
		}
	}
	return parts
}

// flagControl leaves a flag that has no field as code.
func flagControl(flag string, controlOf controlFinder) span {
	name, value, hasValue := strings.Cut(strings.TrimLeft(flag, "-"), " ")
	control := controlOf(name, value)
	if control.Text == "" {
		return span{Text: flag, Code: true}
	}
	if hasValue {
		control.Text += ": " + value
	}
	return span{Text: "“" + control.Text + "”", Link: control.Link}
}

func analysisControl(flag string) span {
	key, fields := fieldKey(flag), slices.Concat(compareAnalysis.pageFields(), reportAnalysis.pageFields())
	if at := slices.Index(keysOf(fields), key); at >= 0 {
		return span{Text: fields[at].Title, Link: "#field-" + key}
	}
	return span{}
}

func (s subject) formControl(flag, value string) span {
	field, filledIn := specField(flag), url.Values{}
	if len(s.selected) > 0 {
		filledIn.Set(fromKey, s.selected.String())
	}
	if field.Value.Kind() == reflect.Bool {
		value = ticked
	}
	if value != "" {
		filledIn.Set(field.Name, value)
	}
	return span{Text: field.Title, Link: formPath + "?" + filledIn.Encode() + "#field-" + field.Name}
}

func (s subject) reportPath() string {
	filters := url.Values{}
	for key, value := range s.selected {
		filters.Set(string(key), value)
	}
	return "/report?" + filters.Encode()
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
func (s subject) commandControl(command string) span {
	name, arguments, _ := strings.Cut(strings.TrimPrefix(command, "queens "), " ")
	switch {
	case !strings.HasPrefix(command, "queens "):
	case name == "status":
		return span{Text: "the Batches page", Link: "/"}
	case name == "report":
		return span{Text: "the report", Link: s.reportPath()}
	case name == "methods":
		return span{Text: "the form for a new batch", Link: formPath + "#field-methods"}
	case name == "run":
		return span{Text: "“New batch”", Link: formPath + "?" + formValuesOf(arguments).Encode()}
	case name == "rerun":
		return span{Text: "“Run again”", Link: formPath + "?" + url.Values{fromKey: {arguments}}.Encode()}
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
