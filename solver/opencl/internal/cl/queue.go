package cl

import (
	"fmt"
	"sync"
	"time"
	"unsafe"
)

// A Queue takes commands for a device, from any number of goroutines. Each call returns when its command is done.
type Queue struct {
	id handle
}

// A Kernel is a compiled function.
type Kernel struct {
	id handle
	// The arguments are part of the kernel until it has been queued.
	arguments sync.Mutex
}

// LocalBytes is an argument that gives each work-group that much local memory.
type LocalBytes int

// A Grid is the work-groups of a launch, in two dimensions, and the lanes in each.
type Grid struct {
	Groups [2]int
	Lanes  int
}

// Run launches a kernel, and returns how long the device spent on it. Each argument is a [Buffer], [LocalBytes] or a uint32.
func (q Queue) Run(kernel *Kernel, grid Grid, arguments ...any) (time.Duration, error) {
	event, err := q.launch(kernel, grid, arguments)
	if err != nil {
		return 0, err
	}
	return q.await(event)
}

func (q Queue) launch(kernel *Kernel, grid Grid, arguments []any) (event handle, err error) {
	kernel.arguments.Lock()
	defer kernel.arguments.Unlock()
	for i, argument := range arguments {
		var size uintptr
		var value unsafe.Pointer
		switch a := argument.(type) {
		case Buffer:
			size, value = unsafe.Sizeof(a.id), unsafe.Pointer(&a.id)
		case uint32:
			size, value = unsafe.Sizeof(a), unsafe.Pointer(&a)
		case LocalBytes:
			size = uintptr(a)
		default:
			return 0, fmt.Errorf("a kernel takes no argument of type %T", a)
		}
		if err := setKernelArg(kernel.id, uint32(i), size, value).check("pass an argument"); err != nil {
			return 0, err
		}
	}
	all := [2]uintptr{uintptr(grid.Groups[0] * grid.Lanes), uintptr(grid.Groups[1])}
	group := [2]uintptr{uintptr(grid.Lanes), 1}
	err = enqueueNDRangeKernel(q.id, kernel.id, 2, 0, &all, &group, 0, 0, &event).check("launch a kernel")
	return event, err
}

// Clear sets the first words of a buffer to 0, and returns how long the device spent on that. A word has 32 bits.
func (q Queue) Clear(buffer Buffer, words int) (time.Duration, error) {
	var zero uint32
	var event handle
	if err := enqueueFillBuffer(q.id, buffer.id, &zero, 4, 0, uintptr(4*words), 0, 0, &event).check("clear a buffer"); err != nil {
		return 0, err
	}
	return q.await(event)
}

func (q Queue) await(event handle) (time.Duration, error) {
	defer releaseEvent(event)
	if err := flush(q.id).check("start a command"); err != nil {
		return 0, err
	}
	if err := waitForEvents(1, &event).check("finish a command"); err != nil {
		return 0, err
	}
	const startTime, endTime = 0x1282, 0x1283
	var start, end uint64
	if err := getEventProfilingInfo(event, startTime, 8, &start, nil).check("time a command"); err != nil {
		return 0, err
	}
	err := getEventProfilingInfo(event, endTime, 8, &end, nil).check("time a command")
	return time.Duration(end - start), err
}

// Write copies values to a buffer, from that index on.
func Write[T any](q Queue, buffer Buffer, index int, values []T) error {
	if err := move(enqueueWriteBuffer, q, buffer, index, values).check("write to the device"); err != nil {
		return err
	}
	// Until then, the driver may only have taken a copy, which other queues would not see.
	return finish(q.id).check("write to the device")
}

// Read fills values from the start of a buffer.
func Read[T any](q Queue, buffer Buffer, values []T) error {
	return move(enqueueReadBuffer, q, buffer, 0, values).check("read from the device")
}

func move[T any](call transfer, q Queue, buffer Buffer, index int, values []T) status {
	if len(values) == 0 {
		return 0
	}
	const blocking = 1
	size := unsafe.Sizeof(values[0])
	return call(q.id, buffer.id, blocking, uintptr(index)*size, uintptr(len(values))*size, unsafe.Pointer(&values[0]), 0, 0, 0)
}
