package spec

import (
	"errors"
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
	return strconv.Quote(shorten(text, maxQuoted))
}

func shorten(text string, limit int) string {
	characters := 0
	for offset := range text {
		if characters == limit {
			return text[:offset] + "..."
		}
		characters++
	}
	return text
}

// displayName quotes the name of a file or board only if it has to.
func displayName(name string) string {
	name = shorten(name, maxText)
	if quoted := strconv.Quote(name); name == "" || quoted[1:len(quoted)-1] != name {
		return quoted
	}
	return name
}

// A lineError is a fault in some file, whose name its reader adds with inFile.
type lineError struct {
	// line counts from 1, and is 0 if it is not known.
	line int
	error
}

func atLine(line int, format string, args ...any) error {
	return lineError{line: line, error: fmt.Errorf(format, args...)}
}

// inFile returns an *Error that says where the fault is, or nil for none.
func inFile(name string, err error) error {
	if err == nil {
		return nil
	}
	if fault, ok := errors.AsType[lineError](err); ok && fault.line > 0 {
		return Errorf("%s, line %d: %w", displayName(name), fault.line, err)
	}
	return Errorf("%s: %w", displayName(name), err)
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
