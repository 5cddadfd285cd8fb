// Package program makes a method of a user's own program. It serves the queens command alone.
package program

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os/exec"
	"slices"
	"strconv"
	"strings"

	"github.com/mattn/go-shellwords"

	"github.com/nqueens-batch/queens/internal/input"
	"github.com/nqueens-batch/queens/solver"
)

// sizeWord stands for N in a command.
const sizeWord = "{n}"

// A method runs a command. Only the flag of the process that runs it can give it that command.
type method struct {
	solver.External
	command []string
}

// Parse reads definitions of the form NAME=COMMAND.
func Parse(definitions []string) ([]solver.Method, error) {
	var methods []solver.Method
	for _, definition := range definitions {
		program, err := parseOne(definition)
		if _, twice := solver.Find(methods, solver.Name(program.External)); twice {
			err = fmt.Errorf("the name %s is given twice: give each program its own", program.External)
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
	program, parser := &method{External: solver.External(input.Fold(name))}, shellwords.NewParser()
	var err error
	switch program.command, err = parser.Parse(command); {
	case !hasName || err == nil && len(program.command) == 0:
		return program, errors.New("write a name, = and a command, such as 'mine=python3 queens.py'")
	case err != nil || parser.Position >= 0:
		return program, errors.New(`the command has an unclosed quote, or needs a shell, and none is used: for a pipe or the like, write sh -c "..."`)
	}
	if _, err := exec.LookPath(program.command[0]); err != nil && !strings.Contains(program.command[0], sizeWord) {
		return program, fmt.Errorf("cannot run %s (%w): name a program on the PATH or a path such as ./solve, and put a script's interpreter before it",
			input.Quote(program.command[0]), errors.Unwrap(err))
	}
	return program, nil
}

func (m *method) Solve(ctx context.Context, task solver.Task, _ solver.Range, opts solver.Options) (solver.Result, error) {
	var result solver.Result
	ran := &solver.ExternalRun{Build: digest(m.command)}
	output, err := run(ctx, m.commandFor(task.Problem.N), task.Goal, ran)
	if err == nil {
		result, err = readAnswer(ctx, string(output), task, opts.Emit)
	}
	result.External = ran
	if err != nil {
		return result, cmp.Or(ctx.Err(), fmt.Errorf("%s at N = %d: %w", m.External, task.Problem.N, err))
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
