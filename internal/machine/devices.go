package machine

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"golang.org/x/sync/errgroup"

	"github.com/nqueens-batch/queens/solver"
)

// ErrNoGPUSupport means that the binary was built without the tag gpu.
var ErrNoGPUSupport = errors.New("this binary has no GPU support: use the Linux archive whose name ends in -gpu, or build with `make build GPU=1`")

// A DeviceInfo describes an OpenCL device.
type DeviceInfo struct {
	// Number counts the devices of all the drivers, from 0.
	Number       int
	Name, Driver string
	// GPU is not set for a driver that runs on the CPU.
	GPU bool
	// Memory is in bytes.
	Memory int

	open func(slots int) (openDevice, error)
}

type openDevice interface {
	solver.Device
	Slots() int
	SelfTest(ctx context.Context) error
}

func (d DeviceInfo) String() string { return fmt.Sprintf("device %d (%s)", d.Number, d.Name) }

// Hardware names the device and its driver, as a ledger does.
func (d DeviceInfo) Hardware() string {
	return fmt.Sprintf("%s (driver %s; device %d)", d.Name, d.Driver, d.Number)
}

// ChooseDevices returns the devices with those numbers, or with no numbers every GPU.
func ChooseDevices(numbers []int) ([]DeviceInfo, error) {
	all, err := Devices()
	if err != nil {
		return nil, err
	}
	return choose(all, numbers)
}

func choose(all []DeviceInfo, numbers []int) ([]DeviceInfo, error) {
	var chosen []DeviceInfo
	var names []string
	for _, device := range all {
		names = append(names, device.String())
		if slices.Contains(numbers, device.Number) || len(numbers) == 0 && device.GPU {
			chosen = append(chosen, device)
		}
	}
	for _, number := range numbers {
		if number < 0 || number >= len(all) {
			return nil, fmt.Errorf("there is no device %d: this machine has %s", number, strings.Join(names, ", "))
		}
	}
	if len(chosen) == 0 {
		return nil, fmt.Errorf("OpenCL finds no GPU, only %s: install the GPU maker's driver, or name a device with --device", strings.Join(names, ", "))
	}
	return chosen, nil
}

// TestedGPUs opens the devices, and runs the self-test on each. That many CPU cores are to prepare their work.
func TestedGPUs(ctx context.Context, devices []DeviceInfo, cores int) ([]*GPU, error) {
	// With two slots, one prepares work while the device counts for the other.
	const leastSlots, mostSlots = 2, 8
	slots := min(max(cores/len(devices), leastSlots), mostSlots)
	gpus := make([]*GPU, len(devices))
	tests, testing := errgroup.WithContext(ctx)
	for i, info := range devices {
		tests.Go(func() error {
			device, err := info.open(slots)
			if err != nil {
				return fmt.Errorf("cannot use %s: %w", info, err)
			}
			if err := device.SelfTest(testing); err != nil {
				return fmt.Errorf("%s failed its self-test and takes no work: %w", info, err)
			}
			gpus[i] = &GPU{Info: info, Device: device, Slots: device.Slots()}
			return nil
		})
	}
	err := tests.Wait()
	if ctx.Err() != nil {
		return nil, context.Cause(ctx)
	}
	return gpus, err
}
