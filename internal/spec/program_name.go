package spec

import (
	"regexp"
	"strings"

	"github.com/nqueens-batch/queens/internal/input"
	"github.com/nqueens-batch/queens/solver"
)

var validProgramName = regexp.MustCompile(`^[a-z][a-z0-9._-]{0,39}$`)

// CheckProgramName refuses a name that a program cannot have. That includes what looks like
// a built-in method's name with a typo, so that such a typo is never taken for a program.
func CheckProgramName(name solver.Name) error {
	if !validProgramName.MatchString(string(name)) {
		return input.Errorf("%s cannot name a program: use a letter and then up to 39 letters, digits, '.', '_' or '-'",
			input.Quote(string(name)))
	}
	meant, resembles := input.Closest(string(name), NamesOf(solver.Methods()))
	if name == allMethods {
		meant = name
	}
	onlyLetters := !strings.ContainsAny(string(name), "0123456789._-")
	if name == meant || resembles && onlyLetters {
		return input.Errorf("the name %s is too much like %s, which is built in: use another, such as my-%[1]s", name, meant)
	}
	return nil
}
