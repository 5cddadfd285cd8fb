// Package opencl counts the units of colour and necklace on GPUs and other OpenCL 1.2 devices. A
// [Device] is a solver.Device. Read docs/internals/gpu.md first.
//
// It loads the driver at run time, so a program that imports it is not static, even without cgo.
package opencl

import (
	"context"
	"errors"
	"fmt"

	"github.com/nqueens-batch/queens/solver/internal/offload"
	"github.com/nqueens-batch/queens/solver/opencl/internal/cl"
)

// Info is what a driver says of a device.
type Info = cl.Device

// List returns the devices of every driver, or an error if there is none.
func List() ([]Info, error) {
	found, err := cl.Devices()
	if err == nil && len(found) == 0 {
		err = errors.New("no driver has a device")
	}
	if err != nil {
		return nil, fmt.Errorf("OpenCL is not available (%w): install the GPU maker's OpenCL driver and the loader libOpenCL.so.1, or leave out --kernel gpu", err)
	}
	return found, nil
}

// A Device is an open device. It holds its memory until the process ends.
type Device struct {
	info     Info
	limits   limits
	programs programs
	// All the slots' launches take turns in one queue, so each is timed alone.
	launches cl.Queue
	idle     chan *slot
}

// Open prepares a device for that many counts at once, or for fewer if its memory is small.
func Open(info Info, slots int) (*Device, error) {
	limits, slots, err := limitsFor(info, slots)
	if err != nil {
		return nil, err
	}
	return open(info, limits, slots)
}

func open(info Info, limits limits, slots int) (d *Device, err error) {
	d = &Device{info: info, limits: limits, idle: make(chan *slot, slots)}
	d.programs.context, err = info.Open()
	if err != nil {
		return nil, err
	}
	d.launches, err = d.programs.context.NewQueue()
	if err != nil {
		return nil, err
	}
	for range slots {
		s, err := d.newSlot()
		if err != nil {
			return nil, err
		}
		d.idle <- s
	}
	return d, nil
}

// Slots is how many calls of Count can run at once. While the device works for one, the others prepare their work.
func (d *Device) Slots() int { return cap(d.idle) }

// Cores guesses how many CPU cores the device is worth. That only sets the size of shards and samples.
func (d *Device) Cores() int {
	if d.info.GPU {
		return d.info.ComputeUnits
	}
	return 1
}

// Count does the work. If ctx ends first it returns at once, and the device stops after its current launch.
func (d *Device) Count(ctx context.Context, work offload.Work) (offload.Counted, error) {
	return d.count(ctx, work, d.limits)
}

func (d *Device) count(ctx context.Context, work offload.Work, limits limits) (offload.Counted, error) {
	var counted offload.Counted
	done := make(chan error, 1)
	// No call of the driver can be interrupted, and compiling a kernel may take seconds.
	go func() {
		s := <-d.idle
		defer func() { d.idle <- s }()
		done <- s.count(ctx, work, limits, &counted)
	}()
	select {
	case <-ctx.Done():
		return offload.Counted{}, ctx.Err()
	case err := <-done:
		return counted, err
	}
}
