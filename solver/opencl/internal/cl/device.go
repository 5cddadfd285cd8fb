package cl

import (
	"errors"
	"strings"
	"unsafe"
)

// A Device is what a driver says of one of its devices.
type Device struct {
	Name, Driver string
	GPU          bool
	// ComputeUnits is how many processors it has that each run work-groups, and GroupSize the most lanes in a group.
	ComputeUnits, GroupSize int
	// Memory, LocalMemory and LargestBuffer are in bytes. Each work-group has its own local memory.
	Memory, LocalMemory, LargestBuffer int

	id handle
}

// Devices lists the devices of every driver that works. It returns an error if the library cannot be loaded, or no driver works.
func Devices() ([]Device, error) {
	if err := load(); err != nil {
		return nil, err
	}
	platforms, err := list(getPlatformIDs)
	if err != nil {
		return nil, err
	}
	var devices []Device
	var broken error
	for _, platform := range platforms {
		const everyKind = 0xffffffff
		ids, err := list(func(room uint32, into *handle, found *uint32) status {
			return getDeviceIDs(platform, everyKind, room, into, found)
		})
		broken = errors.Join(broken, err)
		for _, id := range ids {
			device, err := describe(id)
			broken = errors.Join(broken, err)
			if err == nil {
				devices = append(devices, device)
			}
		}
	}
	if len(devices) == 0 {
		return nil, broken
	}
	return devices, nil
}

func list(get func(room uint32, into *handle, found *uint32) status) ([]handle, error) {
	var handles [256]handle
	var found uint32
	s := get(uint32(len(handles)), &handles[0], &found)
	if s == platformNotFound || s == deviceNotFound {
		return nil, nil
	}
	return handles[:min(int(found), len(handles))], s.check("list the devices")
}

func describe(id handle) (Device, error) {
	const (
		kind, computeUnits, groupSize      = 0x1000, 0x1002, 0x1004
		largestBuffer, memory, localMemory = 0x1010, 0x101f, 0x1023
		name, driverVersion                = 0x102b, 0x102d
		gpuKind                            = 1 << 2
	)
	var failures error
	// A narrower number fills the low bytes, on the little-endian CPUs that this runs on.
	number := func(what uint32) int {
		var value uint64
		s := getDeviceInfo(id, what, unsafe.Sizeof(value), unsafe.Pointer(&value), nil)
		failures = errors.Join(failures, s.check("describe a device"))
		return int(value)
	}
	words := func(what uint32) string {
		value, err := text(func(room uintptr, into unsafe.Pointer, size *uintptr) status {
			return getDeviceInfo(id, what, room, into, size)
		})
		failures = errors.Join(failures, err)
		return value
	}
	device := Device{
		Name: words(name), Driver: words(driverVersion), GPU: number(kind)&gpuKind != 0,
		ComputeUnits: number(computeUnits), GroupSize: number(groupSize),
		Memory: number(memory), LocalMemory: number(localMemory), LargestBuffer: number(largestBuffer),
		id: id,
	}
	return device, failures
}

// text reads a string of unknown length from the driver, and puts it on one line.
func text(get func(room uintptr, into unsafe.Pointer, size *uintptr) status) (string, error) {
	var size uintptr
	if err := get(0, nil, &size).check("measure a text"); err != nil {
		return "", err
	}
	bytes := make([]byte, size+1)
	err := get(size, unsafe.Pointer(&bytes[0]), nil).check("read a text")
	value, _, _ := strings.Cut(string(bytes), "\x00")
	return strings.Join(strings.Fields(value), " "), err
}
