// Package program makes a method of a user's own program. It serves the queens command alone.
package program

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os/exec"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/mattn/go-shellwords"

	"github.com/nqueens-batch/queens/internal/boardfile"
	"github.com/nqueens-batch/queens/internal/input"
	"github.com/nqueens-batch/queens/solver"
)

// sizeWord stands for N in a command.
const sizeWord = "{n}"

// A method runs a command. Only the flag of the process that runs it can give it that command.
type method struct {
	name solver.Name
	// command is empty if only the name is known here.
	command []string
}

// Named returns a method that can be planned, but that only a worker with that program can solve.
func Named(name solver.Name) solver.Method { return &method{name: name} }

// IsOnlyNamed reports whether the method came from [Named].
func IsOnlyNamed(m solver.Method) bool {
	program, isProgram := m.(*method)
	return isProgram && len(program.command) == 0
}

var validName = regexp.MustCompile(`^[a-z][a-z0-9._-]{0,39}$`)

// CheckName refuses a name that a program cannot have. That includes what looks like
// a built-in method's name with a typo, so that such a typo is never taken for a program.
func CheckName(name solver.Name) error {
	reserved := []solver.Name{"all"}
	for _, builtIn := range solver.Methods() {
		reserved = append(reserved, builtIn.Describe().Name)
	}
	meant, resembles := input.Closest(string(name), reserved)
	switch {
	case !validName.MatchString(string(name)):
		return fmt.Errorf("%s cannot name a program: use a letter and then up to 39 letters, digits, '.', '_' or '-'", input.Quote(string(name)))
	case name == meant, resembles && !strings.ContainsAny(string(name), "0123456789._-"):
		return fmt.Errorf("the name %s is too much like %s, which is built in: use another, such as my-%[1]s", name, meant)
	default:
		return nil
	}
}

// Parse reads definitions of the form NAME=COMMAND.
func Parse(definitions []string) ([]solver.Method, error) {
	var methods []solver.Method
	for _, definition := range definitions {
		program, err := parseOne(definition)
		if _, twice := solver.Find(methods, program.name); twice {
			err = fmt.Errorf("the name %s is given twice: give each program its own", program.name)
		}
		if err != nil {
			return nil, err
		}
		methods = append(methods, program)
	}
	return methods, nil
}

func parseOne(definition string) (*method, error) {
	name, command, hasName := strings.Cut(definition, "=")
	program, parser := &method{name: solver.Name(input.Fold(name))}, shellwords.NewParser()
	var err error
	switch program.command, err = parser.Parse(command); {
	case !hasName || err == nil && len(program.command) == 0:
		return program, errors.New("write a name, = and a command, such as 'mine=python3 queens.py'")
	case err != nil || parser.Position >= 0:
		return program, errors.New(`the command has an unclosed quote, or needs a shell, and none is used: for a pipe or the like, write sh -c "..."`)
	}
	if err := CheckName(program.name); err != nil {
		return program, err
	}
	if _, err := exec.LookPath(program.command[0]); err != nil && !strings.Contains(program.command[0], sizeWord) {
		return program, fmt.Errorf("cannot run %s (%w): name a program on the PATH or a path such as ./solve, and put a script's interpreter before it",
			input.Quote(program.command[0]), errors.Unwrap(err))
	}
	return program, nil
}

func (m *method) Describe() solver.Description {
	return solver.Description{
		Name: m.name, Summary: "a program of your own", External: true,
		Goals: []solver.Goal{solver.GoalCount, solver.GoalAll, solver.GoalFirst},
	}
}

func (m *method) Accepts(task solver.Task) error {
	if !task.Problem.Empty() {
		return fmt.Errorf("%s is a program and is told only N, so it takes no given queens or blocked squares", m.name)
	}
	if n := task.Problem.N; n < 1 || n > boardfile.MaxRows {
		return fmt.Errorf("%s takes N from 1 to %d", m.name, boardfile.MaxRows)
	}
	return nil
}

func (*method) Cost(solver.Task) float64 { return 0 }

func (*method) Split(solver.Task, int) []solver.Shard { return []solver.Shard{{}} }

func (m *method) Solve(ctx context.Context, task solver.Task, _ solver.Range, opts solver.Options) (result solver.Result, err error) {
	if len(m.command) == 0 {
		return result, fmt.Errorf("this process was not given the program %s", m.name)
	}
	result.External = &solver.ExternalRun{Build: digest(m.command)}
	output, err := run(ctx, m.commandFor(task.Problem.N), task.Goal, result.External)
	if err == nil {
		result.Solutions, result.CutShort, err = readAnswer(ctx, output, task, opts.Emit)
	}
	if err != nil {
		return result, cmp.Or(ctx.Err(), fmt.Errorf("%s at N = %d: %w", m.name, task.Problem.N, err))
	}
	return result, nil
}

// commandFor puts N in place of each {n}, or else last.
func (m *method) commandFor(n int) []string {
	words := slices.Clone(m.command)
	for i, word := range words {
		words[i] = strings.ReplaceAll(word, sizeWord, strconv.Itoa(n))
	}
	if slices.Equal(words, m.command) {
		words = append(words, strconv.Itoa(n))
	}
	return words
}
