package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"sync/atomic"
	"syscall"
	"time"
)

const exitInterrupted = 130

// Why the command's context ended.
var (
	errInterrupted = errors.New("interrupted")
	errTerminated  = errors.New("terminated")
)

// How long a command may take to end after a signal.
const (
	usualTimeToStop = 2 * time.Second
	// timeToHandBack is for one that may hold shards.
	timeToHandBack = 25 * time.Second
)

var extraTimeToStop atomic.Int64

// allowTimeToStop gives the command longer to end after a signal, until restore is called.
func allowTimeToStop(extra time.Duration) (restore func()) {
	before := extraTimeToStop.Swap(int64(extra))
	return func() { extraTimeToStop.Store(before) }
}

// untilSignalled ends on the first SIGINT, SIGTERM or SIGHUP. A second one kills the process. So does
// taking too long to stop, since no context can end a wait to open, read or write a pipe.
func untilSignalled() context.Context {
	ctx, cancel := context.WithCancelCause(context.Background())
	signals := make(chan os.Signal, 1)
	signal.Notify(signals, os.Interrupt, syscall.SIGTERM)
	if !signal.Ignored(syscall.SIGHUP) { // as it is under nohup
		signal.Notify(signals, syscall.SIGHUP)
	}
	go func() {
		cause := errTerminated
		if <-signals == os.Interrupt {
			cause = errInterrupted
		}
		signal.Stop(signals)
		timeToStop := usualTimeToStop + time.Duration(extraTimeToStop.Load())
		cancel(cause)
		time.Sleep(timeToStop)
		go fmt.Fprintln(os.Stderr, "queens:", cause) // this may be a full pipe too
		time.Sleep(100 * time.Millisecond)
		os.Exit(exitInterrupted)
	}()
	return ctx
}
