// Package inputtest helps to test the code that reads what users give. It serves the tests of the queens command alone.
package inputtest

import (
	"errors"
	"strings"
	"testing"
	"unicode"

	textunicode "golang.org/x/text/encoding/unicode"

	"github.com/nqueens-batch/queens/internal/input"
)

func inUTF16(text string, order textunicode.Endianness) string {
	encoded, _ := textunicode.UTF16(order, textunicode.IgnoreBOM).NewEncoder().String(text) // a bad byte becomes U+FFFD
	return encoded
}

// SavedForms are the ways in which editors save one text.
var SavedForms = map[string]func(string) string{
	"clean":           func(s string) string { return s },
	"CRLF":            func(s string) string { return strings.ReplaceAll(s, "\n", "\r\n") },
	"CR":              func(s string) string { return strings.ReplaceAll(s, "\n", "\r") },
	"byte-order mark": func(s string) string { return "\ufeff" + s },
	"Notepad UTF-16": func(s string) string {
		return inUTF16("\ufeff"+strings.ReplaceAll(s, "\n", "\r\n"), textunicode.LittleEndian)
	},
	"blank lines":      func(s string) string { return "\n\n" + s + "\n \n" },
	"trailing spaces":  func(s string) string { return strings.ReplaceAll(s, "\n", "  \n") },
	"no final newline": func(s string) string { return strings.TrimSuffix(s, "\n") },
	"comment":          func(s string) string { return "# from the café, no. 4\n" + s },
}

// CheckRefusal fails the test unless err is one short, printable line of bad input that contains want.
func CheckRefusal(t *testing.T, err error, want string) {
	t.Helper()
	if _, ok := errors.AsType[*input.Error](err); !ok {
		t.Fatalf("want an *input.Error, got %v", err)
	}
	text := err.Error()
	if len(text) > 600 || strings.ContainsFunc(text, func(r rune) bool { return !unicode.IsPrint(r) }) || !strings.Contains(text, want) {
		t.Errorf("error is %q, want one short line that contains %q", text, want)
	}
}

// CheckParser wants each accepted text to give its value, and each refused one its message.
func CheckParser[Value comparable](t *testing.T, parse func(string) (Value, error), accepted map[string]Value, refused map[string]string) {
	t.Helper()
	for text, want := range accepted {
		t.Run(text, func(t *testing.T) {
			if got, err := parse(text); err != nil || got != want {
				t.Errorf("got %v, %v; want %v", got, err, want)
			}
		})
	}
	for text, want := range refused {
		t.Run(text, func(t *testing.T) {
			_, err := parse(text)
			CheckRefusal(t, err, want)
		})
	}
}
