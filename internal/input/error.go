// Package input opens and decodes what a user gave, and has the error that says
// what is wrong with it. It serves the queens command alone.
package input

import (
	"errors"
	"fmt"
	"strconv"
)

// An Error is bad input: one line that names the cause and says what to do.
type Error struct {
	// Format and Args are what the message was made of, so that a page can word its flags in its own way.
	Format string
	Args   []any
	cause  error
}

// A Flag is a flag that a message names, perhaps with its value: "--exclusive" or "--repeat 6".
// Given as an argument of an error or of advice, it becomes a link to its field on a page.
type Flag string

// Errorf returns an *Error, formatted as by [fmt.Errorf].
func Errorf(format string, args ...any) error {
	return &Error{Format: format, Args: args, cause: fmt.Errorf(format, args...)}
}

func (e *Error) Error() string { return e.cause.Error() }

// Unwrap exposes what Errorf wrapped with %w.
func (e *Error) Unwrap() error { return e.cause }

// A lineError is a mistake on one line of a file.
type lineError struct {
	// line counts from 1, and is 0 if it is not known.
	line int
	error
}

func (e lineError) Unwrap() error { return e.error }

// AtLine describes a mistake on a line. The file's reader completes it with [InFile].
func AtLine(line int, format string, args ...any) error {
	return lineError{line: line, error: Errorf(format, args...)}
}

// InFile returns an *Error that says where the mistake is, or nil if err is nil.
func InFile(name string, err error) error {
	if err == nil {
		return nil
	}
	if mistake, ok := errors.AsType[lineError](err); ok && mistake.line > 0 {
		return Errorf("%s, line %d: %w", DisplayName(name), mistake.line, err)
	}
	return Errorf("%s: %w", DisplayName(name), err)
}

// Quote makes a user's text safe and short enough for one line of a terminal.
func Quote(text string) string { return strconv.Quote(Shorten(text, 40)) }

// Shorten cuts text after that many characters, and marks the cut.
func Shorten(text string, limit int) string {
	if start := fmt.Sprintf("%.*s", limit, text); start != text {
		return start + "..."
	}
	return text
}

// DisplayName quotes the name of a file or board only if it has to.
func DisplayName(name string) string {
	name = Shorten(name, 200)
	if quoted := strconv.Quote(name); name == "" || quoted[1:len(quoted)-1] != name {
		return quoted
	}
	return name
}
