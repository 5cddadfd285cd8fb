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
	// Flags are those that the message names. A page shows its own controls in their place.
	Flags []Flag
	// Field is the name of the one field of a spec, or the key of the one filter, whose value is wrong. It may be empty.
	Field string
	cause error
}

// A Flag is a flag as a message names it, such as "--timeout" or "-n".
type Flag string

// Errorf returns an *Error, formatted as by [fmt.Errorf]. It carries each [Flag] among the
// arguments, and the flags and the field of an *Error among them.
func Errorf(format string, args ...any) error {
	refusal := &Error{cause: fmt.Errorf(format, args...)}
	for _, arg := range args {
		switch arg := arg.(type) {
		case Flag:
			refusal.Flags = append(refusal.Flags, arg)
		case error:
			refusal.Flags = append(refusal.Flags, FlagsOf(arg)...)
			refusal.Field = FieldOf(arg)
		}
	}
	return refusal
}

// FlagsOf returns the flags that an error's message names.
func FlagsOf(err error) []Flag {
	refusal, ok := errors.AsType[*Error](err)
	if !ok {
		return nil
	}
	return refusal.Flags
}

// InField returns an *Error with the same message that carries the field, or nil if err is nil.
func InField(field string, err error) error {
	if err == nil {
		return nil
	}
	return &Error{Flags: FlagsOf(err), Field: field, cause: err}
}

// FieldOf returns the field or filter that an error is about, or "" if it is not about one.
func FieldOf(err error) string {
	refusal, ok := errors.AsType[*Error](err)
	if !ok {
		return ""
	}
	return refusal.Field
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
