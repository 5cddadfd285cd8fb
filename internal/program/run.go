package program

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"regexp"
	"slices"
	"strings"
	"sync"
	"syscall"
	"time"

	"github.com/nqueens-batch/queens/internal/input"
	"github.com/nqueens-batch/queens/solver"
)

const (
	maxOutputBytes = 128 << 20
	// stderrBytes is how much of the end of a program's standard error is kept.
	stderrBytes = 600
	// drainLimit is how long a pipe may stay open once the process group has ended. A process that has left the group may hold it.
	drainLimit = time.Second
)

// secret finds the environment variables that may hold our servers' addresses, passwords or tokens.
var secret = regexp.MustCompile(`^(QUEENS_|PG[A-Z]|POSTGRES_|REDIS)|=.*\b(postgres(ql)?|rediss?(-sentinel)?)://`)

// run runs a command in a process group of its own, fills in its times, and returns its standard output.
// The group ends when the command does, when its output passes the limit, or when ctx ends.
func run(ctx context.Context, command []string, goal solver.Goal, times *solver.ExternalRun) ([]byte, error) {
	ctx, stop := context.WithCancelCause(ctx)
	defer stop(nil)
	cmd := exec.CommandContext(ctx, command[0], command[1:]...)
	cmd.Env = append(slices.DeleteFunc(os.Environ(), secret.MatchString), "QUEENS_GOAL="+string(goal))
	cmd.SysProcAttr = ownProcessGroup()

	var stdout bytes.Buffer
	var stderr tail
	output, outputErr := startReading(func(r io.Reader) {
		switch size, err := stdout.ReadFrom(io.LimitReader(r, maxOutputBytes+1)); {
		case err != nil:
			stop(errors.New("its output stayed open after it ended, so it may be incomplete: wait for any process that it starts"))
		case size > maxOutputBytes:
			stop(fmt.Errorf("it printed more than the limit of %s: print only the count, or use a smaller N", input.ByteSize(maxOutputBytes)))
		}
	})
	messages, messagesErr := startReading(func(r io.Reader) { _, _ = io.Copy(&stderr, r) })
	err := errors.Join(outputErr, messagesErr)
	if err == nil {
		cmd.Stdout, cmd.Stderr = output.writer, messages.writer
		err = runGroup(cmd, times)
	}
	output.finish()
	messages.finish()
	switch exit, failed := errors.AsType[*exec.ExitError](err); {
	case ctx.Err() != nil:
		return nil, context.Cause(ctx)
	case failed:
		return nil, fmt.Errorf("it ended with %w; %s", exit, stderr)
	default:
		return stdout.Bytes(), err
	}
}

// runGroup waits for the command, and then ends whatever it left running. The CPU time of a process
// includes that of the children that it waited for. Those that it left behind are added here.
func runGroup(cmd *exec.Cmd, times *solver.ExternalRun) error {
	began := time.Now()
	err := cmd.Run()
	times.Wall = time.Since(began)
	if cmd.ProcessState == nil {
		return err
	}
	times.CPU = cmd.ProcessState.UserTime() + cmd.ProcessState.SystemTime()
	group := -cmd.Process.Pid
	_ = syscall.Kill(group, syscall.SIGKILL) // it fails if the group is empty
	for {
		var usage syscall.Rusage
		if _, waitErr := syscall.Wait4(group, nil, 0, &usage); waitErr != nil && !errors.Is(waitErr, syscall.EINTR) {
			return err
		}
		times.CPU += time.Duration(usage.Utime.Nano() + usage.Stime.Nano())
	}
}

// A pipe is read while the program runs. Unlike those that [exec.Cmd] makes, it does not keep Wait from returning.
type pipe struct {
	reader, writer *os.File
	reading        sync.WaitGroup
}

func startReading(read func(io.Reader)) (p *pipe, err error) {
	p = &pipe{}
	if p.reader, p.writer, err = os.Pipe(); err == nil {
		p.reading.Go(func() { read(p.reader) })
	}
	return p, err
}

// finish reads what is left.
func (p *pipe) finish() {
	p.writer.Close()
	_ = p.reader.SetReadDeadline(time.Now().Add(drainLimit))
	p.reading.Wait()
	p.reader.Close()
}

// A tail keeps the end of what is written to it.
type tail []byte

func (t *tail) Write(more []byte) (int, error) {
	*t = append(*t, more...)
	*t = (*t)[max(len(*t)-stderrBytes, 0):]
	return len(more), nil
}

func (t tail) String() string {
	if text := strings.Join(strings.Fields(string(t)), " "); text != "" {
		return "its standard error ends: " + text
	}
	return "its standard error is empty"
}
