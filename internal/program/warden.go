package program

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"os/signal"
	"runtime"
	"slices"
	"syscall"
	"time"
)

// A warden is a second process of this binary, which runs one program and outlives all its descendants.
// It ends them when the program ends, or when the lifeline closes, as that does even if the worker is killed.
const (
	wardenName = "program-warden"
	// The descriptors that it is given.
	lifelineFile, reportFile = 3, 4
)

// A wardenReport says how a program ended.
type wardenReport struct {
	CPU, Wall time.Duration
	// Failure is empty if it exited with status 0.
	Failure string
	// Signalled is set if the program or the warden was told to stop, as all are when a service stops.
	Signalled bool
}

var stopSignals = []os.Signal{syscall.SIGTERM, syscall.SIGINT, syscall.SIGHUP}

// RunWardenIfAsked runs a warden and exits, if this process was started as one. Call it first in main.
func RunWardenIfAsked() {
	if os.Args[0] != wardenName {
		return
	}
	syscall.CloseOnExec(lifelineFile)
	syscall.CloseOnExec(reportFile)
	signals := make(chan os.Signal, 1)
	signal.Notify(signals, stopSignals...)
	report := supervise(os.Args[1:], os.NewFile(lifelineFile, "lifeline"))
	report.Signalled = report.Signalled || len(signals) > 0
	_ = json.NewEncoder(os.NewFile(reportFile, "report")).Encode(report) // it fails if the worker has gone
	os.Exit(0)
}

func supervise(command []string, lifeline io.Reader) (report wardenReport) {
	runtime.LockOSThread()                          // the program is tied to the thread that starts it
	cmd := exec.Command(command[0], command[1:]...) //nolint:noctx // The lifeline ends it.
	cmd.Stdin, cmd.Stdout, cmd.Stderr, cmd.SysProcAttr = os.Stdin, os.Stdout, os.Stderr, ownProcessGroup()
	if err := adoptOrphans(); err != nil {
		return wardenReport{Failure: "could not be started: " + err.Error()}
	}
	began := time.Now()
	if err := cmd.Start(); err != nil {
		return wardenReport{Failure: "could not be started: " + err.Error()}
	}
	go func() {
		_, _ = io.Copy(io.Discard, lifeline)
		_ = cmd.Process.Kill() // it fails if the program has ended
	}()
	var status syscall.WaitStatus
	for ended := 0; ended != cmd.Process.Pid; {
		ended, _ = syscall.Wait4(-1, &status, 0, nil) // it can only be interrupted
	}
	report.Wall = time.Since(began)
	report.Failure, report.Signalled = describe(status)

	_ = syscall.Kill(-cmd.Process.Pid, syscall.SIGKILL) // it fails if the group is empty
	reapAll()
	var usage syscall.Rusage
	_ = syscall.Getrusage(syscall.RUSAGE_CHILDREN, &usage) // it fails only on a bad argument
	report.CPU = time.Duration(usage.Utime.Nano() + usage.Stime.Nano())
	return report
}

// reapAll kills children until there are none. Each that ends may leave its own to this process.
func reapAll() {
	for {
		ended, err := syscall.Wait4(-1, nil, syscall.WNOHANG, nil)
		if errors.Is(err, syscall.ECHILD) {
			return
		}
		if ended == 0 {
			killChildren()
			time.Sleep(time.Millisecond)
		}
	}
}

func describe(status syscall.WaitStatus) (failure string, signalled bool) {
	const shellSignalBase = 128
	switch {
	case status.Signaled():
		return "ended with signal: " + status.Signal().String(), slices.Contains(stopSignals, os.Signal(status.Signal()))
	case status.ExitStatus() != 0:
		relayed := syscall.Signal(status.ExitStatus() - shellSignalBase)
		return fmt.Sprint("ended with exit status ", status.ExitStatus()), slices.Contains(stopSignals, os.Signal(relayed))
	default:
		return "", false
	}
}
