package boardfile

import (
	"regexp"
	"strings"

	"github.com/nqueens-batch/queens/internal/input"
)

// otherForms are ways to write a board that people meet elsewhere, and that are not read.
var otherForms = []struct {
	name  string
	start *regexp.Regexp
}{
	{"a list of facts, as in ASP or Prolog", regexp.MustCompile(`(?m)^[ \t]*\w+\(\d+(, ?\d+)?\)\.`)},
	{"MiniZinc data", regexp.MustCompile(`(?m)^[ \t]*\w+ *=.*;[ \t]*$`)},
	{"a list of numbers", regexp.MustCompile(`(?m)^[ \t(\[]*\d+([ \t,;()\[\]]+\d+)*[ \t,;)\]]*$`)},
}

// errUnreadForm is the way out for a board in any form that is not read.
var errUnreadForm = input.Errorf(`draw the board as a grid (%s), or give its squares with %s, %s "3,3 4,1" and %s "1,2"`,
	howToDraw, input.Flag("-n"), input.Flag("--queens"), input.Flag("--blocked"))

// otherFormError says what a file with no row of a grid holds instead. It is nil if that is not known.
func otherFormError(text string) error {
	for _, form := range otherForms {
		if at := form.start.FindStringIndex(text); at != nil {
			line := 1 + strings.Count(text[:at[0]], "\n")
			return input.AtLine(line, "this looks like %s, which is not read: %w", form.name, errUnreadForm)
		}
	}
	return nil
}
