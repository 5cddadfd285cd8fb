package app

import (
	"cmp"
	"context"
	"math/rand/v2"
	"slices"
	"time"

	"github.com/nqueens-batch/queens/internal/input"
	"github.com/nqueens-batch/queens/internal/machine"
	"github.com/nqueens-batch/queens/internal/spec"
	"github.com/nqueens-batch/queens/solver"
	"github.com/nqueens-batch/queens/store"
)

// An EstimatedValue is an estimate and its 95% confidence interval.
type EstimatedValue struct {
	Value float64 `json:"estimate"`
	Low   float64 `json:"low"`
	High  float64 `json:"high"`
}

// An Estimate is what a count would give and take on machines like this one.
type Estimate struct {
	N      int         `json:"n"`
	Method solver.Name `json:"method"`
	// Draws is the size of the sample, or 0 if the board was counted whole.
	Draws       int            `json:"draws"`
	Solutions   EstimatedValue `json:"solutions"`
	Published   store.Count    `json:"published,omitzero"`
	CoreSeconds EstimatedValue `json:"core_seconds"`
	Slots       int            `json:"slots"`
	WallSeconds EstimatedValue `json:"wall_seconds"`
	CPU         string         `json:"cpu"`
	Kernel      solver.Kernel  `json:"kernel"`
}

// An EstimateRequest says which count to estimate, and how.
type EstimateRequest struct {
	Size string
	// Method is empty for the fastest.
	Method string
	// Length is the CPU time to spend on sampling.
	Length time.Duration
	// Slots is how many cores or GPUs would count. It is 0 for as many as this machine has.
	Slots   int
	Kernel  solver.Kernel
	Devices []int
}

// EstimateCount samples one board's count on one core or GPU. It needs no server.
func EstimateCount(ctx context.Context, asked EstimateRequest, methods []solver.Method) (Estimate, error) {
	sizes, err := spec.ParseSizes(asked.Size)
	switch {
	case err != nil:
		return Estimate{}, err
	case len(sizes) != 1:
		return Estimate{}, input.Errorf("an estimate is of one board: give one size, such as -n %d", sizes[len(sizes)-1])
	case asked.Slots < 0:
		return Estimate{}, input.Errorf("--slots %d is out of range: use 1 or more", asked.Slots)
	case sizes[0] > solver.MaxEstimateN:
		return Estimate{}, input.Errorf("N = %d is too large to estimate: use 1 to %d", sizes[0], solver.MaxEstimateN)
	}
	method, err := methodToEstimate(asked.Method, sizes[0], methods)
	if err != nil {
		return Estimate{}, err
	}
	on, err := asked.sampler(ctx, method, sizes[0])
	if err != nil {
		return Estimate{}, err
	}
	var found solver.Estimate
	machine.OnThread(func(cpu func() time.Duration) {
		options := solver.Options{Kernel: asked.Kernel, Device: on.device, Clock: cpu}
		found, err = solver.EstimateCount(ctx, method, sizes[0], asked.Length, rand.Uint64(), options)
	})
	if err != nil {
		return Estimate{}, err
	}
	published, _ := solver.Published(solver.Problem{N: sizes[0]})
	slots := cmp.Or(asked.Slots, on.count)
	core, busy := found.CoreSeconds, float64(min(slots, found.Shards))
	return Estimate{
		N: sizes[0], Method: method.Describe().Name, Draws: found.Draws,
		Solutions: EstimatedValue(found.Solutions), Published: store.CountOf(published),
		CoreSeconds: EstimatedValue(core), Slots: slots,
		WallSeconds: EstimatedValue{core.Value / busy, core.Low / busy, core.High / busy},
		CPU:         on.hardware, Kernel: found.Kernel,
	}, nil
}

// A sampler is the core or device that an estimate is made on.
type sampler struct {
	hardware string
	// device is nil for a core.
	device solver.Device
	// count is how many of them a count would use on this machine.
	count int
}

func (r EstimateRequest) sampler(ctx context.Context, method solver.Method, n int) (sampler, error) {
	slots := Slots{Count: 1, Kernel: r.Kernel, Devices: r.Devices}
	if err := slots.CheckWithGPUs(); err != nil {
		return sampler{}, err
	}
	if r.Kernel != solver.KernelGPU {
		return sampler{hardware: machine.This().CPU, count: machine.UsableCPUs}, nil
	}
	gpus, err := testedGPUs(ctx, slots, method, solver.Task{Problem: solver.Problem{N: n}})
	if err != nil {
		return sampler{}, err
	}
	return sampler{hardware: gpus[0].Info.Hardware(), device: gpus[0].Device, count: len(gpus)}, nil
}

// methodToEstimate returns the named method, or else the fastest at that size that can be estimated.
func methodToEstimate(typed string, n int, methods []solver.Method) (solver.Method, error) {
	task := solver.Task{Problem: solver.Problem{N: n}, Goal: solver.GoalCount}
	methods = slices.DeleteFunc(slices.Clone(methods), func(m solver.Method) bool { return !m.Describe().PublicUnits })
	if typed == "" {
		if fastest, ok := solver.Fastest(methods, task); ok {
			return fastest, nil
		}
		return nil, input.Errorf("no method can estimate N = %d", n)
	}
	name, err := input.ParseWord("method to estimate", typed, spec.NamesOf(methods))
	if err != nil {
		return nil, err
	}
	method, _ := solver.Find(methods, name)
	if err := solver.Supports(method, task); err != nil {
		return nil, input.Errorf("%w: leave out -m for N = %d", err, n)
	}
	return method, nil
}
