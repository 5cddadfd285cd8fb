package app

import (
	"context"
	"errors"
	"fmt"

	"github.com/dustin/go-humanize"

	"github.com/nqueens-batch/queens/internal/input"
	"github.com/nqueens-batch/queens/internal/machine"
	"github.com/nqueens-batch/queens/solver"
)

// testedGPUs returns the devices that the user asked for, once they and the CPU have passed the self-test.
func testedGPUs(ctx context.Context, asked Slots, method solver.Method, task solver.Task) ([]*machine.GPU, error) {
	if err := solver.SupportsDevice(method, task); err != nil {
		return nil, input.Errorf("%w: leave out --kernel", err)
	}
	devices, err := machine.ChooseDevices(asked.Devices)
	if err != nil {
		return nil, input.Errorf("%w", err)
	}
	// The CPU recounts some of their units.
	if _, err := machine.TestedKernels(ctx, solver.FastestKernel()); err != nil {
		return nil, err
	}
	return machine.TestedGPUs(ctx, devices, asked.Count)
}

func diagnoseDevices(d *Diagnosis) {
	devices, err := machine.Devices()
	if err != nil && !errors.Is(err, machine.ErrNoGPUSupport) {
		d.note("devices", GradeWarning, "%s", err)
	}
	for _, device := range devices {
		use := "--kernel gpu uses it"
		if !device.GPU {
			use = fmt.Sprintf("it is no GPU, so only --device %d uses it", device.Number)
		}
		d.note(fmt.Sprint("device ", device.Number), GradeOK, "%s, %s; %s", device.Hardware(), humanize.IBytes(uint64(device.Memory)), use)
	}
}
