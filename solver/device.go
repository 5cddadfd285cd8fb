package solver

import (
	"context"
	"fmt"
	"slices"

	"github.com/nqueens-batch/queens/solver/internal/offload"
)

// KernelGPU is the kernel of a count that a [Device] made.
const KernelGPU Kernel = "gpu"

// A Device counts the units of colour and necklace in place of the CPU. Package opencl has them.
type Device interface {
	// Count may be called from several goroutines. If ctx ends first it returns ctx's error.
	Count(ctx context.Context, work DeviceWork) (DeviceCount, error)
	// Cores is roughly how many CPU cores the device is worth.
	Cores() int
}

// DeviceWork is some units, as the searches and multiplications that count them.
type DeviceWork = offload.Work

// A DeviceCount has the Subtotals of single units, and the Time for which the device was busy.
type DeviceCount = offload.Counted

// SupportsDevice returns nil if a device can count a task that the method supports.
func SupportsDevice(method Method, task Task) error {
	if _, ok := method.(*unitMethod); !ok {
		return fmt.Errorf("the kernel %s is for colour and necklace, not %s", KernelGPU, method.Describe().Name)
	}
	if task.Problem.N < offload.MinN {
		return fmt.Errorf("the kernel %s takes N from %d, not %d", KernelGPU, offload.MinN, task.Problem.N)
	}
	return nil
}

func (m *unitMethod) solveOn(ctx context.Context, device Device, task Task, work offload.Work) (Result, error) {
	if err := SupportsDevice(m, task); err != nil {
		return Result{}, err
	}
	counted, err := device.Count(ctx, work)
	if err != nil {
		return Result{Kernel: KernelGPU}, err
	}
	return Result{Solutions: counted.Total(), Kernel: KernelGPU, OnDevice: &counted}, nil
}

// PlanFor is [Plan] for a device that is worth that many cores. Each of its shards joins some neighbouring
// shards of that plan, so that it takes the device about as long as one of those takes a core.
func PlanFor(method Method, task Task, cores int) []Shard {
	shards := Plan(method, task)
	firstTurn := slices.IndexFunc(shards, func(s Shard) bool { return s.Turn != "" })
	if firstTurn < 0 {
		firstTurn = len(shards)
	}
	plan := shards[:0] // a copy of a million shards would take 40 MB
	for group := range slices.Chunk(shards[:firstTurn], max(min(cores, firstTurn/wantedShards), 1)) {
		joined := group[0]
		for _, shard := range group[1:] {
			joined.Last = shard.Last
			joined.Cost += shard.Cost
		}
		plan = append(plan, joined)
	}
	return append(plan, shards[firstTurn:]...)
}
