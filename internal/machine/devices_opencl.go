//go:build gpu

package machine

import "github.com/nqueens-batch/queens/solver/opencl"

// Devices lists the devices of every OpenCL driver, or returns an error if there is none.
func Devices() ([]DeviceInfo, error) {
	found, err := opencl.List()
	devices := make([]DeviceInfo, len(found))
	for i, info := range found {
		devices[i] = DeviceInfo{
			Number: i, Name: info.Name, Driver: info.Driver, GPU: info.GPU, Memory: info.Memory,
			open: func(slots int) (openDevice, error) { return opencl.Open(info, slots) },
		}
	}
	return devices, err
}
