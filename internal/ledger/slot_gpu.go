package ledger

import (
	"context"
	"slices"

	"github.com/nqueens-batch/queens/internal/machine"
	"github.com/nqueens-batch/queens/solver"
)

// GPUSlots returns the slots that keep those devices busy.
func GPUSlots(gpus []*machine.GPU) []Slot {
	var slots []Slot
	for _, gpu := range gpus {
		slots = append(slots, slices.Repeat([]Slot{gpuSlot{gpu}}, gpu.Slots)...)
	}
	return slots
}

// A gpuSlot is a slot on a device. Its lines give the device's name and time in place of the CPU's.
type gpuSlot struct{ gpu *machine.GPU }

func (s gpuSlot) Cores() int { return s.gpu.Device.Cores() }

func (s gpuSlot) Count(ctx context.Context, method solver.Method, task solver.Task, shard solver.Shard, _ solver.Kernel) (Entry, error) {
	result, err := s.gpu.Count(ctx, method, task, shard)
	entry := Entry{Units: Units(shard.Range), Subtotal: (*Count)(result.Solutions), CPU: s.gpu.Info.Hardware(), Kernel: result.Kernel}
	if result.OnDevice != nil {
		entry.CPUSeconds = result.OnDevice.Time.Seconds()
	}
	return entry, err
}
