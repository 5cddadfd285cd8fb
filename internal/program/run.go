package program

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"slices"
	"strings"
	"syscall"
	"time"
	"unicode"

	"github.com/nqueens-batch/queens/internal/input"
	"github.com/nqueens-batch/queens/solver"
)

const (
	maxOutputBytes = 128 << 20
	// keptErrorBytes is how much of the end of a program's standard error is kept.
	keptErrorBytes = 8 << 10
	// stopGrace is how long a worker's own signal to stop may take to follow that of its program.
	stopGrace = 2 * time.Second
)

var errTooMuchOutput = fmt.Errorf("it printed more than the limit of %s: print only the count, or use a smaller N",
	input.ByteSize(maxOutputBytes))

// An execution is one run of a program.
type execution struct {
	wardenReport
	stdout limitedText
	stderr tail
}

// run runs the program under a warden, until it ends, its output passes the limit, or ctx ends.
func (m *method) run(ctx context.Context, task solver.Task) (*execution, error) {
	ctx, stop := context.WithCancelCause(ctx)
	defer stop(nil)
	ran := &execution{stdout: limitedText{stop: stop}}
	self, err := ownExecutable()
	if err != nil {
		return ran, err
	}
	wardenEnd, lifeline, err := os.Pipe()
	if err != nil {
		return ran, err
	}
	defer wardenEnd.Close()
	defer lifeline.Close()
	reports, reportEnd, err := os.Pipe()
	if err != nil {
		return ran, err
	}
	defer reports.Close()
	cmd := exec.CommandContext(ctx, self, m.commandFor(task.Problem.N)...)
	cmd.Args[0], cmd.Dir = wardenName, m.dir
	cmd.Env = append(slices.DeleteFunc(cmd.Environ(), isWithheld), "QUEENS_GOAL="+string(task.Goal))
	cmd.Stdin, cmd.Stdout, cmd.Stderr = strings.NewReader(fmt.Sprintln(task.Problem.N)), &ran.stdout, &ran.stderr
	cmd.ExtraFiles = []*os.File{wardenEnd, reportEnd}
	cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true} // so that what kills this process's group spares it
	cmd.Cancel, cmd.WaitDelay = lifeline.Close, 10*time.Second

	runErr := cmd.Run()
	reportEnd.Close()
	reportErr := json.NewDecoder(reports).Decode(&ran.wardenReport)
	if ran.Signalled || reportErr != nil && cmd.Process != nil {
		select {
		case <-ctx.Done():
		case <-time.After(stopGrace):
		}
	}
	switch {
	case ctx.Err() != nil:
		return ran, context.Cause(ctx)
	case runErr != nil || reportErr != nil:
		return ran, fmt.Errorf("it could not be run: %w", cmp.Or(runErr, reportErr))
	case ran.Failure != "":
		return ran, errors.New("it " + ran.Failure)
	default:
		return ran, nil
	}
}

// ends shows the last few lines of both outputs.
func (e *execution) ends() string {
	const mostLines, mostBytes = 6, 600
	var shown strings.Builder
	show := func(name, text string) {
		text = strings.TrimRightFunc(redact(text[max(len(text)-keptErrorBytes, 0):]), unicode.IsSpace)
		lines := strings.Split(strings.ReplaceAll(text[max(len(text)-mostBytes, 0):], "\r", ""), "\n")
		if text != "" {
			fmt.Fprintf(&shown, "\nIts %s ends:\n  %s", name, strings.Join(lines[max(len(lines)-mostLines, 0):], "\n  "))
		}
	}
	show("standard output", e.stdout.text.String())
	show("standard error", string(e.stderr))
	return shown.String()
}

// A limitedText stops the program that writes too much to it.
type limitedText struct {
	text strings.Builder
	stop context.CancelCauseFunc
}

func (t *limitedText) Write(more []byte) (int, error) {
	if t.text.Len()+len(more) > maxOutputBytes {
		t.stop(errTooMuchOutput)
		return len(more), nil
	}
	return t.text.Write(more)
}

// A tail keeps the end of what is written to it.
type tail []byte

func (t *tail) Write(more []byte) (int, error) {
	*t = append(*t, more...)
	*t = (*t)[max(len(*t)-keptErrorBytes, 0):]
	return len(more), nil
}
