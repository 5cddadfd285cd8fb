package spec

import (
	"fmt"
	"strconv"
	"strings"
)

// An Error is bad input: one line that names the cause and the way out.
type Error struct {
	cause error
}

// Errorf returns an *Error, formatted as by [fmt.Errorf].
func Errorf(format string, args ...any) error {
	return &Error{cause: fmt.Errorf(format, args...)}
}

func (e *Error) Error() string { return e.cause.Error() }

// Unwrap exposes what Errorf wrapped with %w.
func (e *Error) Unwrap() error { return e.cause }

const maxQuoted = 40

// quote makes a user's text safe and short enough for one line of a terminal.
func quote(text string) string {
	characters := 0
	for offset := range text {
		if characters == maxQuoted {
			return strconv.Quote(text[:offset] + "...")
		}
		characters++
	}
	return strconv.Quote(text)
}

// alternatives writes "a, b or c".
func alternatives[Word ~string](words []Word) string {
	var list strings.Builder
	for i, word := range words {
		switch i {
		case 0:
		case len(words) - 1:
			list.WriteString(" or ")
		default:
			list.WriteString(", ")
		}
		list.WriteString(string(word))
	}
	return list.String()
}
