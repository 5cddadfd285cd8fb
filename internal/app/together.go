package app

import (
	"cmp"
	"context"
	"errors"
	"sync"
)

// A Task runs until it is done or its context ends.
type Task func(context.Context) error

var errWorkEnded = errors.New("the process's work has ended")

// Together runs the tasks until one returns or ctx ends, and waits for the rest
// to stop. It returns that task's error, or ctx's cause. What the others return
// is no failure, since they may have been stopped in the middle of a call.
func Together(ctx context.Context, tasks ...Task) error {
	ctx, stop := context.WithCancelCause(ctx)
	defer stop(nil)
	var running sync.WaitGroup
	for _, task := range tasks {
		running.Go(func() { stop(cmp.Or(task(ctx), errWorkEnded)) })
	}
	running.Wait()
	if cause := context.Cause(ctx); !errors.Is(cause, errWorkEnded) {
		return cause
	}
	return nil
}
