// Package service starts and stops a process's scheduler and worker. It serves the queens command alone.
package service

import (
	"cmp"
	"context"
	"errors"
	"log/slog"
	"net"
	"os"
	"runtime"
	"sync"
	"time"

	"github.com/prometheus/client_golang/prometheus"

	"github.com/nqueens-batch/queens/internal/machine"
	"github.com/nqueens-batch/queens/internal/queue"
	"github.com/nqueens-batch/queens/scheduler"
	"github.com/nqueens-batch/queens/solver"
	"github.com/nqueens-batch/queens/store"
	"github.com/nqueens-batch/queens/worker"
)

// Config says what to run.
type Config struct {
	Store  *store.Store
	Broker *queue.Broker
	Log    *slog.Logger
	Lease  time.Duration
	// Scheduler and Worker are nil for a role that the process does not have. Run fills in what they share.
	Scheduler *scheduler.Config
	Worker    *worker.Config
	// Kernel is the worker's kernel, or empty for the fastest.
	Kernel solver.Kernel
	// Metrics, if it is not nil, is where metrics and health are served.
	Metrics net.Listener
}

// A role is a scheduler or a worker.
type role interface {
	Run(ctx context.Context) error
	NotReady() string
}

// Run runs the roles, and any other functions beside them, as [RunTogether] does.
// With a worker it sets the process's GOMAXPROCS.
func Run(ctx context.Context, config Config, others ...func(context.Context) error) error {
	registry := prometheus.NewRegistry()
	identity := store.Identity{Host: machine.Host(), PID: os.Getpid(), Environment: store.Environment(machine.This())}
	var roles []role
	if c := config.Scheduler; c != nil {
		c.Store, c.Broker, c.Identity, c.Lease, c.Metrics = config.Store, config.Broker, identity, config.Lease, registry
		c.Log = config.Log.With("role", store.RoleScheduler)
		roles = append(roles, scheduler.New(*c))
	}
	if c := config.Worker; c != nil {
		c.Store, c.Broker, c.Identity, c.Lease, c.Metrics = config.Store, config.Broker, identity, config.Lease, registry
		c.Log = config.Log.With("role", store.RoleWorker)
		kernels, err := machine.TestedKernels(ctx, config.Kernel)
		if err != nil {
			return err
		}
		c.Kernels = kernels
		// Renewals and commits must not wait behind solves that fill every thread.
		const spareThreads = 2
		runtime.GOMAXPROCS(min(c.Slots, machine.UsableCPUs) + spareThreads)
		roles = append(roles, worker.New(*c))
	}
	if config.Metrics != nil {
		defer serveMetrics(config.Metrics, registry, roles, config.Log).Close()
	}
	for _, role := range roles {
		others = append(others, role.Run)
	}
	return RunTogether(ctx, others...)
}

var errFinished = errors.New("the process's work has ended")

// RunTogether runs the functions until one returns or ctx ends, and waits for the rest
// to stop. It returns that function's error, or ctx's cause. It ignores what the others
// return, since they may have been stopped in the middle of a call.
func RunTogether(ctx context.Context, functions ...func(context.Context) error) error {
	ctx, stop := context.WithCancelCause(ctx)
	defer stop(nil)
	var running sync.WaitGroup
	for _, run := range functions {
		running.Go(func() {
			err := run(ctx)
			stop(cmp.Or(err, errFinished))
		})
	}
	running.Wait()
	if cause := context.Cause(ctx); !errors.Is(cause, errFinished) {
		return cause
	}
	return nil
}
