package app

import (
	"context"
	"fmt"
	"runtime"
	"slices"
	"time"

	"github.com/prometheus/client_golang/prometheus"

	"github.com/nqueens-batch/queens/internal/queue"
	"github.com/nqueens-batch/queens/internal/report"
	"github.com/nqueens-batch/queens/internal/spec"
	"github.com/nqueens-batch/queens/scheduler"
	"github.com/nqueens-batch/queens/solver"
	"github.com/nqueens-batch/queens/store"
	"github.com/nqueens-batch/queens/worker"
)

const (
	// DefaultLease is how long a worker may be silent before it loses its shards.
	DefaultLease = 8 * time.Second
	minLease     = 200 * time.Millisecond
	maxSlots     = 4096
)

// Slots is how a process solves.
type Slots struct {
	Count int
	// Kernel is empty for the fastest that the CPU has.
	Kernel solver.Kernel
}

// UsableCPUs is the number of CPUs that the process may use, quotas considered.
var UsableCPUs = runtime.GOMAXPROCS(0)

// Check refuses slots that this machine cannot provide.
func (s Slots) Check() error {
	if s.Count < 1 || s.Count > maxSlots {
		return spec.Errorf("--slots %d is out of range: use 1 to %d", s.Count, maxSlots)
	}
	if s.Kernel != "" && !slices.Contains(solver.Kernels(), s.Kernel) {
		return spec.Errorf("this CPU has no kernel %q: choose from %s", s.Kernel, report.Join(solver.Kernels(), ", "))
	}
	return nil
}

// Roles says what a long-running process does.
type Roles struct {
	Scheduler bool
	// Worker is nil for a process that solves nothing.
	Worker *WorkerRole
	Lease  time.Duration
	// MetricsAddress, if set, is where metrics and health are served.
	MetricsAddress string
}

// A WorkerRole is a worker as the user described it.
type WorkerRole struct {
	Slots Slots
	Pool  string
	// Methods is empty for all of them.
	Methods      []string
	ExitWhenIdle time.Duration
}

// A role is a scheduler or a worker.
type role interface {
	Run(ctx context.Context) error
	Ready() error
}

// Play runs the roles until ctx ends or one of them stops.
func (a *App) Play(ctx context.Context, roles Roles) error {
	if roles.Lease < minLease {
		return spec.Errorf("a lease of %s is too short: use %s or more", roles.Lease, minLease)
	}
	var crew crew
	var err error
	if roles.Worker != nil {
		if crew, err = a.crewFor(*roles.Worker, roles.Lease); err != nil {
			return err
		}
	}
	broker, _, err := a.openBroker(ctx)
	if err != nil {
		return err
	}
	defer broker.Close()

	registry := newRegistry()
	var playing []role
	if roles.Scheduler {
		playing = append(playing, a.newScheduler(broker, "", roles.Lease, registry))
	}
	if roles.Worker != nil {
		worker, err := a.newWorker(ctx, broker, crew, registry)
		if err != nil {
			return err
		}
		playing = append(playing, worker)
	}
	if roles.MetricsAddress != "" {
		stopServing, err := a.serveMetrics(ctx, roles.MetricsAddress, registry, playing)
		if err != nil {
			return err
		}
		defer stopServing()
	}

	tasks := make([]Task, len(playing))
	for i, role := range playing {
		tasks[i] = role.Run
	}
	if err := Together(ctx, tasks...); ctx.Err() == nil {
		return err
	}
	return nil // roles are meant to run until they are stopped
}

// A crew is a worker's settings, checked.
type crew struct {
	pool         store.Pool
	methods      []solver.Method
	slots        Slots
	lease        time.Duration
	exitWhenIdle time.Duration
}

func (a *App) crewFor(asked WorkerRole, lease time.Duration) (crew, error) {
	pool, err := spec.ParsePool(asked.Pool)
	if err != nil {
		return crew{}, err
	}
	names, err := spec.ParseMethods(asked.Methods, a.methods)
	if err != nil {
		return crew{}, err
	}
	methods := slices.DeleteFunc(slices.Clone(a.methods), func(method solver.Method) bool {
		return len(names) > 0 && !slices.Contains(names, method.Describe().Name)
	})
	return crew{pool: store.Pool(pool), methods: methods, slots: asked.Slots, lease: lease, exitWhenIdle: asked.ExitWhenIdle}, nil
}

func (a *App) methodsNamed(names []solver.Name) ([]solver.Method, error) {
	methods := make([]solver.Method, len(names))
	for i, name := range names {
		var known bool
		if methods[i], known = solver.Find(a.methods, name); !known {
			return nil, spec.Errorf("this binary has no method %q: upgrade queens", name)
		}
	}
	return methods, nil
}

func (a *App) newScheduler(broker *queue.Broker, pool store.Pool, lease time.Duration, metrics prometheus.Registerer) role {
	return scheduler.New(scheduler.Config{
		Store: a.store, Broker: broker, Pool: pool, Identity: identity(), Methods: a.methods, Lease: lease,
		Log: a.log.With("role", store.RoleScheduler), Metrics: metrics,
	})
}

// byPreference orders a CPU's kernels, which come portable first, for a recount
// to fall back on. The narrowest vectors have the least in common with the fastest.
func byPreference(fastest solver.Kernel, all []solver.Kernel) []solver.Kernel {
	others := slices.DeleteFunc(slices.Concat(all[1:], all[:1]), func(k solver.Kernel) bool { return k == fastest })
	return append([]solver.Kernel{fastest}, others...)
}

// newWorker proves the kernels first, so that a faulty CPU or build takes no work.
func (a *App) newWorker(ctx context.Context, broker *queue.Broker, crew crew, metrics prometheus.Registerer) (role, error) {
	if err := crew.slots.Check(); err != nil {
		return nil, err
	}
	kernels := []solver.Kernel{crew.slots.Kernel}
	if crew.slots.Kernel == "" {
		kernels = byPreference(solver.FastestKernel(), solver.Kernels())
	}
	for _, kernel := range kernels {
		if err := solver.Prove(ctx, kernel); err != nil {
			return nil, fmt.Errorf("this machine failed its self-test and takes no work: %w", err)
		}
	}
	// Renewals and commits must not queue behind solves that fill every thread.
	const spareThreads = 2
	runtime.GOMAXPROCS(min(crew.slots.Count, UsableCPUs) + spareThreads)
	return worker.New(worker.Config{
		Store: a.store, Broker: broker, Pool: crew.pool, Methods: crew.methods, Slots: crew.slots.Count, Kernels: kernels,
		Identity: identity(), Lease: crew.lease, ExitWhenIdle: crew.exitWhenIdle,
		Log: a.log.With("role", store.RoleWorker), Metrics: metrics,
	}), nil
}
