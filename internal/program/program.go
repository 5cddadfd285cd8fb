// Package program makes a method of a user's own program. It serves the queens command alone.
package program

import (
	"cmp"
	"context"
	"fmt"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/nqueens-batch/queens/internal/verify"
	"github.com/nqueens-batch/queens/solver"
)

// sizeWord stands for N in a command.
const sizeWord = "{n}"

// A method runs a command. Only the flags of the process that runs it can give it that command.
type method struct {
	solver.External
	command []string
	dir     string
	files   []string
	count   string
	shape   verify.Shape
}

func (m *method) Solve(ctx context.Context, task solver.Task, _ solver.Range, opts solver.Options) (solver.Result, error) {
	var result solver.Result
	build := m.digest()
	ran, err := m.run(ctx, task)
	output := ran.stdout.text.String()
	if err == nil {
		result, err = m.readAnswer(ctx, output, task, opts.Emit)
		if err != nil && redact(output) != output { // its message may quote the start of a secret
			_, err = m.readAnswer(ctx, redact(output), task, func(solver.Solution) {})
			err = cmp.Or(err, errWayOut)
		}
	}
	result.External = &solver.ExternalRun{CPU: ran.CPU, Wall: ran.Wall, Build: build}
	if err != nil {
		return result, cmp.Or(ctx.Err(), fmt.Errorf("%s at N = %d: %w%s", m.External, task.Problem.N, err, ran.ends()))
	}
	return result, nil
}

func (m *method) inDir(path string) string {
	if filepath.IsAbs(path) {
		return path
	}
	return filepath.Join(m.dir, path)
}

func (m *method) executable() (string, error) {
	if !strings.Contains(m.command[0], "/") {
		return exec.LookPath(m.command[0])
	}
	path, _ := filepath.Abs(m.inDir(m.command[0])) // LookPath refuses what that cannot find
	return exec.LookPath(path)
}

// countPattern is nil if the program has none.
func (m *method) countPattern(n int) (*regexp.Regexp, error) {
	if m.count == "" {
		return nil, nil
	}
	return regexp.Compile("(?m)" + strings.ReplaceAll(m.count, sizeWord, strconv.Itoa(n)))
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
