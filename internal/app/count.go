package app

import (
	"cmp"
	"context"
	"time"

	"github.com/nqueens-batch/queens/internal/ledger"
	"github.com/nqueens-batch/queens/internal/machine"
	"github.com/nqueens-batch/queens/internal/spec"
	"github.com/nqueens-batch/queens/solver"
)

// A CountRequest says what to count in this process, and how.
type CountRequest struct {
	Spec  spec.Spec
	Slots Slots
	// Name is empty for the name of the host.
	Name string
	// Path is the ledger file to go on with and add to, or empty for none.
	Path string
}

// Count counts one board, or a part of it. It needs no server and no home.
func Count(ctx context.Context, asked CountRequest, methods []solver.Method, show func(Progress)) (ledger.Tally, error) {
	job, err := asked.Spec.OneCount(methods, asked.Slots.Kernel)
	if err != nil {
		return ledger.Tally{}, err
	}
	name, err := parseWorkerName(asked.Name)
	if err != nil {
		return ledger.Tally{}, err
	}
	runner, err := localRunner(ctx, asked.Slots, job.Method, job.Task, show)
	if err != nil {
		return ledger.Tally{}, err
	}
	count := ledger.LocalCount{Method: job.Method, Task: job.Task, Worker: cmp.Or(name, machine.Host()), Path: asked.Path}
	return count.Run(ctx, runner)
}

// localRunner returns a runner whose slots have passed the self-test.
func localRunner(ctx context.Context, asked Slots, method solver.Method, task solver.Task, show func(Progress)) (ledger.Runner, error) {
	if err := asked.CheckWithGPUs(); err != nil {
		return ledger.Runner{}, err
	}
	if asked.Kernel == solver.KernelGPU {
		gpus, err := testedGPUs(ctx, asked, method, task)
		if err != nil {
			return ledger.Runner{}, err
		}
		return ledger.Runner{Slots: ledger.GPUSlots(gpus), Show: showNowAndThen(show)}, nil
	}
	slots, err := ledger.CoreSlots(ctx, asked.Count, asked.Kernel)
	return ledger.Runner{Slots: slots, Show: showNowAndThen(show)}, err
}

func showNowAndThen(show func(Progress)) func(ledger.Progress) {
	shown := time.Now()
	return func(now ledger.Progress) {
		if time.Since(shown) < progressInterval {
			return
		}
		shown = time.Now()
		progress := Progress{Shards: now.Shards, ShardsDone: now.ShardsDone, Share: now.Share, SecondsLeft: now.SecondsLeft}
		progress.Failures = now.Failures
		if now.Waiting != "" {
			progress.Stalled = []string{now.Waiting}
		}
		show(progress)
	}
}
