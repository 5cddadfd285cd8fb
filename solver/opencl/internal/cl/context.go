package cl

import (
	"fmt"
	"runtime"
	"unsafe"
)

// A Context is an open device. It and all that is made in it last until the process ends.
type Context struct {
	id, device handle
}

// Open makes a context on the device.
func (d Device) Open() (Context, error) {
	var s status
	id := createContext(0, 1, &d.id, 0, 0, &s)
	return Context{id, d.id}, s.check("open the device")
}

// NewQueue makes a queue that runs its commands in order, and times them.
func (c Context) NewQueue() (Queue, error) {
	const profiling = 1 << 1
	var s status
	id := createCommandQueue(c.id, c.device, profiling, &s)
	return Queue{id}, s.check("make a queue")
}

// A Buffer is memory on the device.
type Buffer struct {
	id handle
}

// NewBuffer reserves that many bytes.
func (c Context) NewBuffer(bytes int) (Buffer, error) {
	const readWrite = 1
	var s status
	id := createBuffer(c.id, readWrite, uintptr(bytes), 0, &s)
	return Buffer{id}, s.check("reserve a buffer")
}

// Build compiles the source with those options, and returns its kernel of that name.
func (c Context) Build(source, options, name string) (*Kernel, error) {
	bytes := []byte(source)
	var pinner runtime.Pinner
	pinner.Pin(&bytes[0])
	defer pinner.Unpin()
	var s status
	start, size := &bytes[0], uintptr(len(bytes))
	program := createProgram(c.id, 1, &start, &size, &s)
	if err := s.check("load a kernel"); err != nil {
		return nil, err
	}
	if err := buildProgram(program, 1, &c.device, options, 0, 0).check("compile a kernel"); err != nil {
		const buildLog = 0x1183
		log, _ := text(func(room uintptr, into unsafe.Pointer, size *uintptr) status { // the first error matters more
			return getProgramBuildInfo(program, c.device, buildLog, room, into, size)
		})
		return nil, fmt.Errorf("%w: %.500s", err, log)
	}
	id := createKernel(program, name, &s)
	return &Kernel{id: id}, s.check("find a kernel")
}
