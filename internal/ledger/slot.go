package ledger

import (
	"context"
	"slices"
	"time"

	"github.com/nqueens-batch/queens/internal/machine"
	"github.com/nqueens-batch/queens/solver"
)

// A Slot counts one shard at a time.
type Slot interface {
	// Count gives the shard's units and subtotal, its time, and the hardware and kernel that counted it.
	// It uses the kernel to avoid only if it has no other.
	Count(ctx context.Context, method solver.Method, task solver.Task, shard solver.Shard, avoid solver.Kernel) (Entry, error)
	// Cores is roughly how many CPU cores its hardware is worth.
	Cores() int
}

// CoreSlots returns that many slots on this machine's CPU, once it has passed the self-test.
// The kernel is empty if any of the CPU's will do.
func CoreSlots(ctx context.Context, count int, kernel solver.Kernel) ([]Slot, error) {
	kernels, err := machine.TestedKernels(ctx, kernel)
	if err != nil {
		return nil, err
	}
	return slices.Repeat([]Slot{core{kernels}}, count), nil
}

// A core is a slot on the CPU.
type core struct{ kernels []solver.Kernel }

func (core) Cores() int { return 1 }

func (c core) Count(
	ctx context.Context, method solver.Method, task solver.Task, shard solver.Shard, avoid solver.Kernel,
) (entry Entry, err error) {
	machine.OnThread(func(cpu func() time.Duration) {
		var result solver.Result
		began := cpu()
		result, err = solver.Run(ctx, method, task, shard, solver.Options{Kernel: machine.OtherKernel(c.kernels, avoid)})
		entry = Entry{
			Units: Units(shard.Range), Subtotal: (*Count)(result.Solutions),
			CPUSeconds: (cpu() - began).Seconds(), CPU: machine.This().CPU, Kernel: result.Kernel,
		}
	})
	return entry, err
}
