package app

import (
	"context"
	"net"
	"slices"
	"strings"
	"time"

	"github.com/nqueens-batch/queens/internal/input"
	"github.com/nqueens-batch/queens/internal/render"
	"github.com/nqueens-batch/queens/internal/service"
	"github.com/nqueens-batch/queens/internal/spec"
	"github.com/nqueens-batch/queens/scheduler"
	"github.com/nqueens-batch/queens/solver"
	"github.com/nqueens-batch/queens/store"
	"github.com/nqueens-batch/queens/worker"
)

const (
	// DefaultLease is how long a worker may be silent before it loses its shards.
	DefaultLease  = 8 * time.Second
	minLease      = 200 * time.Millisecond
	maxSlots      = 4096
	maxWorkerName = 100
)

// Slots says how many shards a process solves at once, and with which kernel.
type Slots struct {
	Count int
	// Kernel is one of this CPU's, or empty for the fastest, or [solver.KernelGPU].
	Kernel solver.Kernel
	// Devices has the numbers of the devices for that kernel. It is empty for every GPU.
	Devices []int
}

// Check refuses slots that a worker cannot have.
func (s Slots) Check() error {
	if s.Kernel == solver.KernelGPU {
		return input.Errorf("batches run only on CPUs: leave out --kernel, or count on a GPU with `queens count --kernel gpu`")
	}
	return s.CheckWithGPUs()
}

// CheckWithGPUs refuses slots that a count with no server cannot have.
func (s Slots) CheckWithGPUs() error {
	if len(s.Devices) > 0 && s.Kernel != solver.KernelGPU {
		return input.Errorf("--device needs --kernel gpu")
	}
	if s.Count < 1 || s.Count > maxSlots {
		return input.Errorf("--slots %d is out of range: use 1 to %d", s.Count, maxSlots)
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
	// Name is empty for the name of the host.
	Name string
	// Methods is empty for all of them.
	Methods      []string
	ExitWhenIdle time.Duration
}

// RunRoles runs the roles until ctx ends or one of them stops.
func (a *App) RunRoles(ctx context.Context, roles Roles) (err error) {
	if roles.Lease < minLease {
		return input.Errorf("a lease of %s is too short: use %s or more", roles.Lease, minLease)
	}
	config := service.Config{Store: a.store, Log: a.log, Lease: roles.Lease}
	if roles.Scheduler {
		config.Scheduler = &scheduler.Config{Methods: a.methods}
	}
	if roles.Worker != nil {
		config.Kernel = roles.Worker.Slots.Kernel
		config.Worker, err = a.workerConfig(*roles.Worker)
		if err != nil {
			return err
		}
	}
	config.Broker, _, err = a.openBroker(ctx)
	if err != nil {
		return err
	}
	defer config.Broker.Close()
	if roles.MetricsAddress != "" {
		config.Metrics, err = new(net.ListenConfig).Listen(ctx, "tcp", roles.MetricsAddress)
		if err != nil {
			return input.Errorf("--metrics: %w; give a free address such as 127.0.0.1:9090", err)
		}
		defer config.Metrics.Close()
	}
	err = service.Run(ctx, config)
	if ctx.Err() == nil {
		return err
	}
	return nil // roles are meant to run until they are stopped
}

func (a *App) workerConfig(asked WorkerRole) (*worker.Config, error) {
	pool, err := spec.ParsePool(asked.Pool)
	if err != nil {
		return nil, err
	}
	names, err := spec.ParseMethods(asked.Methods, a.methods)
	if err != nil {
		return nil, err
	}
	if len(asked.Methods) > 0 && strings.Trim(strings.Join(asked.Methods, ""), ", ") == "" {
		return nil, input.Errorf("--methods is empty: name some, or leave the flag out")
	}
	for _, name := range names {
		if _, known := solver.Find(a.methods, name); !known {
			return nil, missingProgram(name, a.methods)
		}
	}
	methods := slices.DeleteFunc(slices.Clone(a.methods), func(method solver.Method) bool {
		return len(names) > 0 && !slices.Contains(names, method.Describe().Name)
	})
	name, err := parseWorkerName(asked.Name)
	if err != nil {
		return nil, err
	}
	return &worker.Config{
		Pool: store.Pool(pool), Name: name, Methods: methods, Slots: asked.Slots.Count, ExitWhenIdle: asked.ExitWhenIdle,
	}, asked.Slots.Check()
}

func parseWorkerName(typed string) (string, error) {
	name := strings.TrimSpace(typed)
	if len(name) > maxWorkerName || render.Printable(name) != name {
		return "", input.Errorf("%s cannot name a worker: use printable text of at most %d bytes", input.Quote(name), maxWorkerName)
	}
	return name, nil
}
