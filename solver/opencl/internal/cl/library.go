// Package cl calls OpenCL 1.2, which it loads at run time, with no cgo. It has only the calls that
// package opencl needs.
package cl

import (
	"fmt"
	"sync"
	"unsafe"

	"github.com/ebitengine/purego"
)

// A handle is one of the driver's objects.
type handle = uintptr

// The library's functions. Each has the arguments of the C function whose name is "cl" and its own.
var (
	getPlatformIDs        func(room uint32, list *handle, found *uint32) status
	getDeviceIDs          func(platform handle, kinds uint64, room uint32, list *handle, found *uint32) status
	getDeviceInfo         func(device handle, what uint32, room uintptr, value unsafe.Pointer, size *uintptr) status
	createContext         func(properties uintptr, count uint32, devices *handle, notify, data uintptr, s *status) handle
	createCommandQueue    func(context, device handle, properties uint64, s *status) handle
	createBuffer          func(context handle, flags uint64, size, host uintptr, s *status) handle
	createProgram         func(context handle, count uint32, sources **byte, sizes *uintptr, s *status) handle
	buildProgram          func(program handle, count uint32, devices *handle, options string, notify, data uintptr) status
	getProgramBuildInfo   func(program, device handle, what uint32, room uintptr, value unsafe.Pointer, size *uintptr) status
	createKernel          func(program handle, name string, s *status) handle
	setKernelArg          func(kernel handle, index uint32, size uintptr, value unsafe.Pointer) status
	enqueueNDRangeKernel  func(queue, kernel handle, dimensions uint32, offset uintptr, grid, group *[2]uintptr, waits uint32, waitFor uintptr, event *handle) status
	enqueueFillBuffer     func(queue, buffer handle, pattern *uint32, patternSize, offset, size uintptr, waits uint32, waitFor uintptr, event *handle) status
	enqueueWriteBuffer    transfer
	enqueueReadBuffer     transfer
	flush, finish         func(queue handle) status
	waitForEvents         func(count uint32, events *handle) status
	getEventProfilingInfo func(event handle, what uint32, room uintptr, value *uint64, size *uintptr) status
	releaseEvent          func(event handle) status
)

type transfer func(queue, buffer handle, blocking uint32, offset, size uintptr, host unsafe.Pointer, waits uint32, waitFor, event uintptr) status

var load = sync.OnceValue(func() error {
	library, err := purego.Dlopen("libOpenCL.so.1", purego.RTLD_NOW)
	if err != nil {
		return err
	}
	for name, function := range map[string]any{
		"clGetPlatformIDs": &getPlatformIDs, "clGetDeviceIDs": &getDeviceIDs, "clGetDeviceInfo": &getDeviceInfo,
		"clCreateContext": &createContext, "clCreateCommandQueue": &createCommandQueue, "clCreateBuffer": &createBuffer,
		"clCreateProgramWithSource": &createProgram, "clBuildProgram": &buildProgram, "clGetProgramBuildInfo": &getProgramBuildInfo,
		"clCreateKernel": &createKernel, "clSetKernelArg": &setKernelArg, "clEnqueueNDRangeKernel": &enqueueNDRangeKernel,
		"clEnqueueFillBuffer": &enqueueFillBuffer, "clEnqueueWriteBuffer": &enqueueWriteBuffer, "clEnqueueReadBuffer": &enqueueReadBuffer,
		"clFlush": &flush, "clFinish": &finish, "clWaitForEvents": &waitForEvents,
		"clGetEventProfilingInfo": &getEventProfilingInfo, "clReleaseEvent": &releaseEvent,
	} {
		address, err := purego.Dlsym(library, name)
		if err != nil {
			return err
		}
		purego.RegisterFunc(function, address)
	}
	return nil
})

// A status is what an OpenCL call returns.
type status int32

const (
	deviceNotFound    status = -1
	outOfDeviceMemory status = -4
	outOfResources    status = -5
	outOfHostMemory   status = -6
	platformNotFound  status = -1001
)

// check returns nil if the call succeeded. doing completes "could not".
func (s status) check(doing string) error {
	switch s {
	case 0:
		return nil
	case outOfDeviceMemory, outOfResources, outOfHostMemory:
		return fmt.Errorf("OpenCL had too little memory or other resources to %s (error %d): stop other programs that use the device", doing, s)
	default:
		return fmt.Errorf("OpenCL could not %s (error %d)", doing, s)
	}
}
